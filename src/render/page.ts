import { highlight, type Line } from '../text/line.ts';
import { wrap } from '../text/wrap.ts';

export interface Page {
  width: number;
  /** What to highlight. */
  pattern?: RegExp;
  /** Leaves out the styling that needs a library loaded. */
  isDraft?: boolean;
}

/** The width of a page for a pipe or a pager. Its text is as stored, so that `grep` finds a phrase in it. */
export const UNWRAPPED = 100_000;

/** Longer lines of prose are hard to read. */
const READABLE_CELLS = 100;

/** Also true of a page that is indented within such a one. */
export const isUnwrapped = ({ width }: Page): boolean => width > UNWRAPPED / 2;

export const readable = (page: Page): Page =>
  isUnwrapped(page) ? page : { ...page, width: Math.min(page.width, READABLE_CELLS) };

export const narrowed = (page: Page, cells: number): Page => ({
  ...page,
  width: Math.max(2, page.width - cells),
});

/** Wraps a line to a page, and marks its matches. */
export const flow = (line: Line, { width, pattern }: Page, hangingIndent = 0): Generator<Line> =>
  wrap(highlight(line, pattern), width, hangingIndent);

/** Puts a margin before lines, which may differ for the first. */
export function* prefixed(lines: Iterable<Line>, first: Line, others = first): Generator<Line> {
  let margin = first;
  for (const line of lines) {
    yield [...margin, ...line];
    margin = others;
  }
}
