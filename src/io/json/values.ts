import { extentOf } from './brackets.ts';
import { hasBom } from './parse-record.ts';
import { CLOSE_BRACKET, COMMA, NEWLINE, OPEN_BRACE, OPEN_BRACKET } from '../../text/bytes.ts';

export interface Split {
  /** The start and end of each record. */
  records: [number, number][];
  /** How many bytes were used; the rest is an unfinished record. */
  consumed: number;
}

/** Splits an array of objects, or objects one after another, however they are indented. */
export function splitValues(bytes: Buffer, { atEnd }: { atEnd: boolean }): Split {
  const records: [number, number][] = [];
  let at = hasBom(bytes) ? 3 : 0;
  while (at < bytes.length) {
    const byte = bytes[at]!;
    if (byte <= 0x20 || byte === COMMA || byte === OPEN_BRACKET || byte === CLOSE_BRACKET) {
      at++;
      continue;
    }
    let end = byte === OPEN_BRACE ? extentOf(bytes, at).end : endOfStray(bytes, at);
    if (end < 0 && atEnd) end = extentOf(bytes, at, (lineStart) => bytes[lineStart] === OPEN_BRACE).end;
    if (end < 0 && !atEnd) break;
    records.push([at, (at = end < 0 ? bytes.length : end)]);
  }
  return { records, consumed: at };
}

function endOfStray(bytes: Buffer, start: number): number {
  for (let at = start; at < bytes.length; at++)
    if (bytes[at] === NEWLINE || bytes[at] === OPEN_BRACE) return at;
  return -1;
}
