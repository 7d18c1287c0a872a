import type { SessionRowModel, SessionTable } from '../frame.ts';
import { dayName, dayOf } from '../rows/session.ts';
import type { Cards } from '../state/cards.ts';
import type { Marks } from '../state/marks.ts';
import type { Matches } from '../state/matches.ts';
import type { Summaries } from '../state/summaries.ts';

export interface TableNeeds {
  cards: Cards;
  marks: Marks;
  summaries: Summaries;
}

/** On a lower list every line goes to a session. */
const LEAST_HEIGHT_FOR_HEADINGS = 4;

/** Fits sessions and the names of their days into some lines. `top` is the first row that is wanted in sight. */
export function sessionTable(
  { cards, marks, summaries }: TableNeeds,
  matches: Matches,
  { top: wanted, row, height }: { top: number; row: number; height: number },
): Pick<SessionTable, 'rows' | 'hasHeadings'> & { top: number } {
  const hasHeadings = height >= LEAST_HEIGHT_FOR_HEADINGS;
  const startsDay = (at: number, top: number): boolean =>
    hasHeadings && (at === top || dayOf(matches.at(at)!.ms) !== dayOf(matches.at(at - 1)!.ms));
  /** The row after the last that fits. */
  const endFrom = (top: number): number => {
    let [at, left] = [top, height - Number(hasHeadings)];
    while (at < matches.length && (left -= startsDay(at, top) ? 2 : 1) >= 0) at++;
    return at;
  };
  let top = Math.max(Math.min(wanted, row), row - height, 0);
  while (top < row && endFrom(top) <= row) top++;
  while (top > 0 && endFrom(top - 1) === matches.length) top--;

  const now = Date.now();
  const rows = Array.from({ length: endFrom(top) - top }, (_, offset): SessionRowModel => {
    const at = top + offset;
    const handle = matches.at(at)!;
    const card = cards.get(handle)?.card;
    return {
      card,
      summary: card && summaries.of(card),
      day: startsDay(at, top) ? dayName(handle.ms, now) : undefined,
      isSelected: at === row,
      isMarked: marks.has(handle.key),
    };
  });
  return { top, rows, hasHeadings };
}
