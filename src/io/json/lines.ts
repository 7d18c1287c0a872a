import { readSync } from 'node:fs';
import { MAX_LINE_BYTES } from './limits.ts';
import { NEWLINE } from '../../text/bytes.ts';

/** V8 makes a string of up to this size several times faster than a larger one. */
export const SMALL_STRING_BYTES = 96 * 1024;
const READ_AHEAD = 16 * 1024;
const SEARCH_STEP = 2 ** 20;

export function readBytes(fd: number, position: number, length: number, into?: Buffer): Buffer {
  const buffer = into && into.length >= length ? into : Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
}

let searched: Buffer | undefined;

/** The offset after the next newline, or `end` if none comes before it. */
function endOfLine(fd: number, position: number, end: number): number {
  searched ??= Buffer.allocUnsafeSlow(SEARCH_STEP);
  for (let at = position, step = READ_AHEAD; at < end; at += step, step = Math.min(SEARCH_STEP, step * 4)) {
    const found = readBytes(fd, at, Math.min(step, end - at), searched).indexOf(NEWLINE);
    if (found >= 0) return at + found + 1;
  }
  return end;
}

/** The offset after the last newline between `from` and `end`, or `from` if there is none. */
export function startOfLastLine(fd: number, from: number, end: number): number {
  for (let to = end, step = 4096; to > from; to -= step, step = SEARCH_STEP) {
    const at = Math.max(from, to - step);
    const found = readBytes(fd, at, to - at).lastIndexOf(NEWLINE);
    if (found >= 0) return at + found + 1;
  }
  return from;
}

export interface Range {
  fd: number;
  from: number;
  to: number;
  /** Where the file ends, as far as this reading goes. */
  size: number;
}

export interface Lines {
  /** Whole lines; the last lacks its newline only at the end of the file. */
  bytes: Buffer;
  offset: number;
  /** Where the line after these starts. */
  next: number;
  /** Whether a line past the limit follows `bytes`. It is never held in memory. */
  overlong: boolean;
}

/** The lines that start within a range, so that any split of a file into ranges gives each line once. */
export function readLines({ fd, from, to, size }: Range, scratch?: Buffer): Lines {
  const start = Math.max(0, from - 1);
  const read = readBytes(fd, start, Math.min(size, to + READ_AHEAD) - start, scratch);
  const first = from === 0 ? 0 : read.indexOf(NEWLINE) + 1;
  const offset = start + first;
  if ((from > 0 && first === 0) || offset >= to)
    return { bytes: read.subarray(0, 0), offset, next: to, overlong: false };

  const end = read.indexOf(NEWLINE, to - 1 - start) + 1;
  if (end > 0) return { bytes: read.subarray(first, end), offset, next: start + end, overlong: false };
  if (start + read.length >= size)
    return { bytes: read.subarray(first), offset, next: size, overlong: false };

  const lastLine = read.lastIndexOf(NEWLINE) + 1;
  const next = endOfLine(fd, start + read.length, size);
  const overlong = next - (start + lastLine) > MAX_LINE_BYTES;
  return {
    bytes: overlong ? read.subarray(first, lastLine) : readBytes(fd, offset, next - offset),
    offset,
    next,
    overlong,
  };
}

/** The line number at each of some ascending offsets, in one pass over the file. */
export function lineNumbersAt(fd: number, offsets: readonly number[]): number[] {
  const scratch = Buffer.allocUnsafe(SEARCH_STEP);
  let line = 1;
  let at = 0;
  return offsets.map((offset) => {
    while (at < offset) {
      const length = Math.min(SEARCH_STEP, offset - at);
      line += countNewlines(readBytes(fd, at, length, scratch));
      at += length;
    }
    return line;
  });
}

export function countNewlines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}
