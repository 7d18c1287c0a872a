import { STORE_FORMATS } from '../formats/registry.ts';
import { AuditError, staleError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Store } from '../ingest/store.ts';
import { grouped } from '../text/format.ts';
import { parseStrictly, textOfExpr, type Query } from './parse.ts';
import { Selection, type SelectionOptions } from './selection.ts';
import { termFor, type Term } from './terms.ts';
import { parseTimeBound } from './time-bound.ts';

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
    if (selection.index.hasLostText) throw staleError();
    return selection.rows;
  } finally {
    selection.close();
  }
}

/** Picks by a hash of the id, so that two reviewers with one seed get the same entries, on any clone. */
export function sampleOf(index: LogIndex, rows: Uint32Array, size: number, seed: string): Uint32Array {
  if (size >= rows.length) return rows;
  const draws = Float64Array.from(rows, (record) => draw(index.keyOf(record), seed));
  const limit = draws.toSorted()[size]!;
  return rows.filter((_, at) => draws[at]! < limit);
}

const draw = (key: number, seed: string): number => keyOf(`${seed} ${key.toString(36)}`);

const shellWord = (text: string): string =>
  /^[\w.:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** The options that draw a sample again from a log that has grown. `rows` are those that it was drawn from. */
export function describeSample(
  index: LogIndex,
  rows: Uint32Array,
  { query, size, seed }: { query: string; size: number; seed: string },
): string {
  const iso = (ms: number): string => new Date(ms).toISOString();
  // A time such as `2d` means another moment tomorrow, and a date another one in another zone.
  const fixedTerm = ({ field, isNegated, values, source }: Term): string =>
    field === 'since' || field === 'until'
      ? `${isNegated ? '-' : ''}${field}:${values.map(({ text }) => iso(parseTimeBound(text, field, Date.now())!)).join()}`
      : source;
  const fixed = parseStrictly(query).where.map((expr) => textOfExpr(expr, fixedTerm));
  const until = `until:${iso(rows.length > 0 ? index.timeOf(rows.at(-1)!) : Date.now())}`;
  return `--sample ${size} --seed ${shellWord(seed)} -q ${shellWord([...new Set([...fixed, until])].join(' '))}`;
}

async function startingWith(store: Store, prefix: string, withSessions: boolean): Promise<number[]> {
  const entries = await selectAll(store, parseStrictly(`${termFor('id', prefix)}*`), { withLabels: true });
  const { index } = store;
  const names = withSessions ? index.valuesOf('run').filter((name) => name.startsWith(prefix)) : [];
  const records = [
    ...entries,
    ...names.map((name) => index.sessions.named(name)).filter((record) => record >= 0),
  ];
  return [...new Map(Array.from(records, (record) => [store.index.keyOf(record), record] as const)).values()];
}

/** Reads the record with this id, or with the only id that starts so, before the index can be replaced. */
export async function resolveId<Result>(
  store: Store,
  id: string,
  read: (index: LogIndex, record: number) => Result,
): Promise<Result> {
  await store.load();
  const exact = store.index.find(id);
  if (exact >= 0) return read(store.index, exact);
  const session = store.index.sessions.named(id);
  if (session >= 0) return read(store.index, session);
  // People leave out `int-`.
  const prefixes = [...STORE_FORMATS.flatMap(({ idPrefixFor }) => idPrefixFor?.(id) ?? []), id, `int-${id}`];
  for (const prefix of id === '' ? [] : prefixes) {
    const found = await startingWith(store, prefix, prefix === id);
    if (found.length === 1) return read(store.index, store.index.findKey(store.index.keyOf(found[0]!)));
    if (found.length === 0) continue;
    const examples = found.slice(0, 3).map((record) => store.index.require(record).id);
    throw new AuditError(
      `"${id}" is ambiguous: ${grouped(found.length)} ids start with it (${examples.join(', ')}); give more of the id`,
    );
  }
  const hint =
    store.options.transcripts || store.options.paths.length > 0 ? '' : ', and --transcripts adds sessions';
  throw new AuditError(`no entry has the id "${id}"; 'auditlens list' shows the ids${hint}`);
}
