import { gap, lineText, lineWidth, span, type Line, type Span } from '../text/line.ts';
import { leadingSpaces, linesOf } from '../text/lines-of.ts';
import { flow, isUnwrapped, narrowed, prefixed, type Page } from './page.ts';
import { coloured } from './syntax/colour.ts';
import { diffLines } from './syntax/diff.ts';
import type { Language } from './syntax/language.ts';

const BAR = span('│ ', 'dim');
const BAR_CELLS = 2;
const HANG_CELLS = 2;

/** As `cat -n` and the agents' own tools number the lines of a file. */
const LINE_NUMBER = /^ {0,8}\d{1,7}(?:→| {4}|$)/;
const STARTS_NUMBERED = /^ {0,8}\d{1,7}[→\t]/;

/** The rest of a wrapped line starts further in than the line did. */
const hangOf = (line: Line): number => leadingSpaces(lineText(line.slice(0, 2))) + HANG_CELLS;

function* numberedLines(text: string, language: Language | undefined, page: Page): Generator<Line> {
  const numbers: string[] = [];
  function* withoutNumbers(): Generator<string> {
    for (const line of linesOf(text)) {
      const number = LINE_NUMBER.exec(line)?.[0] ?? '';
      numbers.push(number.replace('→', '').trim());
      yield line.slice(number.length);
    }
  }
  const last = /(?:^|\n) *(\d{1,7})[→\t](?![^]*\n *\d+[→\t])/.exec(text.slice(-2000))?.[1] ?? '';
  let [cells, at] = [last.length, 0];
  for (const line of coloured(withoutNumbers(), language)) {
    const number = numbers[at++]!;
    cells = Math.max(cells, number.length);
    const pieces = flow(line, narrowed(page, cells + 1), hangOf(line));
    yield* prefixed(pieces, [span(`${number.padStart(cells)} `, 'dim')], [gap(cells + 1)]);
  }
}

/** A changed line is tinted from its sign to the edge of the page. */
function* signedLines(sign: Span, text: Line, page: Page): Generator<Line> {
  const fill = (cells: number): Span => ({ ...gap(cells), tint: sign.tint });
  for (const line of prefixed(flow(text, narrowed(page, 1), hangOf(text)), [sign], [fill(1)])) {
    const tinted = line.map((part) => (part.tint ? part : { ...part, tint: sign.tint }));
    yield sign.tint ? [...tinted, fill(page.width - lineWidth(line))] : line;
  }
}

/** A diff as delta shows one: in the colours of its language, with the changed words marked. Lazy. */
export function* patchLines(patch: string, language: Language | undefined, page: Page): Generator<Line> {
  if (isUnwrapped(page) || page.isDraft) return yield* codeLines(patch, undefined, page);
  const inner = narrowed(page, BAR_CELLS);
  for (const { sign, text } of diffLines(linesOf(patch), language))
    yield* prefixed(sign ? signedLines(sign, text, inner) : flow(text, inner), [BAR]);
}

/** Code, a command or its output beside a bar, in the colours of its language. Lazy. */
export function* codeLines(text: string, language: Language | undefined, page: Page): Generator<Line> {
  const inner = narrowed(page, BAR_CELLS);
  if (isUnwrapped(page) || (page.isDraft && language !== 'json'))
    for (const line of linesOf(text)) yield* prefixed(flow([span(line)], inner), [BAR]);
  else if (language === 'diff') yield* patchLines(text, undefined, page);
  else if (STARTS_NUMBERED.test(text)) yield* prefixed(numberedLines(text, language, inner), [BAR]);
  else
    for (const line of coloured(linesOf(text), language))
      yield* prefixed(flow(line, inner, hangOf(line) - (language ? 0 : HANG_CELLS)), [BAR]);
}
