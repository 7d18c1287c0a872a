import type { StateName } from '../index/fields.ts';
import { choicesFor, countValues, countWhere, rowsWhere } from '../query/choices.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { FailureRate, Stats } from './figures.ts';
import { labelFigures } from './label-figures.ts';
import { latencyFigures, timeToClose } from './latency.ts';
import { periodsOf } from './periods.ts';
import { byName, ranked } from './ranking.ts';
import { signalFigures } from './signal-counts.ts';
import { tokenFigures } from './tokens.ts';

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
    ...labelFigures(index, rows),
    ...failureFigures(index, rows),
    ...latencyFigures(index, rows),
    closes: { total: count('closed'), unexplained: count('unexplained'), reopened: count('reopened') },
    time_to_close_ms: timeToClose(index, rows),
    ...signalFigures(index, rows),
    sessions: Array.from(index.countValues('run', rows)).filter(([name]) => index.sessions.named(name) >= 0)
      .length,
    ...tokenFigures(index, rows),
    periods: periodsOf(index, rows).map(({ start, end, entries }) => ({
      start: iso(start),
      end: iso(end),
      entries,
    })),
  };
}
