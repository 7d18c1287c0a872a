import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fieldsOf, isPublic } from '../../src/index/fields.ts';
import { Store } from '../../src/ingest/store.ts';
import { settledStamp } from '../../src/io/stamp.ts';
import { parseStrictly } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';
import { rowsOf } from './sandbox.ts';

/** Caches the smallest input, in many blocks. */
export const EAGER = { firstBytes: 2000, sliceBytes: 16_000, leastCachedBytes: 0, quietMs: 1 };

export const cacheFolderOf = (box) => join(box.home, '.cache/auditlens');
export const cacheFiles = (box) =>
  existsSync(cacheFolderOf(box))
    ? readdirSync(cacheFolderOf(box))
        .filter((name) => name !== 'swept')
        .toSorted()
        .map((name) => join(cacheFolderOf(box), name))
    : [];
export const cacheBytes = (box) => cacheFiles(box).reduce((sum, path) => sum + statSync(path).size, 0);

/** Until the stamps of some files can prove that they have not changed. */
export async function untilSettled(paths) {
  while (paths.some((path) => settledStamp(path) === undefined)) await delay(10);
}

/** Runs `use` on a loaded store, which then keeps what it read. */
export async function withLoaded(box, options, use) {
  const store = await Store.open({ cwd: box.cwd, env: box.env, paths: [], tuning: EAGER, ...options });
  try {
    await store.load();
    const result = await use?.(store);
    await store.keep();
    return result;
  } finally {
    store.close();
  }
}

/** All that a store can tell: its rows with every field, its sessions, its problems, and what some queries find. */
export async function answersOf(store, queries) {
  const { index } = store;
  const found = {};
  for (const query of queries)
    found[query] = Array.from(await selectAll(store, parseStrictly(query)), (record) => index.keyOf(record));
  const records = [...(await selectAll(store, parseStrictly(''))), ...index.sessions.all];
  const fields = records.map((record) => [
    ...fieldsOf('keyword').map((field) => index.valueOf(field, record)),
    ...fieldsOf('number')
      .filter(isPublic)
      .map((field) => index.quantity(field)(record)),
    index.labels.standing(record).map(({ reason, correction, reviewer }) => [reason, correction, reviewer]),
  ]);
  return {
    found,
    fields,
    rows: await rowsOf(store),
    sessions: index.sessions.all.map((record) => index.step(record)),
    problems: store.problems(),
    notes: store.notes(),
    omissions: store.omissions(),
    repeats: index.repeatCount,
    hasLostText: index.hasLostText,
  };
}

/** Tears, garbles, swaps or removes one of the cache's files. */
export function damageCache(box, random) {
  const files = cacheFiles(box);
  if (files.length === 0) return;
  const path = random.pick(files);
  const bytes = readFileSync(path);
  random.pick([
    () => truncateSync(path, random.below(bytes.length)),
    () => writeFileSync(path, bytes.fill(random.below(256), random.below(bytes.length))),
    () =>
      writeFileSync(
        path,
        bytes.map((byte) => (random.chance(0.001) ? byte ^ 1 : byte)),
      ),
    () => writeFileSync(path, readFileSync(random.pick(files))),
    () => rmSync(path),
  ])();
}

/** Overwrites a word in place with one as long, and puts the file's time back. */
export function rewriteInPlace(path, word, other, random) {
  const { atime, mtime } = statSync(path);
  const bytes = readFileSync(path);
  const at = bytes.indexOf(word, random.below(bytes.length / 2));
  if (at >= 0) bytes.write(other, at);
  writeFileSync(path, bytes, { flag: 'r+' });
  utimesSync(path, atime, mtime);
}
