import { fstatSync, statSync, type Stats } from 'node:fs';

/** A file that changed this recently can change again without its times doing so. */
const TICK_MS = 100;
/** The same where the file system keeps only seconds, or pairs of them. */
const COARSE_TICK_MS = 2100;

/** A file as the system describes it. No program can set `ctime`, so a file whose stamp is the same is unchanged. */
export type Stamp = string;

const stampIn = ({ dev, ino, size, mtimeMs, ctimeMs }: Stats): Stamp =>
  `${dev} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;

export const stampNow = (fd: number): Stamp => stampIn(fstatSync(fd));

/** `now` is from before the file was looked at. Undefined if it changed too lately for a stamp to prove anything. */
export function stampIfSettled(stats: Stats, now: number): Stamp | undefined {
  return now - stats.ctimeMs > (stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS)
    ? stampIn(stats)
    : undefined;
}

/** Take it before reading the file. */
export function settledStamp(file: string | number): Stamp | undefined {
  const now = Date.now();
  try {
    const stats = typeof file === 'number' ? fstatSync(file) : statSync(file, { throwIfNoEntry: false });
    return stats ? stampIfSettled(stats, now) : 'absent';
  } catch {
    return undefined;
  }
}

const MOST_REMEMBERED = 16;
/** For each stamp that this process left on a file by appending, the one before its appends. */
const appended = new Map<Stamp, Stamp>();

export function noteAppend(before: Stamp, after: Stamp): void {
  appended.set(after, appended.get(before) ?? before);
  appended.delete(before);
  if (appended.size > MOST_REMEMBERED) appended.delete(appended.keys().next().value!);
}

/** The stamp that a file has after this process has appended to it, if nothing else has happened to it since. */
export function afterOwnAppends(stamp: Stamp): Stamp {
  for (const [after, before] of appended) if (before === stamp) return after;
  return stamp;
}
