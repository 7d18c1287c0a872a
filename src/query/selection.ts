import { bodiesOf } from '../index/bodies.ts';
import { resized } from '../index/columns.ts';
import type { IndexChange, LogIndex } from '../index/log-index.ts';
import { placeOf } from '../index/timeline.ts';
import type { Store } from '../ingest/store.ts';
import { comparisonFor, type Comparison, type Order } from './order.ts';
import type { Query } from './parse.ts';
import { highlightPattern, type Spellings } from './patterns.ts';
import { planQuery, type Plan } from './plan.ts';
import { searchBodies, type SearchInput } from './search.ts';
import { nearSpellings } from './spelling.ts';
import { isTextTerm, type Term, type Value } from './terms.ts';

export interface SelectionOptions {
  /** Reads a plain word that occurs nowhere as `~word`. */
  correctsTypos?: boolean;
  /** Labels that show on their parents count as rows too. */
  withLabels?: boolean;
  /** Leaves out every entry whose key is not among these. */
  only?: ReadonlySet<number>;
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
  readonly query: Query;
  readonly spellings: Spellings = { near: new Map(), corrected: new Set() };
  /** Matching records, in the order of `compare`. Copy it to keep it past the next change. */
  rows = new Uint32Array(0);
  highlight: RegExp | undefined;
  compare!: Comparison;
  /** The index that `rows` refers to. */
  index: LogIndex;
  failure: unknown;

  readonly #store: Store;
  readonly #options: SelectionOptions;
  readonly #unsubscribe: () => void;
  #plan!: Plan;
  #matches = new Uint8Array(0);
  #buffer = new Uint32Array(0);
  /** Records from here on have not been looked at. */
  #next = 0;
  /** Older records waiting for a search. */
  #waiting: number[] = [];
  /** Records that changed while a search of them may have been under way. */
  readonly #overtaken = new Set<number>();
  #isDirty = true;
  #areSpellingsSettled = false;
  #working: Promise<void> | undefined;
  #epoch = 0;
  #publishedAt = 0;
  #pinned = -1;
  /** The pinned record has stopped matching. */
  #isPinnedOut = false;

  constructor(store: Store, query: Query, options: SelectionOptions = {}) {
    this.#store = store;
    this.#options = options;
    this.query = query;
    this.index = store.index;
    this.#restart();
    this.#advance([]);
    this.#unsubscribe = store.subscribe((change) => this.#update(change));
  }

  get isComplete(): boolean {
    return !this.#working && !this.#store.isLoading;
  }

  /** How far a search has got, from 0 to 1. */
  get progress(): number {
    return this.#next / Math.max(1, this.index.settledCount);
  }

