import { closeSync, fstatSync, fsyncSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { AuditError, errorCode, fileError } from '../model/errors.ts';
import { NEWLINE, readBytes } from '../io/json/lines.ts';

export interface AppendOptions {
  /** For the user's own files: its folders are created, and no one else may read it. */
  isPrivate?: boolean;
}

function endsUnfinished(fd: number): boolean {
  for (let { size } = fstatSync(fd); size > 0 && readBytes(fd, size - 1, 1)[0] !== NEWLINE;) {
    // Another writer may be half-way through a long line. An empty write queues behind it.
    writeSync(fd, '');
    const seen = size;
    ({ size } = fstatSync(fd));
    if (size === seen) return true;
  }
  return false;
}

function syncIfPossible(fd: number): void {
  try {
    fsyncSync(fd);
  } catch (error) {
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  }
}

/** A new file is only safe once its folder is. Not every system lets a folder be opened. */
function syncFolder(path: string): void {
  let fd: number;
  try {
    fd = openSync(dirname(path), 'r');
  } catch {
    return;
  }
  try {
    if (process.platform !== 'win32') syncIfPossible(fd);
  } finally {
    closeSync(fd);
  }
}

/**
 * The one way that entries reach a file: opened by path, since git replaces files; one `write` in append
 * mode, so that concurrent writers cannot interleave; synced before it returns.
 */
export function appendLines(
  path: string,
  lines: readonly string[],
  { isPrivate = false }: AppendOptions = {},
): void {
  if (lines.length === 0) return;
  let fd: number | undefined;
  try {
    if (isPrivate) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fd = openSync(path, 'a+', isPrivate ? 0o600 : 0o644);
    const isNew = fstatSync(fd).size === 0;
    const bytes = Buffer.from(`\n${lines.join('\n')}\n`);
    const start = endsUnfinished(fd) ? 0 : 1;
    const written = writeSync(fd, bytes, start);
    if (written < bytes.length - start) {
      throw new AuditError(
        `cannot write ${path}: only ${written} of ${bytes.length - start} bytes were written; the disk is full or the file is at its size limit`,
      );
    }
    syncIfPossible(fd);
    if (isNew) syncFolder(path);
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
