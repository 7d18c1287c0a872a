import type { LogIndex } from '../index/log-index.ts';
import { valuesIn } from '../index/field-types.ts';
import { tally } from '../model/collections.ts';
import { SIGNALS } from '../signals/signals.ts';

/** How many of some rows have any signal, and how many have each, the worst first. */
export function signalFigures(
  index: LogIndex,
  rows: Uint32Array,
): { flagged: number; signals: Record<string, number> } {
  const counts = new Map<string, number>();
  let flagged = 0;
  for (const [held, count] of index.countValues('signal', rows)) {
    flagged += count;
    for (const name of valuesIn(held)) tally(counts, name, count);
  }
  const names = [...SIGNALS.keys()].filter((name) => counts.has(name));
  return { flagged, signals: Object.fromEntries(names.map((name) => [name, counts.get(name)!])) };
}
