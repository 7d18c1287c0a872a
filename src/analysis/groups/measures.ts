import type { LogIndex } from '../../index/log-index.ts';
import { countWhere } from '../../query/choices.ts';
import { latencyFigures, timeToClose } from '../latency.ts';
import { signalFigures } from '../signal-counts.ts';
import { measureTokens } from '../tokens.ts';
import { pass, type Work } from '../../io/turns.ts';
import type { GroupFigures } from './figures.ts';

export function* groupFigures(
  index: LogIndex,
  members: readonly number[],
  rowCount: number,
): Work<GroupFigures> {
  const rows = new Uint32Array(members);
  const failed = yield* pass(countWhere(rows, index.stateTest('failed')));
  const verdicts = { good: 0, bad: 0, disputed: 0 };
  for (let at = 0; at < rows.length; at++) {
    const verdict = index.verdictOf(rows[at]!);
    if (verdict) verdicts[verdict]++;
  }
  const isTimed = (record: number): boolean => index.hasOwnTime(record);
  const timeOf = (record: number | undefined): string | null =>
    record === undefined ? null : new Date(index.timeOf(record)).toISOString();
  return {
    count: rows.length,
    share: rows.length / (rowCount || 1),
    failed,
    failure_rate: failed / (rows.length || 1),
    verdicts,
    ...(yield* pass(signalFigures(index, rows))),
    latency_ms: Object.values((yield* pass(latencyFigures(index, rows))).latency_ms_by_kind)[0] ?? null,
    time_to_close_ms: yield* pass(timeToClose(index, rows)),
    tokens: (yield* measureTokens(index, rows)).tokens,
    first_seen: timeOf(members.find(isTimed)),
    last_seen: timeOf(members.findLast(isTimed)),
  };
}
