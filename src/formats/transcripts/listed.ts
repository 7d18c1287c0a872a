import type { FoundRecord } from '../../io/json/json-file.ts';
import { parseRecord } from '../../io/json/parse-record.ts';
import { splitValues } from '../../io/json/values.ts';

/** The records that another lists, each with bytes of its own, so that a quote need not parse them all. */
export function listedIn({ object, bytes, offset }: FoundRecord, key: string): FoundRecord[] {
  const list = object[key];
  if (!Array.isArray(list)) return [];
  const start = bytes.indexOf('[', bytes.indexOf(`"${key}"`));
  const { records } = splitValues(bytes.subarray(start), { atEnd: true });
  return records.slice(0, list.length).flatMap(([from, to]) => {
    const own = bytes.subarray(start + from, start + to);
    return parseRecord(own).found.map((found) => ({
      object: found.object,
      bytes: own,
      offset: offset + start + from,
    }));
  });
}
