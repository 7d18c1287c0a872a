import type { Store } from '../ingest/store.ts';
import { reviewedAmong } from '../query/reviewed.ts';
import type { CommonOptions } from './options.ts';
import { queryTextOf, reportState, selectedRows } from './reading.ts';

/** The labelled entries and sessions that a command's options select. */
export async function selectedReviewed(store: Store, options: CommonOptions): Promise<number[]> {
  const isNarrowed = queryTextOf(options) !== '' || options.sample !== undefined;
  if (!isNarrowed) reportState(store);
  const rows = isNarrowed ? await selectedRows(store, options) : undefined;
  return reviewedAmong(store.index, rows);
}
