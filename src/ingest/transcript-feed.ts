import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cache } from '../cache/cache.ts';
import type { Input } from '../formats/format.ts';
import type { Omissions } from '../formats/transcripts/omissions.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { JobPool } from '../io/job-pool.ts';
import type { Context } from '../io/paths.ts';
import { tally } from '../model/collections.ts';
import type { Problem } from '../model/errors.ts';
import type { Feed, Pace } from './feed.ts';
import { PrivateLabels } from './private-labels.ts';
import { TranscriptCache } from './transcript-cache.ts';
import {
  TranscriptFiles,
  type Grown,
  type Others,
  type Scope,
  type TranscriptFile,
} from './transcript-files.ts';
import { Forks } from './transcript-forks.ts';
import { TranscriptOrigins } from './transcript-origins.ts';
import { indexTranscript, TranscriptReading } from './transcript-reading.ts';
import type { TranscriptPart, TranscriptReport } from './transcript-report.ts';

/** Files written this recently may belong to a running agent: they are watched, and kept ready to read on. */
const LIVE_MS = 15 * 60_000;
const MOST_LIVE_FILES = 16;
/** This much of the newest file is read before anything is drawn, which is enough for its row among the sessions. */
const FIRST_BYTES = 32 * 1024;
/** A live file's steps are taken this often as it is read. */
const PART_BYTES = 2 ** 20;
/** Of a transcript, to size the index by. */
const USUAL_STEP_BYTES = 6000;
/** By then the screen and the workers have started. */
const LONG_BYTES = 2 * 2 ** 20;
/** Between two turns of the event loop. */
const RECALL_MS = 8;

/** A worker is slow until it has warmed to the readers, so it takes this many times the bytes of a log to pay for one. */
const WORKERS_PAY_LATER = 1.5;
/** A reader holds a turn's records until it is over. */
const YOUNG_MB = 48;

export interface TranscriptFeedOptions extends Context, Scope {
  others: Others;
  inputs: readonly Input[];
  index: LogIndex;
  pool: JobPool;
  cache: Cache | undefined;
  rankOf: (path: string) => number;
  /** Told when the parsing of many transcripts is under way, and when it is over. */
  onLongReading?: (isUnderWay: boolean) => void;
}

/** Coding agents' transcripts, with their private labels. A live file is read on as it grows, and the others in jobs. */
export class TranscriptFeed implements Feed {
  readonly work = { done: 0, total: 0 };
  readonly #options: TranscriptFeedOptions;
  readonly #files: TranscriptFiles;
  readonly #labels: PrivateLabels;
  readonly #forks = new Forks();
  readonly #live = new Map<TranscriptFile, TranscriptReading>();
  readonly #origins: TranscriptOrigins;
  /** What the pass under way has still to read. Undefined between passes. */
  #waiting: Grown[] | undefined;
  #underWay: Generator<void> | undefined;
  #cache: TranscriptCache | undefined;
  #hasStarted = false;
  #isClosed = false;

