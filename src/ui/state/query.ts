import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import type { Order } from '../../query/order.ts';
import { parseQuery, type Query as ParsedQuery } from '../../query/parse.ts';
import { Selection, type SelectionOptions } from '../../query/selection.ts';
import { termFor } from '../../query/terms.ts';
import { Matches } from './matches.ts';
import { keysIn, openingUnit, type Unit } from './unit.ts';

/** Some entries or sessions that were drawn once, so that labelling never changes which they are. */
export interface Sample {
  unit: Unit;
  keys: ReadonlySet<number>;
  /** The options that draw it again. */
  recipe: string;
}

export const termsOf = (text: string): string =>
  parseQuery(text)
    .terms.map(({ source }) => source)
    .join(' ');

/** What the list is narrowed to. */
export class Query {
  /** The newest first. */
  readonly history: string[] = [];
  readonly #store: Store;
  readonly #onProgress: () => void;
  #text: string;
  #sample: Sample | undefined;
  #matches: Matches | undefined;
  #unit: Unit;
  #order: Order | undefined;

  constructor(
    store: Store,
    start: { query: string; sample?: Sample; order?: Order },
    onProgress: () => void,
  ) {
    this.#store = store;
    this.#text = start.query;
    this.#order = start.order;
    this.#sample = start.sample;
    this.#unit = start.sample?.unit ?? openingUnit(store, start.query);
    this.#onProgress = onProgress;
  }

  get text(): string {
    return this.#text;
  }

  get unit(): Unit {
    return this.#unit;
  }

  get sample(): Sample | undefined {
    return this.#sample;
  }

  /** Undefined for the newest first. */
  get order(): Order | undefined {
    return this.#order?.field === 'time' && !this.#order.isReversed ? undefined : this.#order;
  }

  /** Found when first needed, so that a burst of typing searches once. */
  get matches(): Matches {
    return (this.#matches ??= this.search(this.#text, this.#unit, this.order));
  }

  set(text: string): void {
    if (termsOf(text) !== termsOf(this.#text)) this.rerun();
    this.#text = text;
  }

  show(unit: Unit): void {
    if (unit !== this.#unit) this.rerun();
    this.#unit = unit;
  }

  sortBy(order: Order): void {
    this.#order = order;
    this.rerun();
  }

  /** Sets the query, and adds it to the history. */
  keep(text: string): void {
    this.set(text);
    if (text !== '' && text !== this.history[0]) this.history.unshift(text);
  }

  confineTo(sample: Sample): void {
    this.#sample = sample;
    this.rerun();
  }

  /** Whether the list would show an entry or a session, were there no query. */
  isInSample(index: LogIndex, record: number): boolean {
    if (!this.#sample) return true;
    const { unit, keys } = this.#sample;
    const { sessions } = index;
    const isDrawn = (one: number): boolean => one >= 0 && keys.has(index.keyOf(one));
    if (unit === 'sessions') return isDrawn(sessions.of(record));
    return isDrawn(record) || (sessions.has(record) && sessions.rowsOf(record).some(isDrawn));
  }

  rerun(): void {
    this.#matches?.close();
    this.#matches = undefined;
  }

  /** The matches of any query, within the sample. The caller closes them. */
  search(text: string, unit = this.#unit, order?: Order): Matches {
    const sample = this.#sample;
    const only =
      sample && (sample.unit === unit ? sample.keys : keysIn(unit, this.#store.index, sample.keys));
    return this.#select(parseQuery(text), { correctsTypos: true, unit, only, order });
  }

  /** Hands over the entries that match, whichever the list shows. */
  async withEntries<Result>(
    use: (index: LogIndex, records: Uint32Array) => Result,
  ): Promise<Awaited<Result>> {
    const entries = this.#unit === 'entries' ? undefined : this.search(this.#text, 'entries');
    return await (entries ?? this.matches).withAll(use).finally(() => entries?.close());
  }

  /** The steps of one session that match a query, those still to come included. The caller closes them. */
  searchSession(text: string, name: string): Matches {
    const [query, own] = [parseQuery(text), parseQuery(termFor('run', name))];
    return this.#select(
      { ...query, where: [...own.where, ...query.where], terms: [...own.terms, ...query.terms] },
      {},
    );
  }

  #select(query: ParsedQuery, options: SelectionOptions): Matches {
    const selection = new Selection(this.#store, query, { ...options, onChange: this.#onProgress });
    return new Matches(this.#store, selection, options.order);
  }
}
