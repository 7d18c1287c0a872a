import stringWidth from 'string-width';
import { memoised } from './memo.ts';

// A shortcut in front of string-width for characters that never join their neighbours: letters of the
// commonest scripts, and the symbols that the screen itself draws.
const NARROW = String.raw` -~\xa0-\xa8\xaa-\xac\xaf-\u02ff\u0391-\u0482\u2010-\u2027\u2190-\u2193\u2400-\u2421\u2500-\u259f▸▾⚑●✓✗◦☐`;
const WIDE = String.raw`\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60`;
const ALL_NARROW = new RegExp(`^[${NARROW}]*$`);
const ALL_SIMPLE = new RegExp(`^[${NARROW}${WIDE}]*$`);
const FIRST_WIDE = 0x3000;
const MOST_CACHED_WIDTHS = 20_000;

let segmenter: Intl.Segmenter | undefined;
const graphemeWidth = memoised(stringWidth, MOST_CACHED_WIDTHS);

/** Whether each UTF-16 unit of a text takes one cell. */
export const isNarrow = (text: string): boolean => ALL_NARROW.test(text);

export interface Fit {
  /** UTF-16 units that fit. */
  length: number;
  cells: number;
}

/** How much of the start of a text fits in `room` terminal cells. Costs the same for a text of any length. */
export function fitCells(text: string, room: number): Fit {
  const fit: Fit = { length: 0, cells: 0 };
  if (room <= 0) return fit;
  const start = text.slice(0, room + 1);
  if (ALL_NARROW.test(start))
    return { length: Math.min(text.length, room), cells: Math.min(text.length, room) };
  if (ALL_SIMPLE.test(start)) {
    for (; fit.length < start.length; fit.length++) {
      const width = start.charCodeAt(fit.length) < FIRST_WIDE ? 1 : 2;
      if (fit.cells + width > room) break;
      fit.cells += width;
    }
    return fit;
  }
  segmenter ??= new Intl.Segmenter();
  // Segmenting slows down with the length of its input, and no real grapheme needs 12 units a cell.
  for (const { segment } of segmenter.segment(text.slice(0, room * 12))) {
    const width = graphemeWidth(segment);
    if (fit.cells + width > room) break;
    fit.cells += width;
    fit.length += segment.length;
  }
  return fit;
}

export function cellWidth(text: string): number {
  return fitCells(text, text.length * 3).cells;
}

/** Whether each character of a text takes cells of its own, and its first joins nothing that stands before it. */
export function standsAlone(text: string): boolean {
  if (ALL_SIMPLE.test(text)) return true;
  const [before, ...graphemes] = (segmenter ??= new Intl.Segmenter()).segment(`a${text}`);
  return before!.segment === 'a' && graphemes.every(({ segment }) => graphemeWidth(segment) > 0);
}
