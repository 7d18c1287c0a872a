import type { StateName } from '../index/fields.ts';
import { choicesFor, countValues, countWhere, rowsWhere } from '../query/choices.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { FailureRate, Stats } from './figures.ts';
import { measureLabels } from './label-figures.ts';
import { latencyFigures, timeToClose } from './latency.ts';
import { periodsOf } from './periods.ts';
import { byName, ranked } from './ranking.ts';
import { signalFigures } from './signal-counts.ts';
import { measureTokens } from './tokens.ts';
import { atOnce, pass, type Work } from '../io/turns.ts';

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
export function* measureStats(index: LogIndex, rows: Uint32Array): Work<Stats> {
  const count = (state: StateName): Work<number> => pass(countWhere(rows, index.stateTest(state)));
  const labelled = yield* count('labelled');
  const named = Array.from(index.countValues('run', rows), ([name]) => index.sessions.named(name));
  const sessions = Uint32Array.from(named.filter((record) => record >= 0));
  const iso = (ms: number): string => new Date(ms).toISOString();
  return {
    entries: rows.length,
    orphans: yield* count('orphan'),
    kinds: byName(choicesFor(index, rows, 'kind')),
    labelled,
    unlabelled: rows.length - labelled,
    ...(yield* measureLabels(index, rows)),
    ...(yield* pass(failureFigures(index, rows))),
    ...(yield* pass(latencyFigures(index, rows))),
    closes: {
      total: yield* count('closed'),
      unexplained: yield* count('unexplained'),
      reopened: yield* count('reopened'),
    },
    time_to_close_ms: yield* pass(timeToClose(index, rows)),
    ...(yield* pass(signalFigures(index, rows))),
    sessions: sessions.length,
    of_sessions: yield* measureLabels(
      index,
      sessions.filter((record) => !index.isRow(record)),
    ),
    ...(yield* measureTokens(index, rows)),
    periods: periodsOf(index, rows).map(({ start, end, entries }) => ({
      start: iso(start),
      end: iso(end),
      entries,
    })),
  };
}

export const statsOf = (index: LogIndex, rows: Uint32Array): Stats => atOnce(measureStats(index, rows));
