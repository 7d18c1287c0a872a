import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Store } from '../../ingest/store.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { readIfPresent, realPath } from '../../io/paths.ts';
import { stateFolder } from '../../io/user-folders.ts';
import { fileError } from '../../model/errors.ts';
import { digest } from '../../model/hash.ts';
import { asObject, asText } from '../../text/json.ts';
import type { Unit } from './unit.ts';

export interface Remembered {
  /** Where the last review stopped, and how it was run. */
  entryId: string;
  /** The step that the reader was on, if it was open. */
  stepId: string;
  unit: Unit;
  query: string;
  isBlind: boolean;
  sample: { unit: Unit; keys: number[]; recipe: string } | undefined;
  /** In the order of their keys. */
  tags: string[];
  /** The newest first. */
  queries: string[];
  /** The user agreed to label this log although bd's gate is closed. */
  hasConsent: boolean;
}

const asUnit = (value: unknown): Unit => (value === 'sessions' ? value : 'entries');
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function rememberedIn(text: string | undefined): Remembered {
  const { entryId, stepId, unit, query, isBlind, sample, tags, queries, hasConsent } = asObject(
    parseEmbedded(text),
  );
  const { keys, recipe, unit: drawn } = asObject(sample);
  return {
    entryId: asText(entryId),
    stepId: asText(stepId),
    unit: asUnit(unit),
    query: asText(query),
    isBlind: isBlind === true,
    sample: sample
      ? { unit: asUnit(drawn), keys: asList(keys).map(Number), recipe: asText(recipe) }
      : undefined,
    tags: asList(tags).map(asText),
    queries: asList(queries).map(asText),
    hasConsent: hasConsent === true,
  };
}

/** What the explorer remembers of a log, outside the project. Nothing is remembered of a pipe. */
export class Memory {
  readonly #path: string | undefined;

  constructor({ targets: { list }, options }: Store) {
    // A project's transcripts have no path of their own to be known by.
    const paths = list.length === 0 && options.transcripts ? [options.cwd] : list.map(({ path }) => path);
    if (paths.length === 0 || list.some(({ pipe }) => pipe)) return;
    const name = digest(paths.map(realPath).toSorted().join('\n'));
    this.#path = join(stateFolder(options.env), `${name}.json`);
  }

  read(): Remembered {
    return rememberedIn(this.#path && readIfPresent(this.#path));
  }

  write(changes: Partial<Remembered>): void {
    if (!this.#path) return;
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      const draft = `${this.#path}.${process.pid}`;
      writeFileSync(draft, JSON.stringify({ ...this.read(), ...changes }), { mode: 0o600 });
      renameSync(draft, this.#path);
    } catch (error) {
      throw fileError('write', this.#path, error);
    }
  }
}
