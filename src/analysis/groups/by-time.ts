import type { LogIndex } from '../../index/log-index.ts';
import { periodTerms } from '../../query/time-bound.ts';
import { localTime } from '../../text/format.ts';
import { NO_GROUP, Numbering, type Dimension } from './dimension.ts';

/** The start of the local period that a time lies in, or of one after it. A week starts on Monday. */
export const CALENDAR_UNITS = {
  day: (date: Date, ahead: number): Date =>
    new Date(date.getFullYear(), date.getMonth(), date.getDate() + ahead),
  week: (date: Date, ahead: number): Date =>
    new Date(date.getFullYear(), date.getMonth(), date.getDate() - ((date.getDay() + 6) % 7) + ahead * 7),
  month: (date: Date, ahead: number): Date => new Date(date.getFullYear(), date.getMonth() + ahead),
};

export type CalendarUnit = keyof typeof CALENDAR_UNITS;

export function byTime(index: LogIndex, unit: CalendarUnit): Dimension {
  const startOf = (ms: number, ahead: number): number => CALENDAR_UNITS[unit](new Date(ms), ahead).getTime();
  const starts = new Numbering<number>();
  let [start, end, current] = [0, 0, NO_GROUP];
  return {
    groupsOf(record) {
      const ms = index.timeOf(record);
      if (!(ms > 0)) return NO_GROUP;
      // Rows come in order of time, so the calendar is seldom asked.
      if (ms < start || ms >= end) {
        [start, end] = [startOf(ms, 0), startOf(ms, 1)];
        current = starts.of(start);
      }
      return current;
    },
    valuesOf: (group) => [localTime(starts.keys[group]!).slice(0, unit === 'month' ? 7 : 10)],
    termsOf: (group) => periodTerms(starts.keys[group]!, startOf(starts.keys[group]!, 1)),
  };
}
