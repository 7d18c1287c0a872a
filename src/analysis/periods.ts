import type { LogIndex } from '../index/log-index.ts';

export interface Period {
  /** The first millisecond of the period, and the first of the next. */
  start: number;
  end: number;
  entries: number;
}

const MINUTE = 60_000;
const DAY = 86_400_000;
const MOST_PERIODS = 12;

/** The start of the period `ahead` periods after the one that a local time lies in. */
type Calendar = (date: Date, ahead: number) => Date;

const minutes = (step: number): [number, Calendar] => [
  step * MINUTE,
  (date, ahead) => {
    const minute = (Math.floor((date.getHours() * 60 + date.getMinutes()) / step) + ahead) * step;
    return new Date(date.getFullYear(), date.getMonth(), date.getDate(), 0, minute);
  },
];
const days = (step: number): [number, Calendar] => [
  step * DAY,
  (date, ahead) => new Date(date.getFullYear(), date.getMonth(), date.getDate() + ahead * step),
];
const months = (step: number): [number, Calendar] => [
  step * 30 * DAY,
  (date, ahead) => new Date(date.getFullYear(), (Math.floor(date.getMonth() / step) + ahead) * step),
];

const CALENDARS = [
  ...[1, 5, 15, 60, 180, 360].map(minutes),
  ...[1, 2, 7, 14].map(days),
  ...[1, 3, 12, 120, 1200, 12_000].map(months),
];

/** Counts some rows, which stand in time order, in equal periods: at most two more than `most`. */
export function periodsOf(index: LogIndex, rows: Uint32Array, most = MOST_PERIODS): Period[] {
  let at = rows.findIndex((record) => index.timeOf(record) > 0);
  if (at < 0) return [];
  const [first, last] = [index.timeOf(rows[at]!), index.timeOf(rows.at(-1)!)];
  const [, calendar] = CALENDARS.find(([length]) => last - first < length * most) ?? CALENDARS.at(-1)!;
  const periods: Period[] = [];
  let start = calendar(new Date(first), 0).getTime();
  while (at > 0 && index.timeOf(rows[at - 1]!) >= start) at--;
  for (let ahead = 1; at < rows.length; ahead++) {
    const end = calendar(new Date(first), ahead).getTime();
    // The hour that summer time skips.
    if (end <= start) continue;
    const from = at;
    while (at < rows.length && index.timeOf(rows[at]!) < end) at++;
    periods.push({ start, end, entries: at - from });
    start = end;
  }
  return periods;
}
