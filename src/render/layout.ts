import type { Block } from './document.ts';
import { parseEmbedded } from '../io/json/parse-record.ts';
import { toJson } from '../text/exact-json.ts';
import { fit, gap, highlight, span, type Line, type Span, type Tone } from '../text/line.ts';
import { cellWidth } from '../text/width.ts';
import { wrap } from '../text/wrap.ts';

export interface Page {
  width: number;
  /** What to highlight. */
  pattern?: RegExp;
}

const TAB_CELLS = 4;
const JSON_TOKEN = /^(\s*"(?:[^"\\]|\\.){0,200}":)?(.*)$/s;
/** Indenting more JSON than this would hold up a key. */
const LONGEST_INDENTED = 2 ** 18;

/** A longer line is taken in parts, so that only the part in sight is ever styled. */
const LONGEST_LINE = 2 ** 18;

/** The lines of a text, found one at a time, since only the first few may ever be shown. */
function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const part = text.slice(start, start + LONGEST_LINE);
    const end =
      part.indexOf('\n') + 1 || (part.length === LONGEST_LINE && part.lastIndexOf(' ') + 1) || part.length;
    const line = part.slice(0, part[end - 1] === '\n' ? end - (part[end - 2] === '\r' ? 2 : 1) : end);
    yield line.includes('\t') ? line.replaceAll('\t', ' '.repeat(TAB_CELLS)) : line;
    start += end;
  }
}

const indentOf = (text: string): number => /^ *(?:[-*] |\d+\. )?/.exec(text)![0].length;

function codeSpans(text: string, language: string | undefined): Span[] {
  if (language === 'diff')
    return [
      span(
        text,
        text[0] === '+' ? 'good' : text[0] === '-' ? 'bad' : /^(?:@@|\*\*\*)/.test(text) ? 'name' : 'plain',
      ),
    ];
  if (language !== 'json') return [span(text)];
  const [, key = '', value = ''] = JSON_TOKEN.exec(text)!;
  return [span(key, 'name'), span(value)];
}

function* codeLine(text: string, language: string | undefined, { width, pattern }: Page): Generator<Line> {
  const indent = language === 'json' ? indentOf(text) + 2 : 0;
  for (const piece of wrap(highlight(codeSpans(text, language), pattern), width - 2, indent))
    yield [span('│ ', 'dim'), ...piece];
}

function* proseLines(text: string, tone: Tone | undefined, page: Page): Generator<Line> {
  const value = text.length < LONGEST_INDENTED && /^\s*[{[]/.test(text) ? parseEmbedded(text) : undefined;
  if (typeof value === 'object')
    return yield* layOut([{ type: 'code', text: toJson(value, 2), language: 'json' }], page);
  let language: string | undefined;
  for (const line of linesOf(text)) {
    const fence = /^\s*```+(\w*)\s*$/.exec(line);
    if (fence) language = language === undefined ? fence[1] : undefined;
    else if (language !== undefined) yield* codeLine(line, language, page);
    else
      yield* wrap(
        highlight([span(line, tone ?? (/^#{1,6} /.test(line) ? 'bold' : 'plain'))], page.pattern),
        page.width,
        indentOf(line),
      );
  }
}

function* factLines(
  facts: readonly (readonly [string, string])[],
  { width, pattern }: Page,
): Generator<Line> {
  const nameWidth = Math.min(
    Math.floor(width / 3),
    facts.reduce((most, [name]) => Math.max(most, cellWidth(name)), 0),
  );
  for (const [name, value] of facts) {
    let label = [...fit([span(name, 'dim')], nameWidth), gap(2)];
    for (const text of linesOf(value)) {
      for (const piece of wrap(highlight([span(text)], pattern), width - nameWidth - 2)) {
        yield [...label, ...piece];
        label = [gap(nameWidth + 2)];
      }
    }
  }
}

function* columnLines(columns: readonly (readonly Block[])[], page: Page): Generator<Line> {
  const width = Math.floor((page.width + 3) / columns.length) - 3;
  const sides = columns.map((blocks) => [...layOut(blocks, { ...page, width })]);
  for (let row = 0; sides.some((side) => row < side.length); row++) {
    yield sides.flatMap((side, at) => [
      ...(at > 0 ? [span(' │ ', 'dim')] : []),
      ...fit(side[row] ?? [], width),
    ]);
  }
}

function* foldedLines(blocks: readonly Block[], most: number, page: Page): Generator<Line> {
  let left = most;
  for (const line of layOut(blocks, page)) {
    if (left-- === 0) return yield [span('… more', 'dim')];
    yield line;
  }
}

/** Wraps blocks to a width, lazily. */
export function* layOut(blocks: readonly Block[], page: Page): Generator<Line> {
  for (const [at, block] of blocks.entries()) {
    if (block.type === 'heading' && at > 0) yield [];
    if (block.type === 'heading') yield* wrap([span(block.text, block.tone ?? 'heading')], page.width);
    else if (block.type === 'line') yield* wrap(highlight(block.line, page.pattern), page.width);
    else if (block.type === 'prose') yield* proseLines(block.text, block.tone, page);
    else if (block.type === 'facts') yield* factLines(block.facts, page);
    else if (block.type === 'columns') yield* columnLines(block.columns, page);
    else if (block.type === 'folded') yield* foldedLines(block.blocks, block.lines, page);
    else for (const text of linesOf(block.text)) yield* codeLine(text, block.language, page);
  }
}
