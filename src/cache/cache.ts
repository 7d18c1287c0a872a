import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { statIfPresent } from '../io/paths.ts';
import { cacheFolder } from '../io/user-folders.ts';
import { digest } from '../model/hash.ts';
import { checksum, type Entry } from './entry.ts';
import { sweep } from './sweep.ts';

export interface CacheLimits {
  /** A log, or a set of transcripts, that is smaller is read as quickly as its cache would be. */
  leastCachedBytes: number;
  mostCacheBytes: number;
}

let build: string | undefined;

/** The workers' program holds every reader, field and signal, so another of those is another build. */
function thisBuild(): string {
  const path = join(import.meta.dirname, 'worker.cjs');
  const program = statIfPresent(path) ? readFileSync(path) : Buffer.alloc(0);
  return `${checksum(program)} ${program.length} ${process.versions.v8}`;
}

/** What is kept on disk of the files that were read. Nothing depends on it, so no failure of it is reported. */
export class Cache {
  readonly #folder: string;
  readonly #limits: CacheLimits;
  /** The files of the entries whose sources this run has seen. */
  readonly #met = new Set<string>();
  #hasGrown = false;
  #hasListed = false;

  constructor(env: NodeJS.ProcessEnv, limits: CacheLimits) {
    this.#folder = cacheFolder(env);
    this.#limits = limits;
  }

  isWorthwhile(sourceBytes: number): boolean {
    return sourceBytes >= this.#limits.leastCachedBytes;
  }

  entry(source: string, kind: string): Entry {
    const name = digest(source);
    this.#met.add(name);
    return { path: `${this.#folder}${sep}${name}.${kind}`, source, build: (build ??= thisBuild()) };
  }

  noteGrowth(): void {
    this.#hasGrown = true;
  }

  /** Says that transcripts were listed, of which the agents delete old ones all the time. */
  noteListing(): void {
    this.#hasListed = true;
  }

  *sweep(): Generator<void> {
    const most = this.#hasGrown ? this.#limits.mostCacheBytes : undefined;
    const isDue = this.#hasGrown || this.#hasListed;
    this.#hasGrown = this.#hasListed = false;
    yield* sweep(this.#folder, { isDue, present: this.#met, most });
  }
}