  constructor(options: TranscriptFeedOptions) {
    this.#options = options;
    this.#files = new TranscriptFiles(options.inputs, options);
    this.#labels = new PrivateLabels({ ...options, reviser: this });
    this.#origins = new TranscriptOrigins({
      rankOf: options.rankOf,
      labels: this.#labels,
      reviser: this,
      wordsOf: (file, origin) => this.#cache?.wordsOf(file, origin),
    });
  }

  get labels(): PrivateLabels {
    return this.#labels;
  }

  get folders(): string[] {
    return [this.#labels.path, ...Array.from(this.#live.keys(), ({ request }) => request.path)].map(dirname);
  }

  get hasLostEntries(): boolean {
    return this.#files.isAnyReplaced || this.#forks.isOutdated;
  }

  poll(): boolean {
    if (this.hasLostEntries || !this.#labels.read()) return false;
    if (!this.#hasStarted) this.#readNewest();
    this.#hasStarted = true;
    this.#labels.attach();
    return true;
  }

  async drain(afterSlice: () => void): Promise<void> {
    const { pool } = this.#options;
    let waiting = this.#waiting ?? this.#findWork();
    const show = (): void => {
      this.#labels.attach();
      afterSlice();
    };
    if (this.#cache) this.#waiting = waiting = await this.#recallAll(waiting, show);

    void pool.prepareFor((this.work.total - this.work.done) / WORKERS_PAY_LATER, YOUNG_MB);
    for (; this.#underWay || (waiting[0] && this.#isLive(waiting[0])); this.#underWay = undefined) {
      for (const _ of (this.#underWay ??= this.#readOn(waiting.shift()!))) {
        show();
        await nextTurn();
        if (this.#isClosed) return;
      }
    }
    await this.#readInJobs(waiting, show);
    if (this.#isClosed) return;
    for (const { file, part, originals } of this.#forks.sortOut()) this.#index(file, part, originals);
    this.#labels.attach();
    this.#waiting = undefined;
    this.work.done = this.work.total;
    this.#labels.standIn(this.#files);
  }

  pendingProblems(): Problem[] {
    return [...this.#files.problems(), ...this.#labels.problems];
  }

  notes(): string[] {
    return this.#files.notes();
  }

  omissions(): Omissions {
    const omissions = this.#files.omissions();
    const { copyCount } = this.#forks;
    if (copyCount > 0) tally(omissions.merged, 'step copied into a fork', copyCount);
    return omissions;
  }

  keep(pace: Pace): Promise<void> | undefined {
    return this.#cache?.keep(this.#options.pool, pace);
  }

  close(): void {
    this.#isClosed = true;
    this.#underWay?.return(undefined);
  }

  async #readInJobs(waiting: readonly Grown[], show: () => void): Promise<void> {
    const { pool, onLongReading } = this.#options;
    const requests = waiting.map(({ file }) => file.request);
    let [at, bytes, isLong] = [0, 0, false];
    try {
      for await (const [{ part, report }] of pool.map(indexTranscript, requests)) {
        if (this.#isClosed) return;
        const { file, size } = waiting[at++]!;
        this.#live.delete(file);
        this.#receive(file, report, part);
        this.#cache?.finish(file);
        this.work.done += size;
        if (!isLong && (bytes += report.format ? size : 0) > LONG_BYTES) onLongReading?.((isLong = true));
        show();
      }
    } finally {
      if (isLong) onLongReading?.(false);
    }
  }

  #findWork(): Grown[] {
    const waiting = this.#files.grown(this.#live.keys());
    for (const { size } of waiting) this.work.total += size;
    // Ranks are given in the order of the paths, so that the files' times cannot matter.
    if (waiting.length > 0) for (const { request } of this.#files.all) this.#options.rankOf(request.path);
    return (this.#waiting = waiting);
  }

  #readNewest(): void {
    const { cache } = this.#options;
    const waiting = this.#findWork();
    if (this.#files.areListed) cache?.noteListing();
    if (cache?.isWorthwhile(this.work.total)) this.#cache = new TranscriptCache(cache, waiting);
    while (this.#origins.size === 0 && waiting[0]) {
      if (this.#recall(waiting[0])) {
        waiting.shift();
        continue;
      }
      const reading = this.#readOn(waiting.shift()!);
      while (!reading.next().done) if (this.work.done > FIRST_BYTES) return void (this.#underWay = reading);
    }
  }

  /** False if the file has to be read. */
  #recall(grown: Grown): boolean {
    const { file, size } = grown;
    const reading = this.#cache?.recall(grown);
    if (!reading) return false;
    const isLive = this.#isLive(grown) && reading.report.elsewhereTo === undefined;
    this.#receive(file, reading.report, ...reading.parts);
    this.#cache!.finish(file);
    this.work.done += size;
    if (isLive) this.#live.set(file, new TranscriptReading(file.request));
    return true;
  }

  /** Takes what the cache has, and gives the files that are left. */
  async #recallAll(waiting: readonly Grown[], show: () => void): Promise<Grown[]> {
    const left: Grown[] = [];
    let turnAt = performance.now();
    for (const grown of waiting) {
      if (!this.#isClosed && !this.#recall(grown)) left.push(grown);
      if (performance.now() - turnAt < RECALL_MS) continue;
      show();
      await nextTurn();
      turnAt = performance.now();
    }
    return left;
  }

  #isLive({ file, time }: Grown): boolean {
    if (this.#live.has(file) || this.#files.areFew) return true;
    return Date.now() - time < LIVE_MS && (this.#live.size < MOST_LIVE_FILES || file.report !== undefined);
  }

  *#readOn({ file, size }: Grown): Generator<void> {
    const reading = (file.report?.format && this.#live.get(file)) || new TranscriptReading(file.request);
    // A file that is read again from its start must not take its steps back to how they once were.
    const [known, done] = [file.report?.format ? file.report.mark!.size : 0, this.work.done];
    let due = known;
    for (const offset of reading.read('all')) {
      if (offset >= due && reading.report.format) {
        this.#receive(file, reading.report, reading.take());
        due = offset + PART_BYTES;
      }
      this.work.done = done + Math.min(offset, size - 1);
      yield;
    }
    this.#receive(file, reading.report, reading.take());
    this.#cache?.finish(file);
    this.work.done = done + size;
    this.#live.delete(file);
    if (reading.report.elsewhereTo === undefined) this.#live.set(file, reading);
    if (this.#live.size > MOST_LIVE_FILES) this.#live.delete(this.#live.keys().next().value!);
  }

  #receive(file: TranscriptFile, report: TranscriptReport, ...parts: TranscriptPart[]): void {
    // A search that goes on from where the last one stopped does not see the file's start.
    report.place ??= file.report?.place;
    file.report = report;
    file.request.searchedTo = report.elsewhereTo;
    for (const part of parts.filter(({ segment }) => segment.count > 0)) {
      this.#cache?.add(file, part);
      if (!this.#forks.holds(file, part)) this.#index(file, part);
    }
  }

  #index(file: TranscriptFile, part: TranscriptPart, originals?: Map<number, number>): void {
    const expected = this.work.total / USUAL_STEP_BYTES;
    this.#options.index.add({ ...this.#origins.admit(file, part), originals, expected });
  }
}
