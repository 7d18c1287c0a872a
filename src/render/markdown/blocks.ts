import type { MarkedToken, Token, Tokens } from 'marked';
import { gap, lineText, lineWidth, span, type Line, type Style } from '../../text/line.ts';
import { indentOf, leadingSpaces, linesOf } from '../../text/lines-of.ts';
import { codeLines } from '../code-lines.ts';
import { flow, narrowed, prefixed, readable, type Page } from '../page.ts';
import { languageNamed, languageOfFile } from '../syntax/language.ts';
import { inlineLines } from './inline.ts';
import { isWhole, tableLines } from './table.ts';

export interface Setting {
  page: Page;
  style: Style;
  /** A person typed it, and may have pasted a diff or a script: `-`, `+`, `#` and `>` stay as they are. */
  isTyped: boolean;
  /** How many lists and quotes it is inside. */
  depth: number;
}

const MOST_DEPTH = 8;
const LEAST_CELLS = 16;
const BULLETS = '•◦';

/** A text line for line, with nothing taken for markup. */
export function* plainLines(text: string, style: Style, page: Page): Generator<Line> {
  for (const line of linesOf(text))
    yield* flow([{ ...span(line), ...style }], readable(page), indentOf(line));
}

/** The parser takes the indentation off a paragraph's lines, which a pasted trace or program needs. */
function* paragraphLines(tokens: readonly Token[], raw: string, { page, style }: Setting): Generator<Line> {
  const lines = inlineLines(tokens, style);
  const written = [...linesOf(raw)];
  for (const [at, line] of lines.entries()) {
    const lost = leadingSpaces(written[at] ?? '') - leadingSpaces(lineText(line));
    yield* flow([gap(lost), ...line], readable(page), indentOf(written[at] ?? ''));
  }
}

function headingLines({ depth, tokens }: Tokens.Heading, setting: Setting): Iterable<Line> {
  const style: Style = {
    tone: depth <= 2 ? 'keyword' : setting.style.tone,
    bold: true,
    underline: depth === 1,
  };
  const marker = setting.isTyped ? [{ type: 'text', raw: `${'#'.repeat(depth)} ` }] : [];
  return paragraphLines([...marker, ...tokens], '', { ...setting, style });
}

/** Blocks behind a margin. They end where prose outside them does. */
function* nestedLines(
  tokens: readonly Token[],
  setting: Setting,
  first: Line,
  others: Line,
): Generator<Line> {
  const page = narrowed(readable(setting.page), lineWidth(first));
  let isEmpty = true;
  for (const line of prefixed(
    blockLines(tokens, { ...setting, page, depth: setting.depth + 1 }),
    first,
    others,
  )) {
    isEmpty = false;
    yield line;
  }
  if (isEmpty) yield first;
}

function* listLines({ items, ordered }: Tokens.List, setting: Setting): Generator<Line> {
  const typed = items.map(({ raw }) => /\d+[.)]|[-+*]/.exec(raw)![0]);
  const cells = typed.reduce((most, marker) => Math.max(most, marker.length), 0);
  for (const [at, { raw, tokens, task, checked }] of items.entries()) {
    const isKept = ordered || setting.isTyped || typed[at] === '+';
    const bullet = span(
      `${isKept ? typed[at]!.padStart(cells) : BULLETS[setting.depth % BULLETS.length]} `,
      'dim',
    );
    const box = checked ? span('✓ ', 'good') : span('☐ ', 'dim');
    const marker = task ? [...(isKept ? [bullet] : []), box] : [bullet];
    yield* nestedLines(tokens, setting, marker, [gap(lineWidth(marker))]);
    if (at < items.length - 1 && /\n *\n$/.test(raw.slice(-20))) yield [];
  }
}

function* fenceLines({ lang = '', text }: Tokens.Code, page: Page): Generator<Line> {
  const named = languageNamed(lang);
  // What follows the fence may be a file's name, or a first line that was meant to be inside it.
  if (!named && !/^(?:|text|txt|plaintext)$/.test(lang)) yield* flow([span(lang, 'dim')], page);
  yield* codeLines(text, named ?? languageNamed(lang.split(/\W/)[0]!) ?? languageOfFile(lang), page);
}

function linesOfBlock(token: MarkedToken, setting: Setting): Iterable<Line> {
  const { page, style, isTyped, depth } = setting;
  const hasRoom = depth < MOST_DEPTH && page.width > LEAST_CELLS;
  if (token.type === 'heading') return headingLines(token, setting);
  if ((token.type === 'paragraph' || token.type === 'text') && token.tokens)
    return paragraphLines(token.tokens, token.raw, setting);
  if (token.type === 'code' && token.codeBlockStyle !== 'indented') return fenceLines(token, page);
  if (token.type === 'table' && isWhole(token)) return tableLines(token, style, page);
  if (token.type === 'hr' && !isTyped) return [[span('─'.repeat(readable(page).width), 'dim')]];
  if (token.type === 'list' && hasRoom) return listLines(token, setting);
  if (token.type === 'blockquote' && hasRoom) {
    const bar = [span(isTyped ? '> ' : '┃ ', 'dim')];
    return nestedLines(token.tokens, { ...setting, style: { ...style, italic: true } }, bar, bar);
  }
  return plainLines(token.raw.trimEnd(), style, page);
}

/** Blocks are parted by one empty line where their writer left any, and before a heading. */
export function* blockLines(tokens: readonly Token[], setting: Setting): Generator<Line> {
  let previous: MarkedToken | undefined;
  let isParted = false;
  for (const token of tokens as MarkedToken[]) {
    if (token.type === 'space') isParted = true;
    if (token.type === 'space' || token.type === 'checkbox') continue;
    if (previous && (isParted || (token.type === 'heading' && !setting.isTyped))) yield [];
    yield* linesOfBlock(token, setting);
    [previous, isParted] = [token, token.raw.endsWith('\n\n')];
  }
}
