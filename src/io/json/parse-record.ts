import { isUtf8 } from 'node:buffer';
import { parseJson, parseUsual } from '../../text/exact-json.ts';
import { isObject, type JsonObject } from '../../text/json.ts';
import { extentOf } from './brackets.ts';
import { MAX_DEPTH, TOO_DEEP } from './limits.ts';
import { CLOSE_BRACE, COLON, OPEN_BRACE } from '../../text/bytes.ts';

/** An object and where its bytes stand in the record. */
export interface Found {
  object: JsonObject;
  start: number;
  end: number;
}

export interface Parsed {
  found: Found[];
  problem?: string;
}

const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;
const ENTRY_START = /\{"id":"[^"\\{]*","kind":"[^"{]*","created_at":"/g;
const LONG_TEXT = 2 ** 20;
const MOST_GLUED_ENTRIES = 16;

const isSpace = (byte: number | undefined): boolean =>
  byte === 0x20 || byte === 0x09 || byte === 0x0d || byte === 0x0a;
export const hasBom = (bytes: Buffer, at = 0): boolean =>
  bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;

/** Counting brackets is far quicker than following them, and nearly always settles it. */
function isTooDeep(text: string, bytes?: Buffer): boolean {
  let brackets = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++brackets > MAX_DEPTH) return extentOf(bytes ?? Buffer.from(text), 0).depth > MAX_DEPTH;
    }
  }
  return false;
}

/** A long text has its depth checked before it is parsed, since it could be all brackets. */
const quickly = (text: string): unknown =>
  text.length < LONG_TEXT ? parseUsual(text, MAX_DEPTH) : undefined;

/** The object that some bytes hold, or why they hold none. */
function parseObject(bytes: Buffer): JsonObject | string {
  const text = bytes.toString();
  if (bytes[0] !== OPEN_BRACE)
    return CONFLICT_MARKER.test(text) ? 'git conflict marker' : 'not a JSON object';
  const usual = quickly(text);
  if (usual) return usual as JsonObject;
  if (isTooDeep(text, bytes)) return TOO_DEEP;
  try {
    const value: unknown = parseJson(text);
    return isObject(value) ? value : 'not a JSON object';
  } catch {
    return 'not valid JSON (a torn or damaged line)';
  }
}

/** The value of JSON that a column or a field holds as text. Anything else comes back as it is. */
export function parseEmbedded(value: unknown): unknown {
  if (typeof value !== 'string' || value === '' || isTooDeep(value)) return value;
  try {
    return parseJson(value);
  } catch {
    return value;
  }
}

/** bd appends without looking for a final newline, so its entry can be glued onto a fragment. */
function salvage(bytes: Buffer, start: number, end: number): Found[] {
  const starts = [start];
  for (const match of bytes.toString('latin1', start, end).matchAll(ENTRY_START)) {
    if (match.index > 0 && starts.push(start + match.index) > MOST_GLUED_ENTRIES) break;
  }
  const found: Found[] = [];
  for (const from of starts) {
    if (from < (found.at(-1)?.end ?? 0) || bytes[from] !== OPEN_BRACE) continue;
    const stop = extentOf(bytes, from).end;
    const object = stop < 0 ? '' : parseObject(bytes.subarray(from, stop));
    const isNested = from > start && stop < end && bytes[stop] !== OPEN_BRACE;
    if (typeof object !== 'string' && !isNested) found.push({ object, start: from, end: stop });
  }
  return found;
}

/** Without parsing: a torn line has no closing brace, or has the start of the next record within it. */
export function looksWhole(line: Buffer): boolean {
  const opening = line.subarray(0, line.indexOf(COLON) + 1);
  return line.at(isSpace(line.at(-1)) ? -2 : -1) === CLOSE_BRACE && !line.includes(opening, 1);
}

/** Reads one line, or one element of an array. Damage costs this record at most. */
export function parseRecord(bytes: Buffer): Parsed {
  let start = hasBom(bytes) ? 3 : 0;
  let end = bytes.length;
  while (start < end && isSpace(bytes[start])) start++;
  while (start < end && isSpace(bytes[end - 1])) end--;
  if (start === end) return { found: [] };

  const object = parseObject(end - start < bytes.length ? bytes.subarray(start, end) : bytes);
  if (typeof object !== 'string') {
    const problem = isUtf8(bytes) ? undefined : 'invalid UTF-8; read with the bad bytes replaced';
    return { found: [{ object, start, end }], problem };
  }
  if (object === TOO_DEEP) return { found: [], problem: object };
  const found = salvage(bytes, start, end);
  const problem = bytes.includes(0) ? 'NUL bytes (left by a crash, or a line appended in UTF-16)' : object;
  return {
    found,
    problem: found.length > 0 ? `${problem}; the whole entries on it were recovered` : problem,
  };
}
