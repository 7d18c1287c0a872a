import { setImmediate as nextTurn } from 'node:timers/promises';
import { idleBuilder } from '../index/segment-builder.ts';
import type { Problem } from '../model/errors.ts';
import type { Batch, Source } from '../formats/format.ts';
import { noOmissions, type Omissions } from '../formats/transcripts/omissions.ts';
import { Spool } from '../io/spool.ts';
import type { Feed } from './feed.ts';
import type { JobPool } from '../io/job-pool.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Origin } from '../index/origin.ts';

export interface SourceFeedOptions {
  source: Source;
  index: LogIndex;
  pool: JobPool;
  /** Describes one of the source's paths. */
  originFor: (path: string) => Pick<Origin, 'rank' | 'home' | 'reviser'>;
}

/** A source knows only its share done, so against a log's bytes it is given this weight. */
const ASSUMED_BYTES = 2 ** 26;
const TURN_MS = 4;

/** A store in another format. Its rows have no bytes to go back to, and may change, so their steps are copied to a spool. */
export class SourceFeed implements Feed {
  readonly work = { done: 0, total: ASSUMED_BYTES };
  readonly #source: Source;
  readonly #options: SourceFeedOptions;
  readonly #spool = new Spool();
  readonly #origins = new Map<string, Origin>();
  #batches: Iterator<Batch> | undefined;
  #hasStarted = false;
  #isClosed = false;

  constructor(options: SourceFeedOptions) {
    this.#options = options;
    this.#source = options.source;
  }

  get folders(): readonly string[] {
    return this.#source.folders();
  }

  get hasLostEntries(): boolean {
    return this.#source.isReplaced();
  }

  poll(): boolean {
    if (this.#source.isReplaced()) return false;
    if (this.#hasStarted) return true;
    this.#hasStarted = true;
    this.#batches = this.#source.read()[Symbol.iterator]();
    this.#step();
    return true;
  }

  async drain(afterSlice: () => void): Promise<void> {
    this.#batches ??= this.#source.read()[Symbol.iterator]();
    while (this.#batches) {
      await nextTurn();
      if (this.#isClosed) return;
      const deadline = performance.now() + TURN_MS;
      while (this.#batches && performance.now() < deadline) this.#step();
      afterSlice();
    }
    void this.#options.pool.prepareFor(this.#spool.size);
  }

  pendingProblems(): Problem[] {
    return this.#source.pendingProblems?.() ?? [];
  }

  omissions(): Omissions {
    return { ...noOmissions(), ...this.#source.omissions?.() };
  }

  close(): void {
    this.#isClosed = true;
    this.#batches?.return?.();
    this.#source.close();
    this.#spool.close();
  }

  #index({ path, steps, positions, problems = [] }: Batch): void {
    const { index, originFor } = this.#options;
    for (const problem of problems) index.problems.add(problem);
    if (!steps[0]) return;
    if (!this.#origins.has(path)) {
      const bodies = { format: steps[0].format, fd: this.#spool.fd };
      const reviser = this.#source.revises ? this : undefined;
      this.#origins.set(path, { path, bodies, isVerbatim: false, reviser, ...originFor(path) });
    }
    const origin = this.#origins.get(path)!;
    origin.bodies.format = steps.find(({ stored }) => !stored)?.format ?? origin.bodies.format;
    const builder = idleBuilder();
    for (const step of steps) builder.addCopy(step);
    const [segment, base] = [builder.finish(), this.#spool.size];
    this.#spool.append(segment.bodies);
    index.add({ origin, segment, base, positions });
  }

  #step(): void {
    const batches = this.#batches!;
    // A reading that throws is over; the next one starts from what the source has kept.
    this.#batches = undefined;
    const next = batches.next();
    if (!next.done) {
      this.#batches = batches;
      this.#index(next.value);
    }
    this.work.done = Math.max(this.work.done, (next.done ? 1 : next.value.progress) * ASSUMED_BYTES);
  }
}
