import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appendLines } from '../io/appender.ts';
import { objectsIn } from '../io/json/json-file.ts';
import { KnownPaths } from '../io/known-paths.ts';
import { realPath, statIfPresent, statInput } from '../io/paths.ts';
import { dataFolder } from '../io/user-folders.ts';
import { toEntry, type Entry } from '../model/entry.ts';
import { digest } from '../model/hash.ts';

const nameFor = (labelFile: string): string => `${digest(labelFile)}.jsonl`;

/** A private copy of the labels written to each file, because `git restore` can take them out of it. */
export class Journal {
  readonly #folder: string;
  readonly #known: KnownPaths;

  constructor(env: NodeJS.ProcessEnv) {
    this.#folder = join(dataFolder(env), 'journal');
    this.#known = new KnownPaths(env);
  }

  add(labelFile: string, lines: readonly string[]): void {
    const path = realPath(labelFile);
    this.#known.add(path);
    appendLines(join(this.#folder, nameFor(path)), lines, { isPrivate: true });
  }

  /** The labels written to a file, and those whose own folder has gone, since it may have been moved here. */
  labelsFor(labelFile: string): Entry[] {
    if (!statInput(this.#folder)) return [];
    const own = new Set(this.#known.namesOf(realPath(labelFile)).map(nameFor));
    const others = new Set(this.#known.paths.filter((path) => statIfPresent(dirname(path))).map(nameFor));
    return readdirSync(this.#folder)
      .filter((name) => own.has(name) || !others.has(name))
      .flatMap((name) => objectsIn(join(this.#folder, name)).map(toEntry));
  }
}
