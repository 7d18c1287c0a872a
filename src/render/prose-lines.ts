import { parseEmbedded } from '../io/json/parse-record.ts';
import { toJson } from '../text/exact-json.ts';
import type { Line } from '../text/line.ts';
import { codeLines } from './code-lines.ts';
import type { Prose } from './document.ts';
import { blockLines, plainLines } from './markdown/blocks.ts';
import { parseMarkdown } from './markdown/parse.ts';
import { isUnwrapped, type Page } from './page.ts';

/** Indenting more JSON than this would hold up a key. */
const LONGEST_INDENTED = 2 ** 18;

/** Text at a readable width: as JSON if that is what it holds, and else as its markup says. Lazy. */
export function* proseLines({ text, tone = 'plain', markup }: Prose, page: Page): Generator<Line> {
  const value = text.length < LONGEST_INDENTED && /^\s*[{[]/.test(text) ? parseEmbedded(text) : undefined;
  if (typeof value === 'object') return yield* codeLines(toJson(value, 2), 'json', page);
  const tokens = markup && !isUnwrapped(page) && !page.isDraft && parseMarkdown(text);
  const style = { tone };
  yield* tokens
    ? blockLines(tokens, { page, style, isTyped: markup === 'typed', depth: 0 })
    : plainLines(text, style, page);
}
