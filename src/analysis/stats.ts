import { CLOSED, FAILED, REOPENED, UNEXPLAINED } from '../model/facts.ts';
import { verdictIn } from '../model/labels.ts';
import { choicesFor } from '../query/choices.ts';
import { byValue, failureFilter, fold } from '../query/filter.ts';
import { ValueCounts, type Count } from '../query/value-counts.ts';
import { LABEL, LABELLED, ORPHAN } from '../index/flags.ts';
import { verdictFrom, type Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { agreementOn, type Opinions } from './agreement.ts';
import type { FailureRate, Stats } from './figures.ts';
import { latencyFigures } from './latency.ts';
import { periodsOf } from './periods.ts';

const byName = (counts: readonly Count[]): Record<string, number> =>
  Object.fromEntries(counts.map(({ value, count }) => [value, count]));

function failureRates(calls: readonly Count[], failures: ValueCounts): Record<string, FailureRate> {
  return Object.fromEntries(
    calls.map(({ value, count }) => {
      const failed = failures.of(value);
      return [value, { entries: count, failed, rate: failed / count }];
    }),
  );
}

function failureFigures(index: LogIndex, rows: Uint32Array): Pick<Stats, 'failed' | 'tools' | 'models'> {
  const { flags, facets } = index.records;
  const isModelCall = byValue(facets.kind, (kind) => fold(kind) === 'llm_call');
  const hasFailure = failureFilter(index.records);
  const [tools, models] = [new ValueCounts(), new ValueCounts()];
  const modelCalls = new Uint32Array(rows.length);
  let [failed, modelCallCount] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const record = rows[at]!;
    if (isModelCall(record)) modelCalls[modelCallCount++] = record;
    if (!hasFailure(record)) continue;
    failed++;
    const hasFailedItself = (flags[record]! & FAILED) !== 0;
    tools.add([hasFailedItself ? facets.tool.of(record) : '', facets.failedCalls.of(record)]);
    if (hasFailedItself && isModelCall(record)) models.add([facets.model.of(record)]);
  }
  return {
    failed,
    tools: failureRates(choicesFor(index, rows, 'tool'), tools),
    models: failureRates(choicesFor(index, modelCalls.subarray(0, modelCallCount), 'model'), models),
  };
}

function opinionsIn(standing: readonly Link[], reviewers: ValueCounts): Opinions {
  const opinions: Opinions = new Map();
  for (const { reviewer, value } of standing) {
    const [name, verdict] = [reviewers.spellingOf(reviewer), verdictIn(value)];
    if (name !== undefined) opinions.set(name, verdict ? verdict === 'good' : opinions.get(name));
  }
  return opinions;
}

function labelFigures(
  { records, labels }: LogIndex,
  labelled: readonly number[],
): Pick<Stats, 'verdicts' | 'tags' | 'reviewers' | 'agreement' | 'overlaps'> {
  const verdicts = { good: 0, bad: 0, disputed: 0 };
  const [tags, reviewers] = [new ValueCounts(), new ValueCounts()];
  const shared: (readonly Link[])[] = [];
  for (const record of labelled) {
    if (records.flags[record]! & LABEL) continue;
    const verdict = verdictFrom(records.flags[record]!);
    if (verdict) verdicts[verdict]++;
    const standing = labels.standing(record);
    tags.add(standing.map(({ value }) => (verdictIn(value) ? '' : value)));
    reviewers.add(standing.map(({ reviewer }) => reviewer));
    if (standing.some(({ reviewer }) => reviewer !== standing[0]!.reviewer)) shared.push(standing);
  }
  return {
    verdicts,
    tags: byName(tags.list()),
    reviewers: byName(reviewers.list()),
    ...agreementOn(shared.map((standing) => opinionsIn(standing, reviewers))),
  };
}

/** Figures for some rows, from the index alone. */
export function statsOf(index: LogIndex, rows: Uint32Array): Stats {
  const { flags } = index.records;
  const labelled: number[] = [];
  let orphans = 0;
  const closes = { total: 0, unexplained: 0, reopened: 0 };
  for (let at = 0; at < rows.length; at++) {
    const record = rows[at]!;
    const bits = flags[record]!;
    if (bits & LABELLED) labelled.push(record);
    if (bits & ORPHAN) orphans++;
    if (bits & CLOSED) closes.total++;
    if (bits & UNEXPLAINED) closes.unexplained++;
    if (bits & REOPENED) closes.reopened++;
  }
  const iso = (ms: number): string => new Date(ms).toISOString();
  return {
    entries: rows.length,
    orphans,
    kinds: byName(choicesFor(index, rows, 'kind')),
    labelled: labelled.length,
    unlabelled: rows.length - labelled.length,
    ...labelFigures(index, labelled),
    ...failureFigures(index, rows),
    ...latencyFigures(index.records, rows),
    closes,
    periods: periodsOf(index.records, rows).map(({ start, end, entries }) => ({
      start: iso(start),
      end: iso(end),
      entries,
    })),
  };
}
