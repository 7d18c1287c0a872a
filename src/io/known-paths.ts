import { dirname, join, relative } from 'node:path';
import { asText } from '../text/json.ts';
import { appendLines } from './appender.ts';
import { objectsIn } from './json/json-file.ts';
import { statIfPresent } from './paths.ts';
import { dataFolder } from './user-folders.ts';

/** What stays the same when a folder is renamed, or moved on its disk. */
function identityOf(path: string): string {
  const stats = statIfPresent(path);
  return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : '';
}

function* selfAndAbove(path: string): Generator<string> {
  for (let at = path; at !== dirname(at); at = dirname(at)) yield at;
}

/** The real paths under which labels were filed, so that those are still found after a folder is renamed. */
export class KnownPaths {
  readonly #file: string;
  #known: { path: string; identity: string }[] | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#file = join(dataFolder(env), 'paths.jsonl');
  }

  get #all(): { path: string; identity: string }[] {
    return (this.#known ??= objectsIn(this.#file).map(({ path, identity }) => ({
      path: asText(path),
      identity: asText(identity),
    })));
  }

  get paths(): string[] {
    return this.#all.map(({ path }) => path);
  }

  add(path: string): void {
    const fresh = Array.from(selfAndAbove(path), (at) => ({ path: at, identity: identityOf(at) })).filter(
      (one) => !this.#all.some((known) => known.path === one.path && known.identity === one.identity),
    );
    appendLines(
      this.#file,
      fresh.map((one) => JSON.stringify(one)),
      { isPrivate: true },
    );
    this.#all.push(...fresh);
  }

  /** A path, and what it was called before it or a folder above it was renamed. */
  namesOf(path: string): string[] {
    const former = [...(this.#all.length > 0 ? selfAndAbove(path) : [])].flatMap((folder) => {
      const identity = identityOf(folder);
      const same = identity === '' ? [] : this.#all.filter((known) => known.identity === identity);
      return same.map((known) => join(known.path, relative(folder, path)));
    });
    return [...new Set([path, ...former])];
  }
}
