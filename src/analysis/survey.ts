import type { Store } from '../ingest/store.ts';
import { AuditError } from '../model/errors.ts';
import { parseStrictly } from '../query/parse.ts';
import { withSavedQueries } from '../query/saved.ts';
import { selectAll } from '../query/select.ts';
import { periodsToCompare, type Span } from './comparison.ts';
import type { Period } from './groups/figures.ts';
import { groupOrderNamed, sortedBunches } from './groups/order.ts';
import { groupFieldsIn, groupRows } from './groups/table.ts';
import { statsOf } from './stats.ts';
import type { Survey, SurveyOptions } from './survey-types.ts';

export const periodOf = ({ start, end }: Span): Period => ({
  since: new Date(start).toISOString(),
  until: new Date(end - 1).toISOString(),
});

interface Compared {
  current: Span & { rows: Uint32Array };
  previous: Span & { rows: Uint32Array };
}

/** The rows of a query's period, and those of the one before. */
async function comparedRows(store: Store, query: string, matches: Uint32Array): Promise<Compared> {
  const { current, previous } = periodsToCompare(
    withSavedQueries(parseStrictly(query), store.options.env),
    store.index,
    matches,
  );
  const filled = async (span: Span): Promise<Compared['current']> => ({
    ...span,
    rows: await selectAll(store, parseStrictly(span.query)),
  });
  return { current: await filled(current), previous: await filled(previous) };
}

/** Refuses what is wrong with the options, so that no log is loaded for nothing. */
export function checkSurvey({ by, sort, reverse, limit }: SurveyOptions): void {
  if (by === undefined && (sort !== undefined || reverse || limit !== undefined))
    throw new AuditError('only groups can be sorted or limited; name a field to group by, as in --by tool');
  if (by !== undefined) groupFieldsIn(by);
  if (sort !== undefined) groupOrderNamed(sort);
}

/** The figures of a query's matches, with their groups and the period before if those are asked for. */
export async function survey(
  store: Store,
  query: string,
  matches: Uint32Array,
  options: SurveyOptions,
): Promise<Survey> {
  const { by, sort, reverse, limit, compare } = options;
  checkSurvey(options);
  const compared = compare ? await comparedRows(store, query, matches) : undefined;
  const rows = compared?.current.rows ?? matches;
  const result: Survey = statsOf(store.index, rows);
  if (compared) {
    result.period = periodOf(compared.current);
    result.previous = {
      ...statsOf(store.index, compared.previous.rows),
      period: periodOf(compared.previous),
    };
  }
  if (by === undefined) return result;
  const table = await groupRows(store, groupFieldsIn(by), rows, compared?.previous.rows);
  const bunches = await sortedBunches(table, sort === undefined ? undefined : groupOrderNamed(sort), reverse);
  const groups = bunches.slice(0, limit).map((bunch) => bunch.toGroup());
  return {
    ...result,
    by: [...table.fields],
    groups,
    group_count: bunches.length,
    ungrouped: table.ungrouped,
  };
}
