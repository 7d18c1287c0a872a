import { closeSync, openSync } from 'node:fs';
import { fileError, type Problem } from '../../model/errors.ts';
import type { JsonObject } from '../../text/json.ts';
import { changeSince, markOf, type FileChange, type FileMark } from '../file-mark.ts';
import { statIfPresent } from '../paths.ts';
import type { Spool } from '../spool.ts';
import { decodedCopy } from './decoding.ts';
import { MAX_LINE_BYTES, TOO_LONG } from './limits.ts';
import { countNewlines, readBytes, readLines, startOfLastLine } from './lines.ts';
import { looksWhole, parseRecord } from './parse-record.ts';
import { splitValues } from './values.ts';
import { NEWLINE } from '../../text/bytes.ts';

const HEAD_BYTES = 4096;
const START_BYTES = 512;
const SLICE_BYTES = 256 * 1024;

/** An array that is not just a stray first line of a log, an indented object, or lines that end in a bare CR. */
const SPANS_LINES =
  /^\ufeff?\s*(?:\[\s*(?:\{(?![^\n]*\]\r?\n\s*\{)|\]\s*$)|\{[ \t]*\r?\n\s+"|\{[^\n]*\}\r\s*\{(?![^]*\n))/;

/** What a program printed: some text, and then the first of its indented objects. */
const PRINTED = /^(?:(?!\ufeff?[ \t]*\{).*\r?\n)+\{\r?\n +"/;

/** An object, with its bytes and where they start in the file. */
export interface FoundRecord {
  object: JsonObject;
  bytes: Buffer;
  offset: number;
}

export interface Slice {
  objects: JsonObject[];
  records: FoundRecord[];
  /** A name for each line that was not parsed. */
  passedOver: string[];
  problems: Problem[];
  progress: number;
}

/** Names a line that need not be parsed, going by its start. */
export type PassesOver = (start: string) => string | undefined;

/** Where a reading of the file has got to. */
export interface Cursor {
  offset: number;
  line: number;
}

export const atStart = (): Cursor => ({ offset: 0, line: 1 });

/** A file of JSON objects as people save them: one a line, in an array or indented, in UTF-8 or UTF-16, or compressed. */
export class JsonFile {
  readonly path: string;
  readonly fd: number;
  /** The start of its text. */
  readonly head: Buffer;
  mark: FileMark;
  readonly #decoded: Spool | undefined;
  readonly #spansLines: boolean;
  readonly #ownsFd: boolean;

  /** `fd` is given for a pipe's spool, which has no path to open. `mostPacked`: how much of a compressed file is enough. */
  constructor(path: string, fd?: number, mostPacked?: number) {
    this.path = path;
    this.#ownsFd = fd === undefined;
    try {
      this.fd = fd ?? openSync(path, 'r');
    } catch (error) {
      throw fileError('read', path, error);
    }
    try {
      this.mark = markOf(this.fd);
      this.#decoded = decodedCopy(path, this.fd, mostPacked);
      this.head = readBytes(this.textFd, 0, HEAD_BYTES);
    } catch (error) {
      this.close();
      throw fileError('read', path, error);
    }
    this.#spansLines = [SPANS_LINES, PRINTED].some((layout) => layout.test(this.head.toString()));
  }

  /** Whether this is UTF-8 with one object a line, the only layout that can be appended to. */
  get isPlainLines(): boolean {
    return !this.#decoded && !this.#spansLines;
  }

  get size(): number {
    return this.#decoded?.size ?? this.mark.size;
  }

  get wholeLinesEnd(): number {
    return startOfLastLine(this.textFd, 0, this.size);
  }

  /** Where its records' offsets point: the file, or a decoded copy. */
  get textFd(): number {
    return this.#decoded?.fd ?? this.fd;
  }

  check(): FileChange {
    const change = changeSince(this.mark, { fd: this.fd, path: this.#ownsFd ? this.path : undefined });
    if (change === 'grown') this.mark = markOf(this.fd);
    return change === 'grown' && !this.isPlainLines ? 'replaced' : change;
  }

  /** Reads on from the cursor, and moves it. An unfinished last line is reported, and left for the next call. */
  *read(cursor: Cursor, sliceBytes = SLICE_BYTES, passesOver?: PassesOver): Generator<Slice> {
    for (let more = cursor.offset < this.size; more;) {
      const slice: Slice = { objects: [], records: [], passedOver: [], problems: [], progress: 0 };
      const before = cursor.offset;
      if (this.#spansLines) this.#readValues(cursor, slice, sliceBytes);
      else this.#readLines(cursor, slice, sliceBytes, passesOver);
      more = cursor.offset > before && cursor.offset < this.size;
      slice.progress = cursor.offset / this.size;
      yield slice;
    }
  }

  close(): void {
    if (this.#ownsFd) closeSync(this.fd);
    this.#decoded?.close();
  }

  #take(bytes: Buffer, offset: number, line: number, slice: Slice): void {
    const { found, problem } = parseRecord(bytes);
    for (const { object, start, end } of found) {
      slice.objects.push(object);
      slice.records.push({
        object,
        bytes: end - start < bytes.length ? bytes.subarray(start, end) : bytes,
        offset: offset + start,
      });
    }
    if (problem) slice.problems.push({ path: this.path, line, message: problem });
  }

  #readLines(cursor: Cursor, slice: Slice, sliceBytes: number, passesOver?: PassesOver): void {
    const to = Math.min(this.size, cursor.offset + sliceBytes);
    const { bytes, offset, next, overlong } = readLines({
      fd: this.textFd,
      from: cursor.offset,
      to,
      size: this.size,
    });
    cursor.offset = next;
    for (let start = 0; start < bytes.length; cursor.line++) {
      const end = bytes.indexOf(NEWLINE, start);
      if (end < 0) return this.#takeLast(bytes.subarray(start), offset + start, cursor, slice);
      const line = bytes.subarray(start, end);
      const name = passesOver?.(line.toString('latin1', 0, START_BYTES));
      if (name !== undefined && looksWhole(line)) slice.passedOver.push(name);
      else this.#take(line, offset + start, cursor.line, slice);
      start = end + 1;
    }
    if (overlong) slice.problems.push({ path: this.path, line: cursor.line++, message: TOO_LONG });
  }

  /** A last line with no newline counts if it is whole; else its writer may still be at work. */
  #takeLast(bytes: Buffer, offset: number, cursor: Cursor, slice: Slice): void {
    if (parseRecord(bytes).problem) cursor.offset = offset;
    else this.#take(bytes, offset, cursor.line++, slice);
  }

  /** The line that `read` left unfinished, if any. */
  unfinished(cursor: Cursor): Problem[] {
    return cursor.offset < this.size
      ? [{ path: this.path, line: cursor.line, message: 'unfinished last line' }]
      : [];
  }

  #readValues(cursor: Cursor, slice: Slice, sliceBytes: number): void {
    for (let length = sliceBytes; ; length *= 4) {
      const bytes = readBytes(this.textFd, cursor.offset, Math.min(length, this.size - cursor.offset));
      const atEnd = bytes.length < length || length > MAX_LINE_BYTES;
      const { records, consumed } = splitValues(bytes, { atEnd });
      if (consumed === 0 && !atEnd) continue;
      let counted = 0;
      for (const [start, end] of records) {
        cursor.line += countNewlines(bytes.subarray(counted, (counted = start)));
        if (end - start > MAX_LINE_BYTES)
          slice.problems.push({ path: this.path, line: cursor.line, message: TOO_LONG });
        else this.#take(bytes.subarray(start, end), cursor.offset + start, cursor.line, slice);
      }
      cursor.line += countNewlines(bytes.subarray(counted, consumed));
      cursor.offset += consumed;
      return;
    }
  }
}

/** Every object of a small file of our own, or none if there is no such file. */
export function objectsIn(path: string): JsonObject[] {
  if (!statIfPresent(path)) return [];
  const file = new JsonFile(path);
  try {
    return [...file.read(atStart())].flatMap(({ objects }) => objects);
  } finally {
    file.close();
  }
}
