import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { statInput } from '../io/paths.ts';
import { AuditError } from '../model/errors.ts';
import type { JsonObject } from '../text/json.ts';
import { atStart, JsonFile } from '../io/json/json-file.ts';
import type { Input } from './format.ts';

const SAMPLE_SLICE = 8 * 1024;
const SAMPLE_OBJECTS = 8;
const SAMPLE_BYTES = 2 ** 20;

/** Those that cannot be opened directly. */
const COMPRESSED: readonly (readonly [magic: string, name: string, unpack: string])[] = [
  ['fd377a58', 'xz', 'xz -dc'],
  ['425a68', 'bzip2', 'bzip2 -dc'],
  ['504b0304', 'zip', 'unzip -p'],
];

/** For a file that is still compressed, what to tell the user about it. */
function packingOf({ head }: JsonFile): string | undefined {
  const packed = COMPRESSED.find(([magic]) => head.toString('hex', 0, 4).startsWith(magic));
  return packed && `is compressed with ${packed[1]}; unpack it, or pipe it: ${packed[2]} FILE | auditlens -`;
}

export function assertUnpacked(file: JsonFile): void {
  const packing = packingOf(file);
  if (packing) throw new AuditError(`${file.path} ${packing}`);
}

/** Names with a comma, semicolon or tab between them, perhaps under a title. */
const HEADINGS =
  /^\ufeff?(?:"[^"\r\n]*"|[\p{L}\p{N}_ .#()/-]*)(?:([,;\t])(?:"[^"\r\n]*"|[\p{L}\p{N}_ .#()/-]*))+\r?\n.*\1/mu;

function isTable({ path, head }: JsonFile): boolean {
  const text = head.toString();
  return /\S/.test(text) && !/^\ufeff?\s*[{[]/.test(text) && (/\.[ct]sv$/i.test(path) || HEADINGS.test(text));
}

function sampleOf(file: JsonFile): JsonObject[] {
  const sample: JsonObject[] = [];
  const cursor = atStart();
  for (const { objects } of file.read(cursor, SAMPLE_SLICE)) {
    if (sample.push(...objects) >= SAMPLE_OBJECTS || cursor.offset > SAMPLE_BYTES) break;
  }
  return sample;
}

/** Looks at the start of a JSON file, and refuses one that is no log at all. */
export function inspectJson(file: JsonFile): Input {
  const { path, head } = file;
  const refuse = (message: string): never => {
    file.close();
    throw new AuditError(`${path} ${message}`);
  };
  const packing = packingOf(file);
  if (packing) refuse(packing);
  const sample = sampleOf(file);
  const looksBinary = (head.includes(0) || !isUtf8(head)) && !head.includes('{"');
  if (sample.length === 0 && looksBinary)
    refuse('is a binary file, or UTF-16 with no byte order mark; name a JSON Lines, JSON or SQLite file');
  if (sample.length === 0 && isTable(file))
    refuse('is CSV, which cannot be opened; save its rows as JSON Lines, or export them with --format jsonl');
  const isIssue = (object: JsonObject): boolean =>
    !('kind' in object) && ('title' in object || '_type' in object);
  if (
    basename(path) === 'issues.jsonl' &&
    sample.length > 0 &&
    sample.every(isIssue) &&
    holdsOnly(file, isIssue)
  ) {
    refuse('holds issues, not the audit log; open interactions.jsonl beside it');
  }
  return { type: 'json', path, file, sample };
}

function holdsOnly(file: JsonFile, test: (object: JsonObject) => boolean): boolean {
  for (const { objects } of file.read(atStart())) if (!objects.every(test)) return false;
  return true;
}

/** Finds out what a path holds, by its content. */
export async function inspectInput(path: string): Promise<Input> {
  const stats = statInput(path);
  if (!stats) return { type: 'missing', path };
  if (stats.isDirectory()) return { type: 'folder', path };
  const file = new JsonFile(path);
  if (!file.head.toString('latin1').startsWith('SQLite format 3\0')) return inspectJson(file);
  file.close();
  if (!file.isPlainLines) throw new AuditError(`${path} is a compressed SQLite database; unpack it first`);
  const { tablesIn } = await import('../io/sqlite.ts');
  return { type: 'sqlite', path, tables: await tablesIn(path) };
}
