import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Problem } from '../model/errors.ts';
import type { Batch, Source } from '../formats/source.ts';
import { Spool } from '../io/spool.ts';
import { hasMisfits, storedForm } from '../model/entry.ts';
import { toJson } from '../text/exact-json.ts';
import type { Feed } from './feed.ts';
import type { JobPool } from '../io/job-pool.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Origin } from '../index/origin.ts';
import { summarise } from '../index/summary.ts';

export interface SourceFeedOptions {
  source: Source;
  index: LogIndex;
  pool: JobPool;
  /** Describes one of the source's paths, given the file that holds its entries. */
  originFor: (path: string, fd: number) => Origin;
}

/** A source knows only its share done, so against a log's bytes it is given this weight. */
const ASSUMED_BYTES = 2 ** 26;
const TURN_MS = 4;

/**
 * A source in another format. Its entries are written to a spool as Beads lines, so that bodies stay on
 * disk and search, labels and exports treat them like any other log.
 */
export class SourceFeed implements Feed {
  readonly work = { done: 0, total: ASSUMED_BYTES };
  readonly source: Source;
  readonly #options: SourceFeedOptions;
  readonly #spool = new Spool();
  readonly #origins = new Map<string, Origin>();
  #batches: Iterator<Batch> | undefined;
  #hasStarted = false;
  #isClosed = false;

  constructor(options: SourceFeedOptions) {
    this.#options = options;
    this.source = options.source;
  }

  get folders(): readonly string[] {
    return this.source.folders();
  }

  get hasLostEntries(): boolean {
    return this.source.isReplaced();
  }

  poll(): boolean {
    if (this.source.isReplaced()) return false;
    if (this.#hasStarted) return true;
    this.#hasStarted = true;
    this.#batches = this.source.read()[Symbol.iterator]();
    this.#step();
    return true;
  }

  async drain(afterSlice: () => void): Promise<void> {
    this.#batches ??= this.source.read()[Symbol.iterator]();
    while (this.#batches) {
      await nextTurn();
      if (this.#isClosed) return;
      const deadline = performance.now() + TURN_MS;
      while (this.#batches && performance.now() < deadline) this.#step();
      afterSlice();
    }
    void this.#options.pool.prepareFor(this.#spool.size);
  }

  /** Indexes a batch at once. */
  accept({ path, entries, positions, problems = [] }: Omit<Batch, 'progress'>): void {
    const { index, originFor } = this.#options;
    for (const problem of problems) index.problems.add(problem);
    if (entries.length === 0) return;
    if (!this.#origins.has(path)) this.#origins.set(path, originFor(path, this.#spool.fd));
    const lines = entries.map((entry) => Buffer.from(toJson(storedForm(entry))));
    let offset = this.#spool.size;
    this.#spool.append(Buffer.concat(lines));
    const summary = summarise((sink) => {
      for (const [at, line] of lines.entries()) {
        const isEncoded = hasMisfits(entries[at]!) || line.includes('\\\\u');
        sink.entry(entries[at]!, offset, line, isEncoded ? 'encoded' : 'literal');
        offset += line.length;
      }
    });
    index.add({ origin: this.#origins.get(path)!, summary, positions });
  }

  pendingProblems(): Problem[] {
    return this.source.pendingProblems?.() ?? [];
  }

  notes(): string[] {
    return this.source.notes?.() ?? [];
  }

  close(): void {
    this.#isClosed = true;
    this.#batches?.return?.();
    this.source.close();
    this.#spool.close();
  }

  #step(): void {
    const batches = this.#batches!;
    // A reading that throws is over; the next one starts from what the source has kept.
    this.#batches = undefined;
    const next = batches.next();
    if (!next.done) {
      this.#batches = batches;
      this.accept(next.value);
    }
    this.work.done = Math.max(this.work.done, (next.done ? 1 : next.value.progress) * ASSUMED_BYTES);
  }
}
