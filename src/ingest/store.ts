import { resolve } from 'node:path';
import { Cache } from '../cache/cache.ts';
import { untilQuiet } from '../io/quiet.ts';
import { AuditError, fileError, type Problem } from '../model/errors.ts';
import { sumOfOmissions, type Omissions } from '../formats/transcripts/omissions.ts';
import { keepFeeds, recallLabels } from './upkeep.ts';
import type { Feed, Pace } from './feed.ts';
import { JobPool } from '../io/job-pool.ts';
import { DEFAULT_TUNING, type Tuning } from './line-feed.ts';
import { LogIndex, type IndexChange } from '../index/log-index.ts';
import { openFeeds, type FeedPlan } from './open-feeds.ts';
import { resolveTargets, type TargetOptions, type Targets } from './targets.ts';
import { unrecognisedNotes } from './unrecognised.ts';
import { Watcher } from '../io/watcher.ts';

export interface StoreOptions extends TargetOptions, Pick<FeedPlan, 'onLongReading'> {
  /** Where labels are written, in place of each source's own home for them. */
  labelsFile?: string;
  /** Reads a pipe as it comes, instead of waiting for its end. */
  live?: boolean;
  /** Reads every source, and keeps nothing of it on disk. */
  withoutCache?: boolean;
  tuning?: Partial<Tuning>;
}

/** How often a load shows what it has so far: often at first, and then less, since each time costs some 10 ms. */
const SETTLE_MS = { least: 50, most: 200 };
/** The frame that shows a load's end comes before any writing. */
const IDLE_MS = 50;

/** The one read service behind the screen, the commands and the library. */
export class Store {
  /** Replaced whole when a file is, since every offset in it is then stale. */
  index = new LogIndex();
  readonly pool = new JobPool();
  readonly options: StoreOptions;
  readonly targets: Targets;
  /** Logs that do not exist, for now. */
  missing: string[] = [];
  /** Files whose records are of no known format, and are shown as they are. */
  unrecognised: string[] = [];
  isLoading = true;
  /** Why the last reading stopped short. */
  failure: Error | undefined;

  #feeds: Feed[] = [];
  #cache: Cache | undefined;
  readonly #listeners = new Set<(change: IndexChange) => void>();
  #watcher: Watcher | undefined;
  #draining: Promise<void> | undefined;
  #reopening: Promise<void> | undefined;
  #hasWorkWaiting = false;
  #readablePipes = 0;
  #followers = 0;
  #settledAt = 0;
  #problemsSeen = 0;
  #hasHadEntries = false;
  #isClosed = false;

  /** Resolves once the newest entries are indexed. `load` or `follow` then brings the rest. */
  static async open(given: StoreOptions): Promise<Store> {
    const options = given.allProjects ? { ...given, transcripts: true } : given;
    const store = new Store(options, await resolveTargets(options));
    try {
      if (!options.live) await Promise.all(store.targets.list.map(({ pipe }) => pipe?.ended));
      await store.#openFeeds();
      const named = store.targets.workspace ? undefined : store.missing[0];
      if (named && !options.allowMissing) throw fileError('read', named, { code: 'ENOENT' });
    } catch (error) {
      store.close();
      throw error;
    }
    return store;
  }

  private constructor(options: StoreOptions, targets: Targets) {
    this.options = options;
    this.targets = targets;
    if (!options.withoutCache) this.#cache = new Cache(options.env, this.#tuning);
  }

  get labelsFile(): string | undefined {
    return this.options.labelsFile && resolve(this.options.cwd, this.options.labelsFile);
  }

  get progress(): number {
    const total = this.#feeds.reduce((sum, { work }) => sum + work.total, 0);
    return total === 0 ? 0 : this.#feeds.reduce((sum, { work }) => sum + work.done, 0) / total;
  }

  get hasOpenPipe(): boolean {
    return this.targets.list.some(({ pipe }) => pipe && !pipe.hasEnded);
  }

