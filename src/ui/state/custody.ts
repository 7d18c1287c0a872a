import { dirname } from 'node:path';
import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { findLost, type LostLabel } from '../../labels/lost.ts';
import type { Messages } from './messages.ts';

/** Watches what becomes of labels once they are written: git may discard them, or never share them. */
export class Custody {
  readonly #store: Store;
  readonly #messages: Messages;
  #lost: LostLabel[] = [];
  #isIgnoredByGit = false;
  #audited: LogIndex | undefined;

  constructor(store: Store, messages: Messages) {
    this.#store = store;
    this.#messages = messages;
    store.subscribe(() => this.#audit());
  }

  get lost(): readonly LostLabel[] {
    return this.#lost;
  }

  get isIgnoredByGit(): boolean {
    return this.#isIgnoredByGit;
  }

  /** A tracked file is shared whatever the ignore rules say, and git counts it as not ignored. */
  checkGit(onIgnored: () => void): void {
    const { index, labelsFile, options } = this.#store;
    const home = index.origins.find((origin) => origin?.home.type === 'log')?.home;
    const path = labelsFile ?? (home?.type === 'log' ? home.path : undefined);
    if (!path) return;
    const { execFile } = process.getBuiltinModule('node:child_process');
    const place = { cwd: dirname(path), env: options.env };
    // It fails for a file that is not ignored, as it does with no repository or no git.
    execFile('git', ['check-ignore', '--quiet', '--', path], place, (error) => {
      this.#isIgnoredByGit = !error;
      if (!error) onIgnored();
    });
  }

  #audit(): void {
    const { index, isLoading } = this.#store;
    if (isLoading) return;
    if (index !== this.#audited) this.#lost = this.#messages.attempt(() => findLost(this.#store)) ?? [];
    this.#audited = index;
    this.#lost = this.#lost.filter(({ label }) => index.find(label.id) < 0);
  }
}
