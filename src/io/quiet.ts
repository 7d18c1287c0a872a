import { setTimeout as delay } from 'node:timers/promises';
import { statIfPresent } from './paths.ts';

/** A file that is written without a pause is read after this many waits. */
const MOST_WAITS = 10;

/** Waits until some files have been left alone for a while. git unlinks a file, and writes the new one in pieces. */
export async function untilQuiet(paths: readonly string[], quietMs: number): Promise<void> {
  const start = Date.now();
  const lastWrite = (path: string): number => {
    const stats = statIfPresent(path);
    return stats ? (stats.isFile() ? stats.mtimeMs : 0) : start;
  };
  while (Date.now() - start < quietMs * MOST_WAITS) {
    if (paths.every((path) => Math.abs(Date.now() - lastWrite(path)) >= quietMs)) return;
    await delay(quietMs / 4);
  }
}