  get problemCount(): number {
    return this.#feeds.reduce((sum, feed) => sum + feed.pendingProblems().length, this.index.problems.count);
  }

  problems(): Problem[] {
    const pending = this.#feeds.flatMap((feed) => feed.pendingProblems().map((problem) => ({ ...problem })));
    return [...this.index.problems.list(), ...pending];
  }

  notes(): string[] {
    return [
      ...unrecognisedNotes(this.unrecognised),
      ...this.#feeds.flatMap((feed) => feed.notes?.() ?? []),
      ...this.pool.notes,
      ...(this.targets.notes ?? []),
    ];
  }

  /** The records that are in no step of their own. */
  omissions(): Omissions {
    return sumOfOmissions(this.#feeds.flatMap((feed) => feed.omissions?.() ?? []));
  }

  subscribe(listener: (change: IndexChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves when everything that is in the inputs now has been indexed. */
  async load(): Promise<void> {
    if (this.#isClosed) throw new AuditError('the log is closed');
    this.refresh();
    // The pass under way may have begun too early, but waiting for more would never end on a busy log.
    for (let passes = 0; this.#reopening || (this.#draining && (passes < 2 || this.isLoading));) {
      passes = this.#reopening ? 0 : passes + 1;
      await (this.#reopening ?? this.#draining);
    }
    if (this.failure) throw this.failure;
  }

  /** Loads, and keeps up with the inputs until the returned function is called. */
  follow(): () => void {
    const watcher = (this.#watcher ??= new Watcher(() => this.refresh()));
    this.#followers++;
    for (const { pipe } of this.targets.list) if (pipe) pipe.onData = watcher.nudge;
    this.refresh();
    return () => {
      if (--this.#followers > 0) return;
      watcher.close();
      this.#watcher = undefined;
    };
  }

  /** Indexes a few appended lines at once, and starts on anything more. False while a replaced input is reopened. */
  refresh(): boolean {
    if (this.#isClosed || this.#reopening) return false;
    const before = this.index.recordCount;
    try {
      const isCurrent = !this.index.isStale && this.#readablePipes === this.#countReadablePipes();
      if (!isCurrent || !this.#feeds.every((feed) => feed.poll())) {
        this.#reopening = this.#reopen();
        return false;
      }
    } catch (error) {
      this.#fail(error);
      return true;
    }
    if (this.index.recordCount > before) this.settle();
    this.#watcher?.watch(this.#feeds.flatMap((feed) => feed.folders));
    this.#hasWorkWaiting = true;
    this.#draining ??= this.#drain();
    return true;
  }

  /** Orders and links what has arrived, and tells the listeners. */
  settle(): void {
    const isComplete = !this.isLoading && this.#feeds.every(({ work }) => work.done >= work.total);
    const change = this.index.settle(isComplete);
    for (const listener of this.#listeners) listener(change);
    this.#settledAt = performance.now();
  }

  /** Writes to the cache what was read. Call it when nobody waits for anything else. */
  async keep(pace: Pace = 'soon'): Promise<void> {
    if (this.#cache && !this.isLoading && !this.failure && !this.#isClosed)
      await keepFeeds(this.#feeds, this.#cache, pace);
  }

  close(): void {
    if (this.#isClosed) return;
    void this.keep();
    this.#isClosed = true;
    this.#watcher?.close();
    this.pool.close();
    for (const feed of this.#feeds) feed.close();
    for (const { pipe } of this.targets.list) pipe?.close();
  }

  get #tuning(): Tuning {
    return { ...DEFAULT_TUNING, ...this.options.tuning };
  }

  #countReadablePipes(): number {
    return this.targets.list.filter(({ pipe }) => pipe?.isReadable).length;
  }

  async #openFeeds(): Promise<void> {
    const { cwd, env, transcripts = false, allProjects = false, onLongReading } = this.options;
    const index = new LogIndex();
    const feeds: Feed[] = [];
    const plan = {
      cwd,
      env,
      transcripts,
      allProjects,
      onLongReading,
      tuning: this.#tuning,
      index,
      pool: this.pool,
      cache: this.#cache,
      targets: this.targets.list,
      labelsFile: this.labelsFile,
    };
    this.#readablePipes = this.#countReadablePipes();
    try {
      ({ missing: this.missing, unrecognised: this.unrecognised } = await openFeeds(plan, feeds));
      if (this.#isClosed) throw new AuditError('the log is closed');
      for (const feed of feeds) index.isStale ||= !feed.poll();
    } catch (error) {
      for (const feed of feeds) feed.close();
      throw error;
    }
    for (const feed of this.#feeds) feed.close();
    this.#feeds = feeds;
    this.index = index;
    this.isLoading = true;
    this.failure = undefined;
    this.settle();
  }

  async #reopen(): Promise<void> {
    this.index.isStale = true;
    this.isLoading = true;
    if (this.index.hasLostText) this.#cache = undefined;
    this.#hasHadEntries ||= this.index.recordCount > 0;
    const files = this.index.origins.flatMap(({ path, isVerbatim }) => (isVerbatim ? path : []));
    const logs = this.targets.list.flatMap(({ path, pipe }) =>
      !pipe && this.missing.includes(path) ? path : [],
    );
    if (this.#hasHadEntries) await untilQuiet([...files, ...logs], this.#tuning.quietMs);
    const isOpen = await this.#openFeeds().then(
      () => true,
      (error: unknown) => this.#fail(error),
    );
    await this.#draining;
    this.#reopening = undefined;
    if (isOpen) this.refresh();
  }

  async #drain(): Promise<void> {
    const { index } = this;
    let interval = SETTLE_MS.least;
    const afterSlice = (): void => {
      const isLate = performance.now() - this.#settledAt > interval;
      const isDue = isLate || index.rowCount === 0 || index.settledCount === 0;
      if (this.#listeners.size === 0 || index !== this.index || !index.hasNews || !isDue) return;
      if (isLate) interval = Math.min(interval * 2, SETTLE_MS.most);
      this.settle();
    };
    this.#hasWorkWaiting = false;
    const results = await Promise.allSettled(this.#feeds.map((feed) => feed.drain(afterSlice)));
    const failure: unknown =
      results.find((result) => result.status === 'rejected')?.reason ??
      this.targets.list.find(({ pipe }) => pipe?.failure)?.pipe?.failure;
    this.#draining = undefined;
    if (index !== this.index || this.#isClosed || this.#reopening) return;
    if (failure !== undefined) return this.#fail(failure);
    // A source may find out only as it reads that something is gone from it.
    if (this.#feeds.some((feed) => feed.hasLostEntries)) return void this.refresh();
    const isNews =
      this.isLoading ||
      this.failure !== undefined ||
      index.hasNews ||
      this.#problemsSeen !== this.problemCount;
    const wasLoading = this.isLoading;
    this.isLoading = false;
    this.failure = undefined;
    this.#problemsSeen = this.problemCount;
    if (isNews) this.settle();
    if (wasLoading) this.#afterLoad();
    if (this.#hasWorkWaiting) this.#draining ??= this.#drain();
  }

  #afterLoad(): void {
    const bytes = this.#feeds.reduce((sum, { work }) => sum + work.total, 0);
    if (this.#followers === 0) return this.pool.expect(bytes);
    void this.pool.prepareFor(bytes);
    const { index } = this;
    const isCurrent = (): boolean => !this.#isClosed && index === this.index;
    setTimeout(
      () => void Promise.allSettled([this.keep('aside'), recallLabels(index, isCurrent)]),
      IDLE_MS,
    ).unref();
  }

  #fail(error: unknown): undefined {
    if (this.#isClosed) return;
    this.failure = error instanceof Error ? error : new Error(String(error));
    this.isLoading = false;
    this.settle();
  }
}
