import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import type { Order } from '../../query/order.ts';
import { quickAdvice } from '../../query/advice.ts';
import type { Selection } from '../../query/selection.ts';
import { clamp } from '../geometry.ts';
import { Handle } from './handle.ts';
import type { Direction, EntryTest } from './walk.ts';

const MOST_SPELLINGS_SHOWN = 4;

/** What can be known of a search without touching a record's number. */
type Search = Readonly<
  Pick<Selection, 'query' | 'highlight' | 'isComplete' | 'progress' | 'matchCount' | 'failure'>
>;

/** The rows that match one query, newest first or in an order, given out as handles. */
export class Matches {
  readonly #store: Store;
  readonly #selection: Selection;
  readonly #order: Order | undefined;
  #pinned: Handle | undefined;
  /** The keys of all that have been pinned. */
  readonly #visited = new Set<number>();
  #advice: { index: LogIndex; count: number; text: string | undefined } | undefined;
  #labelled: { rows: Uint32Array; inLog: number; count: number } | undefined;

  constructor(store: Store, selection: Selection, order?: Order) {
    this.#order = order;
    this.#store = store;
    this.#selection = selection;
  }

  get search(): Search {
    return this.#selection;
  }

  get length(): number {
    return this.#selection.rows.length;
  }

  get pinned(): Handle | undefined {
    return this.#pinned;
  }

  get labelledCount(): number {
    const { rows, index } = this.#selection;
    const inLog = index.labels.labelledCount;
    if (this.#labelled?.rows !== rows || this.#labelled.inLog !== inLog) {
      let count = 0;
      for (let at = 0; at < rows.length; at++) if (index.isLabelled(rows[at]!)) count++;
      this.#labelled = { rows, inLog, count };
    }
    return this.#labelled.count;
  }

  /** Where nothing matches, what would. It quotes the log, so it needs masking. */
  get advice(): string | undefined {
    const { isComplete, matchCount, failure, query, index } = this.#selection;
    if (!isComplete || matchCount > 0 || failure || index.rowCount === 0) return undefined;
    if (this.#advice?.index !== index || this.#advice.count !== index.recordCount)
      this.#advice = { index, count: index.recordCount, text: quickAdvice(query, index) };
    return this.#advice.text;
  }

  /** The spellings that the search uses in place of what was typed. */
  get spellings(): string {
    const shown = (near: readonly string[]): string =>
      near.slice(0, MOST_SPELLINGS_SHOWN).join(', ') +
      (near.length > MOST_SPELLINGS_SHOWN ? ` and ${near.length - MOST_SPELLINGS_SHOWN} more` : '');
    return Array.from(this.#selection.spellings.near, ([word, near]) => `${word} → ${shown(near)}`).join(
      '; ',
    );
  }

  at(row: number): Handle | undefined {
    const { rows, index } = this.#selection;
    const record = rows[rows.length - 1 - row];
    return record === undefined ? undefined : new Handle(index, record);
  }

  has(handle: Handle | undefined): boolean {
    return handle !== undefined && handle.is(this.at(this.rowOf(handle)));
  }

  /** The rows as they stand, the last on screen first. Another array stands here after any change. */
  get current(): Readonly<Pick<Selection, 'index' | 'rows' | 'has'>> {
    return this.#selection;
  }

  /** The entry's row, or if it has none, the row nearest to it in time. */
  rowOf(handle: Handle): number {
    const { rows, index } = this.#selection;
    const record = handle.recordIn(index);
    let place =
      record === undefined
        ? rows.findLastIndex((row) => index.timeOf(row) <= handle.ms) + 1
        : this.#selection.placeOf(record);
    const distance = (at: number): number =>
      at >= 0 && at < rows.length ? Math.abs(index.timeOf(rows[at]!) - handle.ms) : Infinity;
    const isOwnRow = record !== undefined && rows[place] === record;
    if (!isOwnRow && distance(place - 1) <= distance(place)) place--;
    return clamp(rows.length - 1 - place, 0, rows.length - 1);
  }

  /** The first row after this one, in a direction, that passes a test. */
  find(row: number, direction: Direction, test: EntryTest): Handle | undefined {
    const { rows, index } = this.#selection;
    for (let at = rows.length - 1 - row - direction; at >= 0 && at < rows.length; at -= direction) {
      if (test(index, rows[at]!)) return new Handle(index, rows[at]!);
    }
    return undefined;
  }

  /** Keeps a row in the list even if it stops matching, and lets the one before go. */
  pin(handle: Handle | undefined): void {
    this.#pinned = handle;
    if (handle) this.#visited.add(handle.key);
    this.#selection.pin(handle?.recordIn(this.#selection.index) ?? -1);
  }

  /** Brings back a row that was let go when it no longer matched, and pins it. */
  recall(handle: Handle): void {
    const record = handle.recordIn(this.#selection.index);
    if (record === undefined || !this.#visited.has(handle.key) || this.has(handle)) return;
    this.#pinned = handle;
    this.#selection.readmit(record);
  }

  /** Resolves once the whole log has been searched. */
  async completed(): Promise<void> {
    do {
      await this.#store.load();
      await this.#selection.settled();
    } while (this.#store.isLoading);
  }

  /** Hands over all the matching records, oldest first, with the one index in which they mean that. */
  async withAll<Result>(use: (index: LogIndex, records: Uint32Array) => Result): Promise<Awaited<Result>> {
    await this.completed();
    const selection = this.#selection;
    const { index, matchCount } = selection;
    const rows = this.#order ? index.timeline.all.filter((record) => selection.has(record)) : selection.rows;
    const kept = matchCount < rows.length ? this.#pinned?.recordIn(index) : undefined;
    return await use(index, kept === undefined ? rows.slice() : rows.filter((record) => record !== kept));
  }

  close(): void {
    this.#selection.close();
  }
}
