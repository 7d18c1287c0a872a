import { join } from 'node:path';
import { realPath, statIfPresent } from '../io/paths.ts';
import { toEntry, type Entry } from '../model/entry.ts';
import { digest } from '../model/hash.ts';
import { atStart, JsonFile } from '../io/json/json-file.ts';
import { dataFolder } from '../io/user-folders.ts';
import { appendLines } from '../write/appender.ts';

/** A private copy of the labels written to each file, because `git restore` can take them out of it. */
export class Journal {
  readonly #folder: string;

  constructor(env: NodeJS.ProcessEnv) {
    this.#folder = join(dataFolder(env), 'journal');
  }

  add(labelFile: string, lines: readonly string[]): void {
    appendLines(this.#pathFor(labelFile), lines, { isPrivate: true });
  }

  labelsFor(labelFile: string): Entry[] {
    const path = this.#pathFor(labelFile);
    if (!statIfPresent(path)) return [];
    const file = new JsonFile(path);
    try {
      return [...file.read(atStart())].flatMap(({ objects }) => objects.map(toEntry));
    } finally {
      file.close();
    }
  }

  #pathFor(labelFile: string): string {
    return join(this.#folder, `${digest(realPath(labelFile))}.jsonl`);
  }
}
