import { fstatSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { withProgress } from '../cli/io.ts';
import type { CommonOptions } from '../cli/options.ts';
import { queryTextOf, storeOptionsOf } from '../cli/reading.ts';
import { parseStrictly } from '../query/parse.ts';
import { sampleOf, selectAll } from '../query/select.ts';

import { Selection } from '../query/selection.ts';
import { Store, type StoreOptions } from '../ingest/store.ts';
import { percent } from '../text/format.ts';
import { cellWidth } from '../text/width.ts';
import { startSession } from './start.ts';
import { Terminal } from './terminal/terminal.ts';

const IDLE_MS = 100;
const WORTH_REHEARSING = 20_000;

export interface ExploreOptions extends CommonOptions {
  blind?: boolean;
}

/** A sample is drawn once, from the whole log, so that labelling never changes which entries are in it. */
async function drawSample(store: Store, options: ExploreOptions): Promise<Set<number> | undefined> {
  if (options.sample === undefined) return undefined;
  const rows = await withProgress(
    () => `loading ${percent(store.progress)}`,
    selectAll(store, parseStrictly(queryTextOf(options))),
  );
  const { index } = store;
  return new Set(
    Array.from(
      sampleOf(index, rows, options.sample, options.seed ?? '0'),
      (record) => index.records.key[record]!,
    ),
  );
}

/** The first emoji and the first search have code to compile, which is better done now than under a key. Nothing is kept. */
async function prepareWhenIdle(store: Store): Promise<void> {
  await store.load();
  await delay(IDLE_MS);
  cellWidth('✅');
  if (store.index.settledCount < WORTH_REHEARSING) return;
  const rehearsal = new Selection(store, parseStrictly('error the'));
  await Promise.race([rehearsal.settled(), delay(IDLE_MS)]).finally(() => rehearsal.close());
}

/** Runs the explorer until the user quits. */
export async function explore(
  source: StoreOptions,
  options: ExploreOptions,
  reuse?: { name?: string; terminal?: Terminal },
): Promise<void> {
  const store = await Store.open({ ...source, live: options.sample === undefined, allowMissing: true });
  const sample = await drawSample(store, options);
  const terminal = reuse?.terminal ?? new Terminal();
  const session = await startSession(store, terminal, {
    ...options,
    query: queryTextOf(options),
    sample,
    name: reuse?.name,
  });
  terminal.device.cleanups.push(() => session.remember());
  const left = terminal.show(session);
  store.follow();
  session.review.checkGit(() => terminal.redraw());
  prepareWhenIdle(store).catch(() => {});
  if ((await left) !== 'demo') process.exit();
  store.close();
  const { openDemo } = await import('./demo.ts');
  await openDemo({ actor: options.actor }, terminal);
}

export async function run(paths: string[], options: ExploreOptions): Promise<void> {
  if (!process.stdout.isTTY || options.json)
    return (await import('../cli/commands/list.ts')).run(paths, options);
  const source = storeOptionsOf(paths, options);
  const isPiped = source.paths.length === 0 && !fstatSync(0).isCharacterDevice();
  await explore(isPiped ? { ...source, paths: ['-'] } : source, options);
}
