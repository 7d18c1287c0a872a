import { CLOSED, FAILED, REOPENED, UNEXPLAINED } from '../model/facts.ts';
import { verdictIn } from '../model/labels.ts';
import { choicesFor, countCodes, tally } from '../query/choices.ts';
import { LABELLED } from '../index/flags.ts';
import { verdictFrom } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { AgreementTally } from './agreement.ts';
import type { FailureRate, Stats } from './figures.ts';
import { periodsOf } from './periods.ts';

const commonestFirst = (counts: Map<string, number>): Record<string, number> =>
  Object.fromEntries([...counts].toSorted(([, left], [, right]) => right - left));

function failureRates(
  index: LogIndex,
  rows: Uint32Array,
  failedRows: Uint32Array,
  facet: 'tool' | 'model',
): Record<string, FailureRate> {
  const failures = countCodes(index, failedRows, facet);
  const column = index.records.facets[facet];
  return Object.fromEntries(
    choicesFor(index, rows, facet).map(({ value, count }) => {
      const failed = failures[column.codeOf(value) ?? -1] ?? 0;
      return [value, { entries: count, failed, rate: failed / count }];
    }),
  );
}

function labelFigures(
  index: LogIndex,
  labelled: readonly number[],
): Pick<Stats, 'verdicts' | 'tags' | 'reviewers' | 'agreement'> {
  const verdicts = { good: 0, bad: 0, disputed: 0 };
  const [tags, reviewers, agreement] = [
    new Map<string, number>(),
    new Map<string, number>(),
    new AgreementTally(),
  ];
  for (const record of labelled) {
    const verdict = verdictFrom(index.records.flags[record]!);
    if (verdict) verdicts[verdict]++;
    const standing = index.labels.standing(record);
    for (const [at, { value, reviewer }] of standing.entries()) {
      if (!verdictIn(value) && standing.findIndex((link) => link.value === value) === at) tally(tags, value);
      if (standing.findIndex((link) => link.reviewer === reviewer) === at) tally(reviewers, reviewer);
    }
    if (standing.length < 2) continue;
    agreement.add(
      standing.flatMap(({ value, reviewer }) =>
        verdictIn(value) ? { reviewer, isGood: verdictIn(value) === 'good' } : [],
      ),
    );
  }
  return {
    verdicts,
    tags: commonestFirst(tags),
    reviewers: commonestFirst(reviewers),
    agreement: agreement.pairs(),
  };
}

/** Percentiles by nearest rank. */
function latencyFigures(latencies: readonly number[]): Stats['latency_ms'] {
  if (latencies.length === 0) return null;
  const sorted = Float64Array.from(latencies).toSorted();
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]!);
  return { entries: sorted.length, p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1) };
}

/** Figures for some rows, from the index alone. */
export function statsOf(index: LogIndex, rows: Uint32Array): Stats {
  const { flags, latency } = index.records;
  const [labelled, failed, latencies]: [number[], number[], number[]] = [[], [], []];
  const closes = { total: 0, unexplained: 0, reopened: 0 };
  for (let at = 0; at < rows.length; at++) {
    const record = rows[at]!;
    const bits = flags[record]!;
    if (bits & LABELLED) labelled.push(record);
    if (bits & FAILED) failed.push(record);
    if (bits & CLOSED) closes.total++;
    if (bits & UNEXPLAINED) closes.unexplained++;
    if (bits & REOPENED) closes.reopened++;
    if (latency[record]! > 0) latencies.push(latency[record]! - 1);
  }
  const failedRows = Uint32Array.from(failed);
  const iso = (ms: number): string => new Date(ms).toISOString();
  return {
    entries: rows.length,
    kinds: Object.fromEntries(choicesFor(index, rows, 'kind').map(({ value, count }) => [value, count])),
    labelled: labelled.length,
    unlabelled: rows.length - labelled.length,
    ...labelFigures(index, labelled),
    failed: failed.length,
    tools: failureRates(index, rows, failedRows, 'tool'),
    models: failureRates(index, rows, failedRows, 'model'),
    latency_ms: latencyFigures(latencies),
    closes,
    periods: periodsOf(index.records, rows).map(({ start, end, entries }) => ({
      start: iso(start),
      end: iso(end),
      entries,
    })),
  };
}
