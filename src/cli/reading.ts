import { displayPath } from '../io/paths.ts';
import { AuditError, staleError, type Problem } from '../model/errors.ts';
import { emptyResultAdvice } from '../query/advice.ts';
import { parseStrictly } from '../query/parse.ts';
import { describeSample, sampleOf, selectAll } from '../query/select.ts';
import { Store, type StoreOptions } from '../ingest/store.ts';
import { termFor } from '../query/terms.ts';
import { counted, percent } from '../text/format.ts';
import { notice, withProgress } from './io.ts';
import { contextOf, type CommonOptions, type ListingOptions } from './options.ts';
import type { Scope } from '../query/plan.ts';
import { listed, orderOf } from '../query/order.ts';
import { findBareWorkspace, findWorkspace, noWorkspace } from '../formats/beads/workspace.ts';
import { restrainCompiler } from './compiler.ts';

/** `--kind`, `--issue` and `-q` as one query. */
export function queryTextOf({ query = [], kind = [], issue = [] }: CommonOptions): string {
  const term = (field: 'kind' | 'issue', given: readonly string[]): string => {
    const values = given.flatMap((value) => value.split(',')).filter(Boolean);
    const written = values.map((value) =>
      /^[^\s"]+$/.test(value) ? value : termFor(field, value).slice(field.length + 1),
    );
    return written.length === 0 ? '' : `${field}:${written.join(',')}`;
  };
  return [term('kind', kind), term('issue', issue), ...query].filter(Boolean).join(' ');
}

export function storeOptionsOf(paths: readonly string[], options: CommonOptions): StoreOptions {
  const { file = [], labels: labelsFile, transcripts, allProjects } = options;
  return {
    ...contextOf(options),
    paths: [...paths, ...file],
    labelsFile,
    transcripts,
    allProjects,
    stdin: () => process.stdin,
    onLongReading: restrainCompiler,
  };
}

/** For a command that, with no path named, is about this project's transcripts. */
export function transcriptOptionsOf(paths: readonly string[], options: CommonOptions): StoreOptions {
  const source = storeOptionsOf(paths, options);
  return source.paths.length > 0 ? source : { ...source, transcripts: true, withoutLog: true };
}

/** Runs a command on a fully loaded store. */
export async function withStore(options: StoreOptions, use: (store: Store) => Promise<void>): Promise<void> {
  const store = await Store.open(options);
  store.pool.sparesMainThread = false;
  // The process ends early when whatever reads its output does, as `head` does.
  process.once('exit', (code) => code === 0 && void store.keep('at-once'));
  try {
    await withProgress(() => `loading ${percent(store.progress)}`, store.load());
    await use(store);
    if (store.index.hasLostText) throw staleError();
    await store.keep();
  } finally {
    store.close();
  }
}

/** The same for a command that is given an id. Where there is no Beads project, that is one of a transcript. */
export function withStoreForId(options: StoreOptions, use: (store: Store) => Promise<void>): Promise<void> {
  const { paths, transcripts, env } = options;
  if (
    paths.length > 0 ||
    transcripts ||
    env.BEADS_DIR ||
    findWorkspace(options) ||
    findBareWorkspace(options)
  )
    return withStore(options, use);
  return withStore({ ...options, transcripts: true, withoutLog: true }, (store) =>
    store.index.recordCount > 0 ? use(store) : Promise.reject(noWorkspace(options)),
  );
}

/** Says what a result leaves out, so that a short answer is not taken for a whole one. */
export function reportState(store: Store): void {
  const { problemCount, index, missing } = store;
  if (index.recordCount === 0 && problemCount > 0) {
    const [{ path, line, message }] = store.problems() as [Problem];
    throw new AuditError(
      `no entry could be read from ${displayPath(path, store.options)}: ${line ? `line ${line}: ` : ''}${message}`,
    );
  }
  for (const path of missing)
    notice(
      `${displayPath(path, store.options)} does not exist yet; turn logging on with: bd config set audit.enabled true`,
    );
  if (problemCount > 0) {
    const unreadable = problemCount > 100 ? [] : store.problems().filter(({ line }) => line === undefined);
    for (const { path, message } of unreadable.slice(0, 5))
      notice(`${displayPath(path, store.options)}: ${message}`);
    notice(`${counted(problemCount, 'problem')} in the input; 'auditlens check' lists them`);
  }
  for (const note of store.notes()) notice(note);
}

/** The rows that a command's options select, oldest first. */
export async function selectedRows(
  store: Store,
  options: CommonOptions,
  unit: Scope['unit'] = 'entries',
): Promise<Uint32Array> {
  const query = parseStrictly(queryTextOf(options));
  const rows = await withProgress(() => 'searching', selectAll(store, query, { unit }));
  reportState(store);
  const hasAny = (unit === 'sessions' ? store.index.sessions.all.length : store.index.rowCount) > 0;
  const advice = rows.length === 0 && hasAny && (await emptyResultAdvice(store, query));
  if (advice) notice(`no matches: ${advice}`);
  else if (!hasAny && unit === 'sessions') notice('no sessions in what is open');
  else if (rows.length === 0 && process.stderr.isTTY) notice(hasAny ? 'no matches' : `no ${unit}`);
  const { sample: size, seed = '0' } = options;
  if (size === undefined) return rows;
  const again = describeSample(store.index, rows, { query: queryTextOf(options), size, seed });
  notice(`for the same sample once the log has grown: ${again}`);
  return sampleOf(store.index, rows, size, seed);
}

/** The same as they are to be printed. */
export async function listedRows(
  store: Store,
  options: ListingOptions,
  unit?: Scope['unit'],
): Promise<Uint32Array> {
  const listing = { order: orderOf(options), limit: options.limit };
  const rows = await selectedRows(store, options, unit);
  return listed(store.index, rows, listing);
}