  has(record: number): boolean {
    return this.#matches[record] === 1;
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
    const [released, wasOut] = [this.#pinned, this.#isPinnedOut];
    [this.#pinned, this.#isPinnedOut] = [record, false];
    if (!wasOut) return;
    this.#set(released, false);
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
    this.#areSpellingsSettled = true;
    this.#unsubscribe();
  }

  #restart(): void {
    const { index, query, spellings } = this;
    const { only, withLabels, order } = this.#options;
    const plan = planQuery(
      query,
      index,
      spellings,
      withLabels ? (record) => !index.isRepeat(record) : undefined,
    );
    this.#plan = only
      ? { ...plan, filter: (record) => only.has(index.keyOf(record)) && plan.filter(record) }
      : plan;
    this.compare = order ? comparisonFor(index, order) : index.compare;
    this.highlight = highlightPattern(query.terms, spellings);
    this.#matches = new Uint8Array(index.recordCount);
    this.#next = 0;
    this.#waiting = [];
    [this.#pinned, this.#isPinnedOut] = [-1, false];
    this.#isDirty = true;
    this.#epoch++;
  }

  #update({ touched, reordered, retitled }: IndexChange): void {
    if (this.index !== this.#store.index || (retitled && this.#plan.search)) {
      [this.index, this.failure] = [this.#store.index, undefined];
      this.#restart();
    }
    this.#isDirty ||= reordered || (touched.length > 0 && this.#options.order !== undefined);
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

    if (candidates.reduce((bytes, record) => bytes + index.sizeOf(record), 0) > IMMEDIATE_BYTES) {
      this.#waiting = this.#waiting.concat(candidates);
    } else {
      this.#searchNow(candidates);
    }
    this.#publish();
    if (this.#hasRecordsLeft() || this.#wordsToSpell().length > 0) this.#working ??= this.#work();
  }

  #searchNow(candidates: readonly number[]): void {
    try {
      for (const input of this.#inputsFor(candidates)) this.#take(searchBodies.run(input), input, undefined);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** A body that cannot be read means that its file has changed, which the next reading mends. */
  #fail(error: unknown): void {
    if (this.index !== this.#store.index || this.#next === Infinity) return;
    this.failure = error;
    this.index.isStale = true;
  }

  #set(record: number, isMatch: boolean): void {
    if (record === this.#pinned) {
      this.#isPinnedOut = !isMatch;
      return;
    }
    this.#isDirty ||= this.#matches[record] !== Number(isMatch);
    this.#matches[record] = Number(isMatch);
  }

  #take(matches: Uint8Array, { bodies }: SearchInput, outdated: ReadonlySet<number> | undefined): void {
    for (let at = 0; at < matches.length; at++) {
      const record = bodies.records[at]!;
      if (!outdated?.size || !outdated.has(record)) this.#set(record, matches[at] === 1);
    }
  }

  *#inputsFor(records: readonly number[]): Generator<SearchInput> {
    for (const bodies of bodiesOf(this.index, records)) {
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
    for await (const [matches, input] of this.#store.pool.map(searchBodies, this.#remainingInputs())) {
      if (epoch !== this.#epoch) return;
      this.#take(matches, input, this.#overtaken);
      const wait = this.rows.length === 0 && this.#isDirty ? 0 : PUBLISH_MS;
      if (performance.now() - this.#publishedAt < wait) continue;
      this.#publish();
      this.#options.onChange?.();
    }
    this.#publish();
  }

  /** A word may occur in what is still to be loaded, and a query with matches has no typo, except among alternatives. */
  #wordsToSpell(): Value[] {
    if (this.#areSpellingsSettled || this.#store.isLoading) return [];
    const mayBeTypo = ({ isNegated, values }: Term, { isQuoted }: Value): boolean =>
      Boolean(this.#options.correctsTypos) &&
      !isNegated &&
      !isQuoted &&
      (this.rows.length === 0 || values.length > 1);
    const terms = this.query.terms.filter((term) => isTextTerm(term) && term.field !== 'id');
    const words = terms.flatMap((term) =>
      term.values.filter((value) => value.isFuzzy || mayBeTypo(term, value)),
    );
    this.#areSpellingsSettled = words.length === 0;
    return words;
  }

  async #spell(words: readonly Value[]): Promise<void> {
    const epoch = this.#epoch;
    const isCancelled = (): boolean => epoch !== this.#epoch;
    let hasNews = false;
    for (const { text, isFuzzy } of words) {
      const near = await nearSpellings(this.#store, text, { onlyIfAbsent: !isFuzzy, isCancelled });
      if (isCancelled()) return;
      if (!near?.length) continue;
      this.spellings.near.set(text, near);
      if (!isFuzzy) this.spellings.corrected.add(text);
      hasNews = true;
    }
    this.#areSpellingsSettled = true;
    if (hasNews) this.#restart();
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
    const all = this.index.timeline.all;
    if (this.#buffer.length <= all.length) this.#buffer = new Uint32Array(Math.ceil(all.length * 1.5) + 1);
    const [buffer, matches] = [this.#buffer, this.#matches];
    let count = 0;
    for (let at = 0; at < all.length; at++) {
      buffer[count] = all[at]!;
      count += matches[all[at]!]!;
    }
    this.rows = buffer.subarray(0, count);
    if (this.#options.order) this.rows.sort(this.compare);
  }
}
