import type { Bursts } from '../state/bursts.ts';
import type { Handle } from '../state/handle.ts';
import type { Matches } from '../state/matches.ts';
import { dayOf } from './days.ts';

export interface Placed {
  row: number;
  handle: Handle;
  /** A line with the name of its day stands above it. */
  startsDay: boolean;
}

interface Wish {
  /** The first row that is wanted in sight. */
  top: number;
  /** The row that must be. */
  row: number;
  height: number;
  hasDays: boolean;
}

/** The rows that fit into some lines, with the names of their days. It scrolls as little as it can. */
export function rowsInSight(matches: Matches, bursts: Bursts, { top, row, height, hasDays }: Wish): Placed[] {
  const place = (at: number): Placed & { day: number } => {
    const handle = matches.at(at)!;
    return { row: at, handle, day: hasDays ? dayOf(handle.ms) : 0, startsDay: hasDays };
  };
  if (matches.length === 0 || height < 1) return [];
  const shown = [place(row)];
  let left = height - 1 - Number(hasDays);

  /** False if there is no row there, or no room for it. */
  function extend(direction: 1 | -1, limit = -Infinity): boolean {
    const edge = shown.at(direction === 1 ? -1 : 0)!;
    const at = bursts.rowFrom(edge.row, direction);
    if (at === edge.row || at < limit) return false;
    const next = place(at);
    const lines = next.day === edge.day ? 1 : 2;
    if (lines > left) return false;
    left -= lines;
    (direction === 1 ? next : edge).startsDay = lines === 2;
    if (direction === 1) shown.push(next);
    else shown.unshift(next);
    return true;
  }

  while (extend(-1, top));
  while (extend(1));
  const last = shown.at(-1)!.row;
  if (bursts.rowFrom(last, 1) === last) while (extend(-1));
  return shown;
}
