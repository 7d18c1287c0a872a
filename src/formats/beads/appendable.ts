import { basename } from 'node:path';
import { statInput } from '../../io/paths.ts';
import { AuditError } from '../../model/errors.ts';
import { inspectInput } from '../inspect-input.ts';
import { atStart } from '../../io/json/json-file.ts';
import type { Input } from '../format.ts';
import { LOG_NAME } from './workspace.ts';

/** All that a log with no whole entry can hold: a torn one, conflict markers, or what a crash left. */
const NO_ENTRY_YET = /^\ufeff?[\s\0]*(?:$|\{$|\{"|[<=>|]{7})/;

const SEARCHED_BYTES = 4 * 2 ** 20;

const isEntry = (object: object): boolean =>
  'kind' in object || ('id' in object && 'created_at' in object && 'actor' in object);

/** Whether an input is a plain Beads log. Appending to anything else would damage it. */
export function isAppendable(input: Input): boolean {
  if (input.type !== 'json') return input.type === 'missing';
  const { file, sample } = input;
  if (!file.isPlainLines) return false;
  if (basename(file.path) === LOG_NAME) return true;
  if (sample.length === 0) return NO_ENTRY_YET.test(file.head.toString());
  if (sample.some(isEntry)) return true;
  // Real logs have been committed with dozens of issue records before their first entry.
  const cursor = atStart();
  for (const { objects } of file.read(cursor)) {
    if (objects.some(isEntry)) return true;
    if (cursor.offset > SEARCHED_BYTES) break;
  }
  return false;
}

/** Whether its records, which no other format took, are no entries either. Labels may have been appended to it. */
export function hasNoKnownShape(input: Input): boolean {
  if (input.type !== 'json' || basename(input.path) === LOG_NAME) return false;
  const records = input.sample.filter(({ kind }) => kind !== 'label');
  return records.length > 0 && !records.some(isEntry);
}

export async function assertAppendable(path: string): Promise<void> {
  if (!statInput(path)?.isFile()) return;
  const input = await inspectInput(path);
  const isLog = isAppendable(input);
  if (input.type === 'json') input.file.close();
  if (!isLog) {
    throw new AuditError(
      `${path} is not a Beads log of one UTF-8 entry a line, so it is never written; name another file`,
    );
  }
}
