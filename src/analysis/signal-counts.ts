import type { LogIndex } from '../index/log-index.ts';
import { countValues } from '../query/choices.ts';
import { SIGNALS } from '../signals/signals.ts';

/** How many of some rows have each signal, the worst first. */
export function signalCounts(index: LogIndex, rows: Uint32Array): Record<string, number> {
  const counts = countValues(index, rows, 'signal');
  return Object.fromEntries(
    [...SIGNALS.keys()].flatMap((name) => (counts.of(name) > 0 ? [[name, counts.of(name)]] : [])),
  );
}
