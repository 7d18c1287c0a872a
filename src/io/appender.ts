import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { AuditError, errorCode, fileError } from '../model/errors.ts';
import { countNewlines, readBytes } from './json/lines.ts';
import { noteAppend, stampNow } from './stamp.ts';
import { NEWLINE } from '../text/bytes.ts';

export interface AppendOptions {
  /** For the user's own files: its folders are created, and no one else may read it. */
  isPrivate?: boolean;
  /** For a log that was just read: if it is absent, git is replacing it and must not find another in its place. */
  mustExist?: boolean;
}

/** A write was cut short, and another writer came before it could be taken back. */
export class TornAppend extends AuditError {
  wholeLines = 0;
}

const APPEND_ONLY = constants.O_RDWR | constants.O_APPEND;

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
 * mode, so that concurrent writers cannot interleave; synced before it returns, or taken back.
 */
export function appendLines(
  path: string,
  lines: readonly string[],
  { isPrivate = false, mustExist = false }: AppendOptions = {},
): void {
  if (lines.length === 0) return;
  let fd: number | undefined;
  try {
    if (isPrivate) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fd = openSync(path, mustExist ? APPEND_ONLY : 'a+', isPrivate ? 0o600 : 0o644);
    const before = stampNow(fd);
    const { size: sizeAtFirst } = fstatSync(fd);
    const isNew = sizeAtFirst === 0;
    const bytes = Buffer.from(`\n${lines.join('\n')}\n`);
    const start = endsUnfinished(fd) ? 0 : 1;
    const sizeBefore = fstatSync(fd).size;
    const written = writeSync(fd, bytes, start);
    if (written < bytes.length - start) {
      const message = `cannot write ${path}: the disk is full or the file is at its size limit`;
      if (fstatSync(fd).size !== sizeBefore + written) {
        const wholeLines = countNewlines(bytes.subarray(1, start + written));
        throw Object.assign(
          new TornAppend(`${message}; ${wholeLines} of ${lines.length} entries were written`),
          { wholeLines },
        );
      }
      ftruncateSync(fd, sizeBefore);
      throw new AuditError(`${message}; nothing was written`);
    }
    const after = stampNow(fd);
    if (fstatSync(fd).size === sizeAtFirst + written) noteAppend(before, after);
    syncIfPossible(fd);
    if (isNew) syncFolder(path);
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
