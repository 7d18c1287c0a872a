import { periodsToCompare, type Span } from '../../analysis/comparison.ts';
import { sortedBunches, type GroupOrder } from '../../analysis/groups/order.ts';
import { groupRows, type Bunch, type GroupField, type GroupTable } from '../../analysis/groups/table.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { AuditError } from '../../model/errors.ts';
import type { Uses } from './parts.ts';

export interface Grouping {
  fields: readonly GroupField[];
  order?: GroupOrder;
  isReversed?: boolean;
  /** Sets the query's period beside the one before. */
  compares?: boolean;
}

export interface Tabulation {
  table: GroupTable;
  bunches: Bunch[];
  periods: { current: Span; previous: Span } | undefined;
}

/** The frequency table of the entries that match. */
export async function tabulate(
  { store, query }: Uses<'store' | 'query'>,
  { fields, order, isReversed, compares }: Grouping,
): Promise<Tabulation> {
  const { index } = store;
  const own = (of: LogIndex, rows: Uint32Array): Uint32Array => {
    if (of !== index || store.index !== index) throw new AuditError('The log changed while it was counted');
    return rows;
  };
  const rowsIn = (span: Span): Promise<Uint32Array> => {
    const matches = query.search(span.query, 'entries');
    return matches.withAll(own).finally(() => matches.close());
  };
  const parsed = query.matches.search.query;
  const all = await query.withEntries(own);
  const periods = compares ? periodsToCompare(parsed, index, all) : undefined;
  const [rows, earlier] = periods ? [await rowsIn(periods.current), await rowsIn(periods.previous)] : [all];
  const table = await groupRows(store, fields, own(index, rows), earlier);
  return { table, bunches: await sortedBunches(table, order, isReversed), periods };
}
