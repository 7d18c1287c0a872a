import { isAscii } from 'node:buffer';
import type { FoundRecord } from '../../io/json/json-file.ts';
import { toJson } from '../../text/exact-json.ts';
import { isObject } from '../../text/json.ts';
import { BACKSLASH, LETTER_U, QUOTE, SLASH, TWO, ZERO } from '../../text/bytes.ts';

export type RecordBytes = Pick<FoundRecord, 'offset' | 'bytes'>;

/** Bytes of a source that hold some text. */
export interface SearchRange {
  offset: number;
  length: number;
  /** They hold just that text, or other text too, or it has to be decoded. */
  fit: 'exact' | 'loose' | 'encoded';
  isPlainAscii: boolean;
}

/** Enough of a text's start, or of its end, to know it in its record. */
const PROBE_LENGTH = 32;
const LONG_TEXT = 512;
/** Escapes seldom make a text this much longer, and an image between its blocks always does. */
const MOST_GROWTH = 1.5;
/** An escape of JSON or of XML that hides a letter from a search of the bytes. */
const ESCAPED_LETTER = /\\u(?!00[01])|&(?:lt|gt|amp);/;

const NEEDS_ESCAPE = /[\0-\x1f"\\\ud800-\udfff]/;

/** It also escapes half a surrogate pair, on which a search of a buffer aborts in Node 24. */
const spelled = (text: string): string =>
  NEEDS_ESCAPE.test(text) ? JSON.stringify(text).slice(1, -1) : text;

/** Where so many UTF-16 units of a JSON string end. -1 if the string ends first, or spells them unusually. */
function endOfUnits(bytes: Buffer, start: number, units: number): number {
  let at = start;
  for (let left = units; left > 0; left--) {
    const byte = bytes[at++]!;
    if (byte === BACKSLASH) {
      const escaped = bytes[at++];
      if (escaped === LETTER_U) {
        if (bytes[at] !== ZERO || bytes[at + 1] !== ZERO || bytes[at + 2]! >= TWO) return -1;
        at += 4;
      }
      // Two backslashes and a `u` begin an escape of JSON that is itself inside the text.
      else if (escaped === SLASH || (escaped === BACKSLASH && bytes[at] === LETTER_U)) return -1;
    } else if (byte === QUOTE || at > bytes.length) return -1;
    else if (byte >= 0xf0) {
      at += 3;
      left--;
    } else if (byte >= 0x80) at += byte >= 0xe0 ? 2 : 1;
  }
  return at;
}

type Span = [start: number, end: number];

/** A text is known by its start, its length and its end, which spares writing all of it out again. */
function spanOfText(bytes: Buffer, text: string, start: number): Span | undefined {
  const end = endOfUnits(bytes, start, text.length);
  if (end < 0) return undefined;
  const tail = spelled(text.slice(-PROBE_LENGTH));
  return bytes.toString('utf8', end - Buffer.byteLength(tail), end) === tail ? [start, end] : undefined;
}

/** A text that nothing was taken out of ends with its string, a little further on than it is long. */
function spanOfWhole(bytes: Buffer, text: string, start: number): Span | undefined {
  const tail = `${spelled(text.slice(-PROBE_LENGTH))}"`;
  const at = bytes.indexOf(tail, start + text.length - PROBE_LENGTH);
  const end = at + Buffer.byteLength(tail) - 1;
  const isPlain = at >= 0 && end - start < text.length * MOST_GROWTH && bytes[end - 1] !== BACKSLASH;
  return isPlain && !bytes.toString('latin1', start, end).includes('\\u') ? [start, end] : undefined;
}

function spanOfValue(bytes: Buffer, value: unknown): Span | undefined {
  // JSON that stands inside a string is the usual reason not to find it.
  if (isObject(value) && !bytes.includes(`{"${spelled(Object.keys(value)[0] ?? '')}":`)) return undefined;
  const json = toJson(value) ?? '';
  const start = json.includes('\\\\u')
    ? -1
    : bytes.indexOf(json.slice(0, PROBE_LENGTH).replace(/[\ud800-\udbff]$/, ''));
  const end = start + Buffer.byteLength(json);
  return start >= 0 && bytes.toString('utf8', start, end) === json ? [start, end] : undefined;
}

function rangeOf({ offset, bytes }: RecordBytes, span: Span | undefined): SearchRange {
  if (span) {
    const length = span[1] - span[0];
    return {
      offset: offset + span[0],
      length,
      fit: 'exact',
      isPlainAscii: isAscii(bytes) || isAscii(bytes.subarray(span[0], span[1])),
    };
  }
  const fit = ESCAPED_LETTER.test(bytes.toString('latin1')) ? 'encoded' : 'loose';
  return { offset, length: bytes.length, fit, isPlainAscii: isAscii(bytes) };
}

/** Where a search looks for something that was taken from a record. `isWhole`: nothing is missing from its middle. */
export function searchRange(record: RecordBytes, value: unknown, isWhole: boolean): SearchRange {
  const { bytes } = record;
  if (typeof value !== 'string') return rangeOf(record, spanOfValue(bytes, value));
  const start = bytes.indexOf(spelled(value.slice(0, PROBE_LENGTH)));
  if (start < 0) return { ...rangeOf(record, undefined), fit: 'encoded' };
  const span = isWhole && value.length > LONG_TEXT ? spanOfWhole(bytes, value, start) : undefined;
  return rangeOf(record, span ?? spanOfText(bytes, value, start));
}
