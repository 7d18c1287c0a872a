import { fstatSync, type Stats } from 'node:fs';
import { readBytes } from './json/lines.ts';
import { statIfPresent } from './paths.ts';

const SAMPLE_BYTES = 512;
const SETTLE_MS = 200;

export type FileChange = 'same' | 'grown' | 'replaced';

/** Enough about an open file to tell an append from a rewrite, a truncation or a new file in its place. */
export class FileMark {
  readonly #fd: number;
  readonly #path: string | undefined;
  #stats: Stats;
  #ends: Buffer;

  /** `path` is left out for a file that has no name. */
  constructor(fd: number, path?: string) {
    this.#fd = fd;
    this.#path = path;
    this.#stats = fstatSync(fd);
    this.#ends = this.#readEnds();
  }

  get size(): number {
    return this.#stats.size;
  }

  /** What happened since the last call. */
  check(): FileChange {
    const before = this.#stats;
    const after = this.#path === undefined ? fstatSync(this.#fd) : statIfPresent(this.#path);
    if (!after || after.ino !== before.ino || after.size < before.size) return 'replaced';
    if (after.size === before.size && after.mtimeMs === before.mtimeMs) return 'same';
    if (!this.#readEnds().equals(this.#ends)) return 'replaced';
    // An append sets the time a moment before the size, so only a time that has settled means an edit in place.
    if (after.size === before.size)
      return Math.abs(Date.now() - after.mtimeMs) < SETTLE_MS ? 'same' : 'replaced';
    this.#stats = fstatSync(this.#fd);
    this.#ends = this.#readEnds();
    return 'grown';
  }

  #readEnds(): Buffer {
    const length = Math.min(SAMPLE_BYTES, this.size);
    return Buffer.concat([readBytes(this.#fd, 0, length), readBytes(this.#fd, this.size - length, length)]);
  }
}
