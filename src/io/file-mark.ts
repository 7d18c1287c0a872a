import { closeSync, fstatSync, openSync } from 'node:fs';
import { keyOf } from '../model/hash.ts';
import { readBytes } from './json/lines.ts';
import { statIfPresent } from './paths.ts';

const SAMPLE_BYTES = 512;
const SETTLE_MS = 200;

export type FileChange = 'same' | 'grown' | 'replaced';

/** Enough about a file to tell an append from a rewrite, a truncation or a new file in its place. */
export interface FileMark {
  ino: number;
  size: number;
  mtimeMs: number;
  /** A hash of its first and last bytes. */
  ends: number;
}

/** A file by its name, by a descriptor that is open on it, or both. */
export type FileHandle = { path: string; fd?: number } | { path?: string; fd: number };

function endsOf(fd: number, size: number): number {
  const length = Math.min(SAMPLE_BYTES, size);
  return keyOf(
    readBytes(fd, 0, length).toString('latin1') + readBytes(fd, size - length, length).toString('latin1'),
  );
}

export function withOpenFile<Result>({ path, fd }: FileHandle, use: (fd: number) => Result): Result {
  const opened = fd ?? openSync(path!, 'r');
  try {
    return use(opened);
  } finally {
    if (fd === undefined) closeSync(opened);
  }
}

export function markOf(fd: number): FileMark {
  const { ino, size, mtimeMs } = fstatSync(fd);
  return { ino, size, mtimeMs, ends: endsOf(fd, size) };
}

/** Never opens the file, which would drop SQLite's locks on it. */
export const isSameFile = ({ ino }: Pick<FileMark, 'ino'>, path: string): boolean =>
  statIfPresent(path)?.ino === ino;

export function changeSince(before: FileMark, file: FileHandle): FileChange {
  const after = file.path === undefined ? fstatSync(file.fd!) : statIfPresent(file.path);
  if (!after || after.ino !== before.ino || after.size < before.size) return 'replaced';
  if (after.size === before.size && after.mtimeMs === before.mtimeMs) return 'same';
  if (withOpenFile(file, (fd) => endsOf(fd, before.size)) !== before.ends) return 'replaced';
  if (after.size > before.size) return 'grown';
  // An append sets the time a moment before the size, so only a time that has settled means an edit in place.
  return Math.abs(Date.now() - after.mtimeMs) < SETTLE_MS ? 'same' : 'replaced';
}
