import { LogIndex } from '../index/log-index.ts';
import { fold } from '../query/filter.ts';
import type { Latency, Stats } from './figures.ts';

/** By nearest rank. */
function percentilesOf(latencies: readonly number[]): Latency {
  const sorted = new Float64Array(latencies).toSorted();
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]!);
  return { entries: sorted.length, p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1) };
}

/** Kinds are never pooled: a run lasts as long as all its calls together. */
export function latencyFigures(
  index: LogIndex,
  rows: Uint32Array,
): Pick<Stats, 'latency_ms' | 'latency_ms_by_kind'> {
  const [kindOf, latencyOf] = [index.mapValues('kind', fold), index.quantity('duration')];
  const byKind = new Map<string, number[]>();
  for (let at = 0; at < rows.length; at++) {
    const record = rows[at]!;
    const latency = latencyOf(record);
    if (latency === undefined) continue;
    const kind = kindOf(record);
    if (!byKind.has(kind)) byKind.set(kind, []);
    byKind.get(kind)!.push(latency);
  }
  const figures = [...byKind]
    .toSorted(([, left], [, right]) => right.length - left.length)
    .map(([kind, latencies]) => [kind, percentilesOf(latencies)] as const);
  const named = Object.fromEntries(figures);
  return { latency_ms: named.llm_call ?? figures[0]?.[1] ?? null, latency_ms_by_kind: named };
}

/** From `in_progress` to closed, over the closes for which both were logged. */
export function timeToClose(index: LogIndex, rows: Uint32Array): Latency | null {
  const times: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const time = index.timeToClose(rows[at]!);
    if (time !== undefined) times.push(time);
  }
  return times.length > 0 ? percentilesOf(times) : null;
}
