import { AuditError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import type { LogIndex } from '../index/log-index.ts';
import { requireEntry } from '../index/rows.ts';
import type { Store } from '../ingest/store.ts';
import { grouped } from '../text/format.ts';
import { parseStrictly, termFor, type Query } from './parse.ts';
import { Selection, type SelectionOptions } from './selection.ts';

/** The records that match a query once the whole log is loaded, oldest first. */
export async function selectAll(
  store: Store,
  query: Query,
  options?: SelectionOptions,
): Promise<Uint32Array> {
  await store.load();
  const selection = new Selection(store, query, options);
  try {
    await selection.settled();
    return selection.rows;
  } finally {
    selection.close();
  }
}

/** Picks by a hash of the id, so that two reviewers with one seed get the same entries, on any clone. */
export function sampleOf(index: LogIndex, rows: Uint32Array, size: number, seed: string): Uint32Array {
  if (size >= rows.length) return rows;
  const draws = Float64Array.from(rows, (record) => draw(index.records.key[record]!, seed));
  const limit = draws.toSorted()[size]!;
  return rows.filter((_, at) => draws[at]! < limit);
}

const draw = (key: number, seed: string): number => keyOf(`${seed} ${key.toString(36)}`);

async function startingWith(store: Store, prefix: string): Promise<number[]> {
  const records = await selectAll(store, parseStrictly(`${termFor('id', prefix)}*`), { withLabels: true });
  const { key } = store.index.records;
  return [...new Map(Array.from(records, (record) => [key[record], record] as const)).values()];
}

/** The record with this id, or with the only id that starts so. */
export async function resolveId(store: Store, id: string): Promise<number> {
  await store.load();
  const exact = store.index.find(id);
  if (exact >= 0) return exact;
  // The list shows an AgentAuditLog row by its key, and people leave out `int-`.
  const prefixes = [...(/^\d+$/.test(id) ? [`aal-${id}-`] : []), id, `int-${id}`];
  for (const prefix of id === '' ? [] : prefixes) {
    const found = await startingWith(store, prefix);
    if (found.length === 1) return store.index.records.find(store.index.records.key[found[0]!]!);
    if (found.length === 0) continue;
    const examples = found.slice(0, 3).map((record) => requireEntry(store.index, record).id);
    throw new AuditError(
      `"${id}" is ambiguous: ${grouped(found.length)} ids start with it (${examples.join(', ')}); give more of the id`,
    );
  }
  throw new AuditError(`no entry has the id "${id}"; 'auditlens list' shows the ids`);
}
