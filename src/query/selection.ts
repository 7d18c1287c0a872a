import { bodiesOf } from '../index/bodies.ts';
import { resized } from '../index/columns.ts';
import type { IndexChange, LogIndex } from '../index/log-index.ts';
import { placeOf } from '../index/timeline.ts';
import type { Store } from '../ingest/store.ts';
import { AuditError } from '../model/errors.ts';
import { addedByCommits } from './added-by-commits.ts';
import { Arrangement } from './arrangement.ts';
import { isRunaway } from './expression.ts';
import type { Comparison, Order } from './order.ts';
import type { Query } from './parse.ts';
import { highlightPattern, type Spellings } from './patterns.ts';
import { planQuery, type Plan, type Scope } from './plan.ts';
import { withSavedQueries } from './saved.ts';
import { MOST_FOUND, searchBodies, searchWarily, type SearchInput, type SearchResult } from './search.ts';
import { sift } from './sift.ts';
import { Speller } from './speller.ts';
import type { Value } from './terms.ts';

export interface SelectionOptions extends Scope {
  /** Reads a plain word that occurs nowhere as `~word`. */
  correctsTypos?: boolean;
  /** In place of the order of time. */
  order?: Order;
  onChange?: () => void;
}

/** Up to this much text is searched at once, so that a small log never shows a search in progress. */
const IMMEDIATE_BYTES = 2 ** 20;
/** Records are filtered this many at a time on their way to a search. */
const FILTER_STEP = 16_384;
const PUBLISH_MS = 80;

/** The rows that match a query, kept up to date as the log grows and labels arrive. */
export class Selection {
  /** With saved queries written out. */
  query: Query;
  highlight: RegExp | undefined;
  /** The index that `rows` refers to. */
  index: LogIndex;
  failure: unknown;

  readonly #store: Store;
  readonly #options: SelectionOptions;
  readonly #unsubscribe: () => void;
  readonly #speller: Speller;
  #plan!: Plan;
  #matches = new Uint8Array(0);
  #arrangement!: Arrangement;
  /** What regular expressions have matched. */
  readonly #found = new Set<string>();
  /** Records from here on have not been looked at. */
  #next = 0;
  /** Older records waiting for a search. */
  #waiting: number[] = [];
  /** Records that changed while a search of them may have been under way. */
  readonly #overtaken = new Set<number>();
  #isDirty = true;
  #working: Promise<void> | undefined;
  #epoch = 0;
  #publishedAt = 0;
  #pinned = -1;

  constructor(store: Store, query: Query, options: SelectionOptions = {}) {
    this.#store = store;
    this.#options = options;
    this.query = query;
    this.index = store.index;
    this.#speller = new Speller(store, Boolean(options.correctsTypos));
    this.#restart();
    this.#advance([]);
    this.#unsubscribe = store.subscribe((change) => this.#update(change));
  }

  /** In the order of `compare`. Copy it to keep it past the next change. */
  get rows(): Uint32Array {
    return this.#arrangement.rows;
  }

  get compare(): Comparison {
    return this.#arrangement.compare;
  }

  get spellings(): Spellings {
    return this.#speller.spellings;
  }

  get isComplete(): boolean {
    return !this.#working && !this.#store.isLoading;
  }

  /** How far a search has got, from 0 to 1. */
  get progress(): number {
    return this.#next / Math.max(1, this.index.settledCount);
  }

