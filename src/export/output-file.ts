import { closeSync, fsync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { realPath, statIfPresent } from '../io/paths.ts';
import { fileError } from '../model/errors.ts';
import { contentHash, recordExport } from './export-record.ts';

export { assertNotInput } from './overwriting.ts';

/** A file that appears whole or not at all. */
export class OutputFile {
  readonly #name: string;
  readonly #path: string;
  /** Undefined for a device or a pipe, which cannot be renamed into place. */
  readonly draft: string | undefined;
  readonly #content = contentHash();
  #fd: number | undefined;
  readonly #discardAtExit = (): void => this.discard();

  constructor(path: string) {
    const existing = statIfPresent(path);
    const isSpecial = existing !== undefined && !existing.isFile();
    this.#name = path;
    this.#path = isSpecial ? path : realPath(path);
    this.draft = isSpecial
      ? undefined
      : join(dirname(this.#path), `.${basename(this.#path)}.${process.pid}.part`);
    this.#fd = this.#guarded(() => openSync(this.draft ?? path, isSpecial ? 'w' : 'wx', existing?.mode));
    process.on('exit', this.#discardAtExit);
  }

  write(text: string): void {
    const bytes = Buffer.from(text);
    this.#content.update(bytes);
    this.#guarded(() => writeFileSync(this.#fd!, bytes));
  }

  async flush(): Promise<void> {
    if (!this.draft) return;
    await promisify(fsync)(this.#fd!).catch((error: unknown) => {
      throw fileError('write', this.#name, error);
    });
  }

  /** Puts the flushed draft in place, and records it as an export. */
  commit(env: NodeJS.ProcessEnv): void {
    const { draft } = this;
    if (!draft) return;
    this.#guarded(() => renameSync(draft, this.#path));
    recordExport(this.#content, env);
  }

  /** Closes the file, and removes a draft that was not committed. */
  discard(): void {
    if (this.#fd === undefined) return;
    closeSync(this.#fd);
    this.#fd = undefined;
    if (this.draft) rmSync(this.draft, { force: true });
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
