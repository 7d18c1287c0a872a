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
