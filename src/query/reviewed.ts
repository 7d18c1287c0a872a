import type { Store } from '../ingest/store.ts';
import { parseStrictly } from './parse.ts';
import { selectAll } from './select.ts';

/** The labelled entries and sessions that a query selects. */
export async function selectReviewed(store: Store, text = ''): Promise<number[]> {
  const query = parseStrictly(text);
  await store.load();
  const { index } = store;
  const only = new Set(Array.from(index.labels.parents, (record) => index.keyOf(record)));
  const rows = await selectAll(store, query, { only });
  const sessions = await selectAll(store, query, { unit: 'sessions', only });
  // A file that was replaced meanwhile has other records.
  if (store.index !== index) return selectReviewed(store, text);
  return [...new Set([...rows, ...sessions])].filter((record) => index.isLabelled(record));
}