  has(record: number): boolean {
    return record >= 0 && (record === this.#pinned || this.#arrangement.isMatch(record, this.#matches));
  }

  /** The first place among the rows whose record does not come before this one. */
  placeOf(record: number): number {
    return placeOf(this.rows, record, this.compare);
  }

  /** How many rows match, which a pinned row may no longer do. */
  get matchCount(): number {
    return this.rows.length - Number(this.#isPinnedOut);
  }

  /** Keeps one matching record among the rows even if it stops matching, until another is pinned. */
  pin(record: number): void {
    if (record === this.#pinned) return;
    const wasOut = this.#isPinnedOut;
    this.#pinned = this.has(record) ? record : -1;
    if (!wasOut) return;
    this.#isDirty = true;
    this.#publish();
  }

  /** Pins a record that does not match. */
  readmit(record: number): void {
    [this.#pinned, this.#isDirty] = [record, true];
    this.#publish();
  }

  /** Resolves once every record indexed so far has been looked at. */
  async settled(): Promise<void> {
    while (this.#working) await this.#working;
    if (this.failure) throw this.failure;
  }

  close(): void {
    this.#epoch++;
    this.#next = Infinity;
    this.#waiting = [];
    this.#speller.stop();
    this.#unsubscribe();
  }

  get #isPinnedOut(): boolean {
    return this.#pinned >= 0 && !this.#arrangement.isMatch(this.#pinned, this.#matches);
  }

  #planned(): Plan {
    try {
      if (this.failure === undefined) {
        this.query = withSavedQueries(this.query, this.#store.options.env);
        const grounds = { index: this.index, added: addedByCommits(this.query, this.#store) };
        return planQuery(this.query, grounds, this.spellings, this.#options);
      }
    } catch (error) {
      if (!(error instanceof AuditError)) throw error;
      this.failure = error;
    }
    this.#speller.stop();
    return { filter: () => false };
  }

  #restart(): void {
    const { index } = this;
    this.#plan = this.#planned();
    this.#arrangement = new Arrangement(index, this.#options.order, this.#plan.takesSession);
    this.highlight = highlightPattern(this.query.terms, this.spellings, this.#found);
    this.#matches = new Uint8Array(index.recordCount);
    this.#next = 0;
    this.#waiting = [];
    this.#pinned = -1;
    this.#isDirty = true;
    this.#epoch++;
  }

  #update({ touched, reordered, retitled }: IndexChange): void {
    if (this.index !== this.#store.index || (retitled && this.#plan.search)) {
      [this.index, this.failure] = [this.#store.index, undefined];
      this.#restart();
    }
    this.#isDirty ||= reordered || this.#arrangement.isUpsetBy(touched);
    this.#advance(touched.filter((record) => record < this.#next));
  }

  /** Settles at once all that is quick to settle, and leaves the rest to `#work`. */
  #advance(touched: readonly number[]): void {
    const { index } = this;
    const { settledCount } = index;
    if (this.#matches.length < settledCount)
      this.#matches = resized(this.#matches, Math.ceil(settledCount * 1.5));
    const { filter, search } = this.#plan;
    const hasText = search !== undefined;
    const candidates: number[] = [];
    const consider = (record: number): void => {
      const passes = filter(record);
      if (passes && hasText) candidates.push(record);
      else this.#set(record, passes);
    };
    for (const record of touched) {
      if (this.#working) this.#overtaken.add(record);
      consider(record);
    }
    if (!hasText || settledCount - this.#next <= FILTER_STEP)
      for (; this.#next < settledCount; this.#next++) consider(this.#next);

    if (
      search?.mayStall ||
      candidates.reduce((bytes, record) => bytes + index.sizeOf(record), 0) > IMMEDIATE_BYTES
    ) {
      this.#waiting = this.#waiting.concat(candidates);
    } else {
      this.#searchNow(candidates);
    }
    this.#publish();
    if (this.#hasRecordsLeft() || this.#wordsToSpell().length > 0) this.#working ??= this.#work();
  }

  #searchNow(candidates: readonly number[]): void {
    try {
      for (const input of this.#inputsFor(candidates)) this.#take(searchBodies.run(input), input);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Unless an expression ran away, it means that its file has changed, which the next reading mends. */
  #fail(error: unknown): void {
    if (this.index !== this.#store.index || this.#next === Infinity) return;
    this.failure = isRunaway(error) ? new AuditError(error.message) : error;
    if (!isRunaway(error)) this.index.isStale = true;
    // Half an answer must not pass for the whole.
    else this.#restart();
  }

  #set(record: number, isMatch: boolean): void {
    const isPinnedEntry = record === this.#pinned && !this.#plan.takesSession;
    this.#isDirty ||= !isPinnedEntry && this.#matches[record] !== Number(isMatch);
    this.#matches[record] = Number(isMatch);
  }

  #take({ matches, found }: SearchResult, { bodies }: SearchInput, outdated?: ReadonlySet<number>): void {
    const known = this.#found.size;
    for (const text of found) if (this.#found.size < MOST_FOUND) this.#found.add(text);
    if (this.#found.size > known)
      this.highlight = highlightPattern(this.query.terms, this.spellings, this.#found);
    for (let at = 0; at < matches.length; at++) {
      const record = bodies.records[at]!;
      if (!outdated?.size || !outdated.has(record)) this.#set(record, matches[at] === 1);
    }
  }

  *#inputsFor(records: readonly number[]): Generator<SearchInput> {
    if (records.length === 0) return;
    const hopeful = sift(this.index, this.#plan.search!, records, (record) => this.#set(record, false));
    for (const bodies of bodiesOf(this.index, hopeful)) {
      const { grant, ...plan } = this.#plan.search!;
      yield { bodies, plan, granted: grant(bodies.records) };
    }
  }

  #hasRecordsLeft(): boolean {
    return this.#waiting.length > 0 || this.#next < this.index.settledCount;
  }

  /** Files load from their end, so the order of arrival searches the newest entries first. */
  *#remainingInputs(): Generator<SearchInput> {
    yield* this.#inputsFor(this.#waiting.splice(0).filter(this.#plan.filter));
    for (const epoch = this.#epoch; this.#next < this.index.settledCount && epoch === this.#epoch;) {
      const candidates: number[] = [];
      const end = Math.min(this.index.settledCount, this.#next + FILTER_STEP);
      for (; this.#next < end; this.#next++) if (this.#plan.filter(this.#next)) candidates.push(this.#next);
      yield* this.#inputsFor(candidates);
    }
  }

  async #search(): Promise<void> {
    const epoch = this.#epoch;
    this.#overtaken.clear();
    const job = this.#plan.search?.mayStall ? searchWarily : searchBodies;
    for await (const [result, input] of this.#store.pool.map(job, this.#remainingInputs())) {
      if (epoch !== this.#epoch) return;
      this.#take(result, input, this.#overtaken);
      const wait = this.rows.length === 0 && this.#isDirty ? 0 : PUBLISH_MS;
      if (performance.now() - this.#publishedAt < wait) continue;
      this.#publish();
      this.#options.onChange?.();
    }
    this.#publish();
  }

  #wordsToSpell(): Value[] {
    return this.#speller.wordsToSpell(this.query, this.rows.length > 0);
  }

  async #spell(words: readonly Value[]): Promise<void> {
    const epoch = this.#epoch;
    if (await this.#speller.spell(words, () => epoch !== this.#epoch)) this.#restart();
  }

  async #work(): Promise<void> {
    try {
      // Lets the caller store this promise before the work can end.
      await undefined;
      for (;;) {
        const words = this.#wordsToSpell();
        const needsNoMatches = words.every(({ isFuzzy }) => isFuzzy);
        if (words.length > 0 && (needsNoMatches || !this.#hasRecordsLeft())) await this.#spell(words);
        else if (this.#hasRecordsLeft()) await this.#search();
        else break;
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#working = undefined;
    this.#publish();
    this.#options.onChange?.();
  }

  #publish(): void {
    this.#publishedAt = performance.now();
    if (!this.#isDirty) return;
    this.#isDirty = false;
    this.#arrangement.arrange(this.#matches, this.#pinned);
  }
}
