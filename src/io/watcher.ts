import { watch, type FSWatcher } from 'node:fs';

/** Network file systems send no events, and a folder may not exist yet. */
const POLL_MS = 1000;
/** Gathers a burst of appends into one reading. */
const GATHER_MS = 25;

/** Calls back when something may have changed. It watches folders, since git replaces the files in them. */
export class Watcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: () => void;
  readonly #poll: NodeJS.Timeout;
  #gathering: NodeJS.Timeout | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.#poll = setInterval(onChange, POLL_MS);
  }

  readonly nudge = (): void => {
    this.#gathering ??= setTimeout(() => {
      this.#gathering = undefined;
      this.#onChange();
    }, GATHER_MS);
  };

  watch(folders: readonly string[]): void {
    for (const folder of folders) {
      if (this.#watchers.has(folder)) continue;
      try {
        this.#watchers.set(folder, watch(folder, this.nudge).on('error', this.nudge));
      } catch {
        // Polling covers a folder that cannot be watched.
      }
    }
  }

  close(): void {
    clearInterval(this.#poll);
    clearTimeout(this.#gathering);
    for (const watcher of this.#watchers.values()) watcher.close();
  }
}
