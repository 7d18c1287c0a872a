import type { JsonFile } from '../../io/json/json-file.ts';
import { NEWLINE, readLines, SMALL_STRING_BYTES } from '../../io/json/lines.ts';
import { parseRecord } from '../../io/json/parse-record.ts';
import type { JsonObject } from '../../text/json.ts';
import { TRANSCRIPT_FORMATS } from '../registry.ts';
import type { Workplace } from './project.ts';

const FOLDER = /"cwd": ?"([^"]*)"/g;
const FIRST_BYTES = 4096;

export function workplaceIn(record: JsonObject): Workplace | undefined {
  const format = TRANSCRIPT_FORMATS.find((candidate) => candidate.folderIn(record));
  return format && { folder: format.folderIn(record), remote: format.remoteIn?.(record) };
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
      const record = parseRecord(line).found[0]?.object;
      const place = record && workplaceIn(record);
      if (place) places.push(place);
      if (place && JSON.stringify(place.folder).length <= spelling!.length + 2) seen.add(spelling!);
    }
    yield* places;
    yield (at = next);
  }
}
