import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin, realPath, statIfPresent } from '../io/paths.ts';
import { AuditError, fileError } from '../model/errors.ts';
import { LOG_NAME } from '../formats/beads/workspace.ts';
import { atStart, JsonFile } from '../io/json/json-file.ts';
import { agentFolders } from '../formats/transcripts/locate.ts';
import { dataFolder } from '../io/user-folders.ts';
import { sidecarOf } from '../index/origin.ts';
import type { Store } from '../ingest/store.ts';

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

/** Tells a log or a store, even one that is not open, from an earlier export, whose rows have a verdict. */
function isLog(path: string): boolean {
  const file = new JsonFile(path);
  try {
    const [slice] = file.read(atStart(), 4096);
    return (
      file.head.includes('SQLite format 3') ||
      (slice?.objects ?? []).some((object) => 'kind' in object && !('verdict' in object))
    );
  } finally {
    file.close();
  }
}

export function assertNotInput(store: Store, path: string): void {
  const [real, existing] = [realPath(path), statIfPresent(path)];
  const { env, transcripts } = store.options;
  const protectedPaths = [...inputPaths(store), dataFolder(env), ...(transcripts ? agentFolders(env) : [])];
  if (
    (existing &&
      (isInput(store, existing) || basename(real) === LOG_NAME || (existing.isFile() && isLog(real)))) ||
    protectedPaths.some((input) => isWithin(real, realPath(input)))
  ) {
    throw new AuditError(
      `${path} is a log or holds its labels, and is never overwritten; name another output file`,
    );
  }
}

/** A file that appears whole or not at all. */
export class OutputFile {
  readonly #name: string;
  readonly #path: string;
  /** Undefined for a device or a pipe, which cannot be renamed into place. */
  readonly #draft: string | undefined;
  #fd: number | undefined;
  readonly #discardAtExit = (): void => this.discard();

  constructor(path: string) {
    const existing = statIfPresent(path);
    const isSpecial = existing !== undefined && !existing.isFile();
    this.#name = path;
    this.#path = isSpecial ? path : realPath(path);
    this.#draft = isSpecial
      ? undefined
      : join(dirname(this.#path), `.${basename(this.#path)}.${process.pid}.part`);
    this.#fd = this.#guarded(() => openSync(this.#draft ?? path, isSpecial ? 'w' : 'wx', existing?.mode));
    process.on('exit', this.#discardAtExit);
  }

  write(text: string): void {
    this.#guarded(() => writeFileSync(this.#fd!, text));
  }

  commit(): void {
    this.#guarded(() => {
      if (!this.#draft) return;
      fsyncSync(this.#fd!);
      renameSync(this.#draft, this.#path);
    });
    this.discard();
  }

  /** Does nothing after `commit`. */
  discard(): void {
    if (this.#fd === undefined) return;
    closeSync(this.#fd);
    this.#fd = undefined;
    if (this.#draft) rmSync(this.#draft, { force: true });
    process.off('exit', this.#discardAtExit);
  }

  #guarded<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw fileError('write', this.#name, error);
    }
  }
}
