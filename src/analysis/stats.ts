import type { StateName } from '../index/fields.ts';
import { verdictIn } from '../model/labels.ts';
import { choicesFor, countValues, countWhere, rowsWhere } from '../query/choices.ts';
import { ValueCounts, type Count } from '../query/value-counts.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { agreementOn, type Opinions } from './agreement.ts';
import type { FailureRate, Stats } from './figures.ts';
import { latencyFigures } from './latency.ts';
import { periodsOf } from './periods.ts';

/** Ties go by name, and not by which file was read first. */
const ranked = (counts: readonly Count[]): Count[] =>
  counts.toSorted((left, right) => right.count - left.count || (left.value < right.value ? -1 : 1));

const byName = (counts: readonly Count[]): Record<string, number> =>
  Object.fromEntries(ranked(counts).map(({ value, count }) => [value, count]));

function failureFigures(index: LogIndex, rows: Uint32Array): Pick<Stats, 'failed' | 'tools' | 'models'> {
  const failures = countValues(index, rows, 'failed');
  const rates = (calls: Uint32Array, field: 'tool' | 'model'): Record<string, FailureRate> =>
    Object.fromEntries(
      ranked(choicesFor(index, calls, field)).map(({ value, count }) => {
        const failed = failures.of(value);
        return [value, { entries: count, failed, rate: failed / count }];
      }),
    );
  const isModelCall = index.mapValues('kind', (kind) => kind === 'llm_call');
  return {
    failed: countWhere(rows, index.stateTest('failed')),
    tools: rates(rows, 'tool'),
    models: rates(rowsWhere(rows, isModelCall), 'model'),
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
  index: LogIndex,
  labelled: Uint32Array,
): Pick<Stats, 'verdicts' | 'tags' | 'reviewers' | 'agreement' | 'overlaps'> {
  const verdicts = { good: 0, bad: 0, disputed: 0 };
  const [tags, reviewers] = [new ValueCounts(), new ValueCounts()];
  const shared: (readonly Link[])[] = [];
  for (const record of labelled) {
    if (index.labels.linkAt(record)) continue;
    const verdict = index.verdictOf(record);
    if (verdict) verdicts[verdict]++;
    const standing = index.labels.standing(record);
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
  const labelled = rowsWhere(rows, index.stateTest('labelled'));
  const count = (state: StateName): number => countWhere(rows, index.stateTest(state));
  const iso = (ms: number): string => new Date(ms).toISOString();
  return {
    entries: rows.length,
    orphans: count('orphan'),
    kinds: byName(choicesFor(index, rows, 'kind')),
    labelled: labelled.length,
    unlabelled: rows.length - labelled.length,
    ...labelFigures(index, labelled),
    ...failureFigures(index, rows),
    ...latencyFigures(index, rows),
    closes: { total: count('closed'), unexplained: count('unexplained'), reopened: count('reopened') },
    periods: periodsOf(index, rows).map(({ start, end, entries }) => ({
      start: iso(start),
      end: iso(end),
      entries,
    })),
  };
}
