import type { TranscriptFile } from './transcript-files.ts';
import type { TranscriptPart } from './transcript-report.ts';

type Rows = Record<'keys' | 'likenesses', ArrayLike<number>>;

const rowsOf = ({ segment, likenesses }: TranscriptPart): Rows => ({ keys: segment.rows.key, likenesses });

export interface SortedPart {
  file: TranscriptFile;
  part: TranscriptPart;
  /** The key of the original, for each row that is a copy. 0 for a session that has nothing of its own. */
  originals: Map<number, number>;
}

/**
 * A fork's file repeats its ancestors' history. Its steps wait until the other files are read, and those that an
 * ancestor has then count there alone. Where the ancestor is gone, the copies stand.
 */
export class Forks {
  /** An ancestor has turned up after its fork was indexed. */
  isOutdated = false;
  readonly #waiting = new Map<TranscriptFile, TranscriptPart[]>();
  /** By the name of their file. Most files have no fork, so their rows are never filed. */
  readonly #unfiled = new Map<string, [TranscriptFile, Rows][]>();
  /** By its key and by its likeness, the first step of its kind. */
  readonly #firsts = new Map<number, { key: number; file: TranscriptFile }>();
  readonly #names = new Set<string>();
  readonly #missed = new Set<string>();
  readonly #withOwnSteps = new Set<TranscriptFile>();
  readonly #copies = new Map<TranscriptFile, Set<number>>();

  get copyCount(): number {
    return [...this.#copies.values()].reduce((sum, { size }) => sum + size, 0);
  }

  /** True if the part is a fork's, and is kept until `sortOut`. */
  holds(file: TranscriptFile, part: TranscriptPart): boolean {
    const { name, ancestors } = file.report!;
    this.isOutdated ||= this.#missed.has(name);
    this.#names.add(name);
    if (ancestors.length > 0) this.#waiting.set(file, [...(this.#waiting.get(file) ?? []), part]);
    else if (!this.#unfiled.get(name)?.push([file, rowsOf(part)]))
      this.#unfiled.set(name, [[file, rowsOf(part)]]);
    return ancestors.length > 0;
  }

  /** The parts that have waited, each after those of its ancestors. */
  *sortOut(): Generator<SortedPart> {
    const forks = [...this.#waiting.keys()].toSorted((left, right) =>
      left.request.path < right.request.path ? -1 : 1,
    );
    for (const fork of forks) yield* this.#sortOut(fork, forks);
  }

  *#sortOut(file: TranscriptFile, forks: readonly TranscriptFile[]): Generator<SortedPart> {
    const parts = this.#waiting.get(file);
    if (!parts) return;
    this.#waiting.delete(file);
    for (const name of file.report!.ancestors) {
      if (!this.#names.has(name)) this.#missed.add(name);
      for (const [ancestor, rows] of this.#unfiled.get(name)?.splice(0) ?? []) this.#file(ancestor, rows);
      for (const fork of forks) if (fork.report!.name === name) yield* this.#sortOut(fork, forks);
    }
    for (const part of parts) yield { file, part, originals: this.#originalsOf(file, part) };
  }

  #originalsOf(file: TranscriptFile, part: TranscriptPart): Map<number, number> {
    const originals = this.#file(file, rowsOf(part));
    for (const row of part.sessionRows) originals.delete(row);
    const copies = this.#copies.get(file) ?? new Set();
    for (const row of originals.keys()) copies.add(part.segment.rows.key[row]!);
    this.#copies.set(file, copies);
    if (originals.size + part.sessionRows.length < part.segment.count) this.#withOwnSteps.add(file);
    if (!this.#withOwnSteps.has(file)) for (const row of part.sessionRows) originals.set(row, 0);
    return originals;
  }

  /** Gives the rows that another file had first. */
  #file(file: TranscriptFile, { keys, likenesses }: Rows): Map<number, number> {
    const originals = new Map<number, number>();
    for (let row = 0; row < keys.length; row++) {
      const key = keys[row]!;
      const likeness = likenesses[row] || key;
      const first = this.#firsts.get(key) ?? this.#firsts.get(likeness) ?? { key, file };
      this.#firsts.set(key, first).set(likeness, first);
      if (first.file !== file) originals.set(row, first.key);
    }
    return originals;
  }
}
