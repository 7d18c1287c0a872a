import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readIfPresent, realPath } from '../io/paths.ts';
import { digest } from '../model/hash.ts';
import { parseEmbedded } from '../io/json/parse-record.ts';
import { stateFolder } from '../io/user-folders.ts';
import type { Store } from '../ingest/store.ts';
import { asObject, asText } from '../text/json.ts';

export interface Remembered {
  /** Where the last review stopped. */
  entryId: string;
  query: string;
  /** The user agreed to label this log although bd's gate is closed. */
  hasConsent: boolean;
}

/** What the explorer remembers of a log, outside the project. Losing it costs only a question asked again. */
export class Memory {
  readonly #path: string | undefined;

  constructor({ targets, options }: Store) {
    const paths = targets.list.map(({ path }) => realPath(path)).toSorted();
    const hasName = paths.length > 0 && targets.list.every(({ pipe }) => !pipe);
    this.#path = hasName ? join(stateFolder(options.env), `${digest(paths.join('\n'))}.json`) : undefined;
  }

  read(): Remembered {
    let text: string | undefined;
    try {
      text = this.#path && readIfPresent(this.#path);
    } catch {
      // Unreadable is the same as forgotten.
    }
    const { entryId, query, hasConsent } = asObject(parseEmbedded(text));
    return { entryId: asText(entryId), query: asText(query), hasConsent: hasConsent === true };
  }

  write(changes: Partial<Remembered>): void {
    if (!this.#path) return;
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      const draft = `${this.#path}.${process.pid}`;
      writeFileSync(draft, JSON.stringify({ ...this.read(), ...changes }), { mode: 0o600 });
      renameSync(draft, this.#path);
    } catch {
      // A read-only home must not stop a review.
    }
  }
}
