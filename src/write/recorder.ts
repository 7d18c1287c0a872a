import { join, resolve } from 'node:path';
import type { Context } from '../io/paths.ts';
import type { Entry } from '../model/entry.ts';
import { AuditError } from '../model/errors.ts';
import { findWorkspace, LOG_NAME, noWorkspace } from '../formats/beads/workspace.ts';
import { assertAppendable } from '../formats/beads/appendable.ts';
import type { JsonObject } from '../text/json.ts';
import { appendLines } from '../io/appender.ts';
import { readBdSettings, type BdSettings } from './bd-settings.ts';
import { composeEntry, type Composed } from './compose.ts';
import { assertWritable, gateClosed } from './permission.ts';
import type { OnSecret } from '../secrets/redact.ts';

export interface RecorderOptions extends Context {
  /** The log to write. Without it, the one that `bd` would find, if its gate is open. */
  file?: string;
  readOnly?: boolean;
  /** Wins over an entry's own `actor`. */
  actor?: string;
  onSecret?: OnSecret;
}

/** Writes new entries to a Beads log, without reading it. */
export class Recorder {
  readonly settings: BdSettings;
  readonly #options: RecorderOptions;
  readonly #path: string;

  static async open(options: RecorderOptions): Promise<Recorder> {
    if (options.file === '') throw new AuditError('the name of the log is empty');
    if (options.file === '-') throw new AuditError('a pipe cannot be written; name a log with -f FILE');
    const workspace = findWorkspace(options);
    const path = options.file ? resolve(options.cwd, options.file) : workspace && join(workspace, LOG_NAME);
    if (!path) throw noWorkspace(options);
    return new Recorder(options, path, await readBdSettings(options, workspace));
  }

  private constructor(options: RecorderOptions, path: string, settings: BdSettings) {
    this.#options = options;
    this.#path = path;
    this.settings = settings;
  }

  assertOpen(): void {
    assertWritable(this.#options);
    if (!this.#options.file && !this.settings.isGateOpen) throw gateClosed(this.settings);
  }

  compose(input: JsonObject): Composed {
    const { actor, onSecret } = this.#options;
    const others = Object.entries(input).filter(([key]) => key.toLowerCase() !== 'actor');
    return composeEntry(
      actor ? { ...Object.fromEntries(others), actor } : input,
      this.settings.actor,
      onSecret,
    );
  }

  /** Writes the whole batch with one call. */
  async append(batch: readonly Composed[]): Promise<Entry[]> {
    this.assertOpen();
    await assertAppendable(this.#path);
    const lines = batch.map(({ line }) => line);
    appendLines(this.#path, lines);
    return lines.map((line) => JSON.parse(line) as Entry);
  }
}
