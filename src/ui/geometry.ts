export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** The first row to show so that `row` is in sight, moving as little as possible. */
export function scrolledTo(top: number, row: number, height: number, count: number): number {
  return clamp(clamp(top, row - height + 1, row), 0, Math.max(0, count - height));
}

/** The lines above and below a view keep a cell clear at each edge of the screen. */
export function insetOf(columns: number): { margin: number; width: number } {
  return { margin: columns > 2 ? 1 : 0, width: Math.max(1, columns - 2) };
}

/** The header and the view's title. */
export const TOP_LINES = 2;
/** The cells before a row, for the cursor and the mark. */
export const GUTTER_CELLS = 2;
/** From this width on, a second pane stands beside the first. */
export const SIDE_BY_SIDE_COLUMNS = 130;
/** Longer lines of prose are hard to read. */
const WIDEST_TEXT = 112;

/** Shares the width between a session's text and the list of its turns. */
export function readerSplit(columns: number): { text: number; contents: number } {
  if (columns < SIDE_BY_SIDE_COLUMNS) return { text: Math.max(1, columns - GUTTER_CELLS - 1), contents: 0 };
  const text = Math.min(WIDEST_TEXT, Math.floor(columns * 0.7));
  return { text, contents: columns - text - GUTTER_CELLS - 4 };
}
