import type { JsonObject } from '../../text/json.ts';
import type { FoundRecord, JsonFile } from './json-file.ts';
import { readBytes } from './lines.ts';
import { parseRecord } from './parse-record.ts';

/** Where a record stands, which takes far less memory than the record. */
export interface Place {
  file: JsonFile;
  offset: number;
  length: number;
}

export const placeOf = (file: JsonFile, { offset, bytes }: FoundRecord): Place => ({
  file,
  offset,
  length: bytes.length,
});

/** Undefined if the file has been rewritten since. */
export const objectAt = ({ file, offset, length }: Place): JsonObject | undefined =>
  parseRecord(readBytes(file.textFd, offset, length)).found[0]?.object;
