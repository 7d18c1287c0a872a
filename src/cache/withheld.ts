// The cache has JSON with its texts blanked out, and for each the place of the same bytes in the source.

import { readBytes } from '../io/json/lines.ts';
import { isPlainName, isPlainPhrase } from './plain-name.ts';

/** Where a text stands in the source, how long it is, and each place that it was taken from. */
export type Withheld = [offset: number, length: number, ...places: number[]];

/** A string that is a value, after its key if it has one. */
const VALUE = /(?:"(\w+)":\[?|[,[])"([^"\\]*(?:\\.[^"\\]*)*)"(?!:)/g;
const NAMING_KEYS: ReadonlySet<string> = new Set(
  'id formerIds at actor session subagent spawned from parent model issues status type tool'.split(' '),
);
/** Made here, and most of an outline's strings. */
const ID_OR_TIME = /^(?:[a-z]+-[\da-f]{24}|[\d:.TZ-]+)$/;
const CHUNK_BYTES = 256 * 1024;

/** The offset of each text, as latin1, in a file. Undefined if one is not there. */
function findAll(fd: number, texts: readonly string[]): Map<string, number> | undefined {
  const found = new Map<string, number>();
  const overlap = texts.reduce((longest, { length }) => Math.max(longest, length), 0);
  for (let from = 0, size = 4096; found.size < texts.length; from += size, size = CHUNK_BYTES) {
    const bytes = readBytes(fd, from, size + overlap);
    if (bytes.length === 0) return undefined;
    for (const text of texts) {
      const at = found.has(text) ? -1 : bytes.indexOf(text, 0, 'latin1');
      if (at >= 0) found.set(text, from + at);
    }
  }
  return found;
}

/** Blanks every string but plain names in some stretches of JSON. Undefined if one cannot be found again. */
export function withhold(
  bytes: Buffer,
  stretches: Iterable<[start: number, end: number]>,
  fd: number,
): Withheld[] | undefined {
  const places = new Map<string, number[]>();
  for (const [start, end] of stretches) {
    const json = bytes.toString('latin1', start, end);
    for (let key = '', match; (match = VALUE.exec(json));) {
      const text = match[2]!;
      key = match[1] ?? key;
      if (text === '' || (NAMING_KEYS.has(key) && (ID_OR_TIME.test(text) || isPlainName(text)))) continue;
      // A trigger that is no quote is in the reader's own words, which the source does not have.
      if (key === 'trigger' && isPlainPhrase(text)) continue;
      const at = start + VALUE.lastIndex - 1 - text.length;
      bytes.fill(0, at, at + text.length);
      if (!places.get(text)?.push(at)) places.set(text, [at]);
    }
  }
  const found = findAll(fd, [...places.keys()]);
  return found && Array.from(places, ([text, own]) => [found.get(text)!, text.length, ...own]);
}

export function restore(bytes: Uint8Array, withheld: readonly Withheld[], fd: number): void {
  for (const [offset, length, ...places] of withheld) {
    const text = readBytes(fd, offset, length);
    for (const at of places) bytes.set(text, at);
  }
}

/** A small value in the same way. */
export type WithheldValue = [json: string, withheld: Withheld[]];

export function withholdValue(value: unknown, fd: number): WithheldValue | undefined {
  const json = Buffer.from(JSON.stringify(value));
  const withheld = withhold(json, [[0, json.length]], fd);
  return withheld && [json.toString('latin1').replaceAll('\0', ' '), withheld];
}

export function restoreValue<Value>([blanked, withheld]: WithheldValue, fd: number): Value {
  const json = Buffer.from(blanked, 'latin1');
  restore(json, withheld, fd);
  return JSON.parse(json.toString()) as Value;
}
