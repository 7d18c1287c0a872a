import { createReadStream, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { isWithin, realPath, statIfPresent } from '../io/paths.ts';
import { AuditError, fileError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import { LOG_NAME } from '../formats/beads/workspace.ts';
import { atStart, JsonFile, type Slice } from '../io/json/json-file.ts';
import { agentDatabases, agentFolders } from '../formats/transcripts/locate.ts';
import { dataFolder } from '../io/user-folders.ts';
import { sidecarOf } from '../index/origin.ts';
import type { Store } from '../ingest/store.ts';
import { wasExported } from './export-record.ts';

const SAMPLE_BYTES = 64 * 1024;

const refusal = (path: string, cause: string, wayOut = ''): AuditError =>
  new AuditError(`${path} ${cause}, and is never overwritten; name another output file${wayOut}`);

function inputPaths({ targets, labelsFile }: Store): string[] {
  const beside = ({ path }: { path: string }): string[] => [
    path,
    sidecarOf(path),
    `${path}-wal`,
    join(dirname(path), 'issues.jsonl'),
  ];
  return [...targets.list.flatMap(beside), ...(labelsFile ? [labelsFile] : [])];
}

/** Whether a file is one that the store reads, under whatever name. */
export function isInput(store: Store, file: Stats): boolean {
  return inputPaths(store)
    .map(statIfPresent)
    .some((input) => input?.isFile() && input.ino === file.ino && input.dev === file.dev);
}

function isDatabaseOr(path: string, testStart: (start: Slice) => boolean): boolean {
  const file = new JsonFile(path);
  try {
    if (file.head.includes('SQLite format 3')) return true;
    const [start] = file.read(atStart(), SAMPLE_BYTES);
    return start !== undefined && testStart(start);
  } finally {
    file.close();
  }
}

/** A report may quote a record or two among its prose. */
const isRecords = ({ objects, problems }: Slice): boolean =>
  objects.length > 0 && objects.length >= problems.length;

/** The rows of an export have a verdict, and those of a log do not. */
const isLog = (start: Slice): boolean =>
  isRecords(start) && start.objects.some((object) => 'kind' in object && !('verdict' in object));

/** What can be refused before any work is done: an input, or a log that is not open. */
export function assertNotInput(store: Store, path: string): void {
  const [real, existing] = [realPath(path), statIfPresent(path)];
  const { env, transcripts } = store.options;
  const protectedPaths = [
    ...inputPaths(store),
    dataFolder(env),
    ...(transcripts
      ? [...agentFolders(env), ...agentDatabases(env).flatMap((file) => [file, `${file}-wal`])]
      : []),
  ];
  if (
    (existing && (isInput(store, existing) || basename(real) === LOG_NAME)) ||
    (existing?.isFile() && isDatabaseOr(real, isLog)) ||
    protectedPaths.some((input) => isWithin(real, realPath(input)))
  )
    throw refusal(path, 'is a log or holds its labels');
}

const linesOf = (path: string): AsyncIterable<string> =>
  createInterface({ input: createReadStream(path, 'latin1'), crlfDelay: Infinity });

async function isEveryLineIn(path: string, drafts: readonly string[]): Promise<boolean> {
  const sizeOf = (file: string): number => statIfPresent(file)?.size ?? 0;
  if (sizeOf(path) > drafts.reduce((sum, draft) => sum + sizeOf(draft), 0)) return false;
  const missing = new Set<number>();
  for await (const line of linesOf(path)) missing.add(keyOf(line));
  for (const draft of drafts) for await (const line of linesOf(draft)) missing.delete(keyOf(line));
  return missing.size === 0;
}

interface Replacement {
  /** The files that hold the new output. */
  drafts: readonly string[];
  env: NodeJS.ProcessEnv;
  isConfirmed?: boolean;
}

/** Refuses unless nothing would be lost with the file that is there, or the user has agreed to lose it. */
export async function assertReplaceable(
  path: string,
  { drafts, env, isConfirmed }: Replacement,
): Promise<void> {
  const existing = statIfPresent(path);
  if (!existing?.isFile()) return;
  if ([path, realPath(path)].some((name) => statIfPresent(sidecarOf(name))))
    throw refusal(path, 'has labels beside it');
  try {
    if (existing.size === 0 || (isConfirmed && !isDatabaseOr(path, isRecords))) return;
    if ((await wasExported(path, env)) || (await isEveryLineIn(path, drafts))) return;
  } catch (error) {
    throw fileError('read', path, error);
  }
  throw refusal(path, 'is not an unchanged export', ', or delete it first');
}
