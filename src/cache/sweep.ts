import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { statIfPresent } from '../io/paths.ts';
import { attempt, DRAFT, sourceOf } from './entry.ts';

const MARKER = 'swept';
const EVERY_MS = 60 * 60_000;
/** A draft that has not grown for this long was left by a process that was killed. */
const ABANDONED_MS = 60_000;
const FILES_A_TURN = 64;

interface Sweeping {
  /** Else it is done only if the last time was long ago. */
  isDue: boolean;
  /** The names of entries whose sources are known to exist. */
  present: ReadonlySet<string>;
  /** The bound, if the cache may have passed it. */
  most: number | undefined;
}

/** Removes the entries whose sources are gone or have shrunk, and then the oldest that this run has not used until the rest fit. */
export function* sweep(folder: string, { isDue, present, most }: Sweeping): Generator<void> {
  const marker = statIfPresent(join(folder, MARKER));
  const isLate = marker !== undefined && Math.abs(Date.now() - marker.mtimeMs) > EVERY_MS;
  const names = ((isDue || isLate) && attempt(() => readdirSync(folder))) || [];
  const kept: { path: string; size: number; usedAt: number }[] = [];
  for (const [at, name] of names.entries()) {
    const path = join(folder, name);
    const isGone = (): boolean =>
      name.endsWith(DRAFT)
        ? Date.now() - statSync(path).mtimeMs > ABANDONED_MS
        : !present.has(name.split('.')[0]!) &&
          (statIfPresent(sourceOf(path))?.size ?? 0) < statSync(path).size * 10;
    if (/^[\da-f]{24}\./.test(name))
      attempt(() => {
        if (isGone()) return rmSync(path);
        if (most === undefined) return;
        const { size, mtimeMs } = statSync(path);
        kept.push({ path, size, usedAt: present.has(name.split('.')[0]!) ? Date.now() : mtimeMs });
      });
    if (at % FILES_A_TURN === FILES_A_TURN - 1) yield;
  }
  let total = kept.reduce((sum, { size }) => sum + size, 0);
  for (const { path, size } of kept.toSorted((left, right) => left.usedAt - right.usedAt)) {
    if (total <= most!) break;
    attempt(() => rmSync(path));
    total -= size;
  }
  if (names.length > 0) attempt(() => writeFileSync(join(folder, MARKER), '', { mode: 0o600 }));
}
