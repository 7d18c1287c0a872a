import type { RecordTest } from './field-types.ts';
import type { Records } from './records.ts';

/** For each close, the time since its issue was taken up: the first `in_progress` after any earlier close. */
export function timesToClose(
  { keywords: { issue }, ms }: Records,
  rows: Iterable<number>,
  isClose: RecordTest,
): Map<number, number> {
  const times = new Map<number, number>();
  const startedAt = new Map<number, number>();
  for (const record of rows) {
    const code = issue.codes[record]!;
    const start = startedAt.get(code);
    if (!isClose(record)) startedAt.set(code, start ?? ms[record]!);
    else if (startedAt.delete(code) && code !== 0) times.set(record, ms[record]! - start!);
  }
  return times;
}
