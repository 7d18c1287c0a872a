import type { JsonFile } from '../../io/json/json-file.ts';
import { readLines, SMALL_STRING_BYTES } from '../../io/json/lines.ts';
import { parseRecord } from '../../io/json/parse-record.ts';
import type { JsonObject } from '../../text/json.ts';
import { TRANSCRIPT_FORMATS } from '../registry.ts';
import type { Workplace } from './workplace.ts';
import { NEWLINE } from '../../text/bytes.ts';

const KEYS = ['cwd', ...TRANSCRIPT_FORMATS.flatMap(({ workplaceKey }) => workplaceKey ?? [])];
const FOLDER = new RegExp(`"(?:${KEYS.join('|')})": ?"([^"]*)"`, 'g');
/** Indented JSON has each member on a line of its own. */
const LONE_MEMBER = /^\s*("\w+": ?"[^\n]*"),?\s*$/;
const FIRST_BYTES = 4096;

export const workplaceIn = (record: JsonObject, transcript: string): Workplace | undefined =>
  TRANSCRIPT_FORMATS.map((format) => format.workplaceIn(record, transcript)).find(Boolean);

function recordOn(line: Buffer): JsonObject | undefined {
  const parsed = (bytes: Buffer): JsonObject | undefined => parseRecord(bytes).found[0]?.object;
  return parsed(line) ?? parsed(Buffer.from(`{${LONE_MEMBER.exec(line.toString())?.[1] ?? ''}}`));
}

const scratch = Buffer.allocUnsafeSlow(2 * SMALL_STRING_BYTES);

/**
 * Each folder that a transcript's agent worked in, and the offset reached after each stretch.
 * This goes through every project's files, so a line is parsed only where it seems to name a new one.
 */
export function* workplacesIn(file: JsonFile, from = 0): Generator<Workplace | number> {
  const { textFd: fd, size } = file;
  const seen = new Set<string>();
  for (let at = from, length = FIRST_BYTES; at < size; length = SMALL_STRING_BYTES / 1.5) {
    const { bytes, next } = readLines({ fd, from: at, to: Math.min(size, at + length), size }, scratch);
    const places: Workplace[] = [];
    for (const { 1: spelling, index } of bytes.toString('latin1').matchAll(FOLDER)) {
      if (seen.has(spelling!)) continue;
      const line = bytes.subarray(
        bytes.lastIndexOf(NEWLINE, index) + 1,
        bytes.indexOf(NEWLINE, index) + 1 || undefined,
      );
      const record = recordOn(line);
      const place = record && workplaceIn(record, file.path);
      if (place) places.push(place);
      if (place && JSON.stringify(place.folder).length <= spelling!.length + 2) seen.add(spelling!);
    }
    yield* places;
    yield (at = next);
  }
}
