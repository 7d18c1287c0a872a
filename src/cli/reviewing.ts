import type { Store } from '../ingest/store.ts';
import { selectReviewed } from '../query/reviewed.ts';
import type { CommonOptions } from './options.ts';
import { queryTextOf, reportState, selectedRows } from './reading.ts';

/** The entries and sessions whose labels a command's options are about. A sample is the one that `list` draws. */
export async function selectedReviewed(store: Store, options: CommonOptions): Promise<number[]> {
  if (options.sample !== undefined) return [...(await selectedRows(store, options))];
  reportState(store);
  return selectReviewed(store, queryTextOf(options));
}
