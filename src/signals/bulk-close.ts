import { isClose } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import { duration, grouped } from '../text/format.ts';
import type { Finding, Signal, Surroundings } from './signal.ts';

const LEAST_ISSUES = 10;
const WINDOW_MS = 5 * 60_000;

/** Windows that overlap make one burst. */
function burstsIn(closes: readonly number[], log: Surroundings): number[][] {
  const bursts: number[][] = [];
  // Fewer closes than that in a window cannot be of enough issues.
  const isDense = (end: number): boolean =>
    end >= LEAST_ISSUES - 1 &&
    log.timeOf(closes[end]!) - log.timeOf(closes[end - LEAST_ISSUES + 1]!) <= WINDOW_MS;
  if (!closes.some((_, end) => isDense(end))) return bursts;
  const lastCloseOf = new Map<number, number>();
  for (let end = 0, start = 0, taken = 0; end < closes.length; end++) {
    for (; log.timeOf(closes[end]!) - log.timeOf(closes[start]!) > WINDOW_MS; start++) {
      const issue = log.issueOf(closes[start]!);
      if (lastCloseOf.get(issue) === start) lastCloseOf.delete(issue);
    }
    lastCloseOf.set(log.issueOf(closes[end]!), end);
    if (lastCloseOf.size < LEAST_ISSUES) continue;
    if (start >= taken) bursts.push([]);
    for (taken = Math.max(taken, start); taken <= end; taken++) bursts.at(-1)!.push(closes[taken]!);
  }
  return bursts;
}

export const bulkClose: Signal = {
  help: 'ten or more issues closed by one actor within five minutes',
  weight: 2,
  cue: { on: 'change', of: ({ body, at }) => at !== undefined && isClose(body) },
  among: (closes, log) =>
    [...groupBy(closes, log.actorOf)].flatMap(([actor, own]) =>
      burstsIn(own, log).map((records): Finding => ({
        records,
        evidence() {
          const issues = new Set(records.map((record) => log.issueOf(record))).size;
          const took = duration(log.timeOf(records.at(-1)!) - log.timeOf(records[0]!));
          return `one of ${grouped(issues)} issues closed${actor && ` by ${actor}`} in ${took}`;
        },
      })),
    ),
};
