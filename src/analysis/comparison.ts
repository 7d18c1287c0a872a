import type { LogIndex } from '../index/log-index.ts';
import { textOfExpr, type Expr, type Query } from '../query/parse.ts';
import type { Term } from '../query/terms.ts';
import { parseTimeBound, periodTerms } from '../query/time-bound.ts';
import { CALENDAR_UNITS } from './groups/by-time.ts';

/** A time from `start` up to `end`, with the whole query that selects its rows. */
export interface Span {
  start: number;
  end: number;
  query: string;
}

const DAY_MS = 86_400_000;

const isBound = (expr: Expr): expr is Term =>
  'field' in expr && !expr.isNegated && (expr.field === 'since' || expr.field === 'until');

/**
 * A query's period, and the one as long just before it. Where the query names no start, that is the last
 * seven days of its matches.
 */
export function periodsToCompare(
  { where }: Query,
  index: LogIndex,
  matches: Uint32Array,
  now = Date.now(),
): { current: Span; previous: Span } {
  const bounds = (field: 'since' | 'until'): number[] =>
    where
      .filter(isBound)
      .flatMap((term) =>
        term.field === field ? term.values.map(({ text }) => parseTimeBound(text, field, now)!) : [],
      );
  const daysOn = (ms: number, days: number): number => CALENDAR_UNITS.day(new Date(ms), days).getTime();
  const [since, until] = [bounds('since'), bounds('until')];
  const last = since.length === 0 && matches.length > 0 ? daysOn(index.timeOf(matches.at(-1)!), 1) : now + 1;
  const end = until.length > 0 ? Math.min(...until) + 1 : last;
  const start = since.length > 0 ? Math.max(...since) : daysOn(end - 1, -6);
  // Whole days stay whole days when the clocks change.
  const areWholeDays = daysOn(start, 0) === start && daysOn(end, 0) === end;
  const before = areWholeDays ? daysOn(start, -Math.round((end - start) / DAY_MS)) : start - (end - start);
  const rest = where.filter((expr) => !isBound(expr)).map((expr) => textOfExpr(expr));
  const spanOf = (from: number, to: number): Span => ({
    start: from,
    end: to,
    query: [...rest, periodTerms(from, to)].join(' '),
  });
  return { current: spanOf(start, end), previous: spanOf(before, start) };
}
