import type { LogIndex } from '../index/log-index.ts';
import { sortingFor, type Comparison, type Order, type Sorting } from './order.ts';

export type SessionTest = (session: number, hasMatch: boolean) => boolean;

/** Turns the records that match into the rows of a list: themselves or their sessions, in an order. */
export class Arrangement {
  rows: Uint32Array = new Uint32Array(0);
  readonly compare: Comparison;
  readonly #index: LogIndex;
  readonly #sorting: Sorting;
  readonly #isSorted: boolean;
  readonly #takesSession: SessionTest | undefined;
  #sessions = new Set<number>();
  #buffer = new Uint32Array(0);

  /** With `takesSession`, the rows are the sessions that pass it. */
  constructor(index: LogIndex, order: Order = { field: 'time' }, takesSession?: SessionTest) {
    this.#index = index;
    this.#sorting = sortingFor(index, order);
    this.compare = this.#sorting.compare;
    this.#isSorted = order.field !== 'time';
    this.#takesSession = takesSession;
  }

  /** Whether the rows may be wrong now that some records have changed, even if the same ones match. */
  isUpsetBy(touched: readonly number[]): boolean {
    if (this.#takesSession) return true;
    if (!this.#isSorted || touched.length === 0) return false;
    const { rows, compare } = this;
    const isMisplaced = (at: number): boolean =>
      at >= 0 &&
      ((at > 0 && compare(rows[at - 1]!, rows[at]!) > 0) ||
        (at + 1 < rows.length && compare(rows[at]!, rows[at + 1]!) > 0));
    return touched.length > 16 || touched.some((record) => isMisplaced(rows.indexOf(record)));
  }

  isMatch(record: number, matches: Uint8Array): boolean {
    return this.#takesSession ? this.#sessions.has(record) : matches[record] === 1;
  }

  /** `pinned` is among the rows whether or not it matches. */
  arrange(matches: Uint8Array, pinned: number): void {
    this.rows = this.#sorting.sorted(
      this.#takesSession ? this.#sessionsWith(matches, pinned) : this.#matching(matches, pinned),
    );
  }

  #sessionsWith(matches: Uint8Array, pinned: number): Uint32Array {
    const { sessions } = this.#index;
    const all = sessions.all;
    const hasMatch = (session: number): boolean =>
      matches[session] === 1 || sessions.rowsOf(session).some((row) => matches[row]);
    this.#sessions = new Set(all.filter((session) => this.#takesSession!(session, hasMatch(session))));
    return Uint32Array.from(all.filter((session) => session === pinned || this.#sessions.has(session)));
  }

  #matching(matches: Uint8Array, pinned: number): Uint32Array {
    const all = this.#index.timeline.all;
    if (this.#buffer.length <= all.length) this.#buffer = new Uint32Array(Math.ceil(all.length * 1.5) + 1);
    const buffer = this.#buffer;
    let count = 0;
    for (let at = 0; at < all.length; at++) {
      const record = (buffer[count] = all[at]!);
      count += record === pinned ? 1 : matches[record]!;
    }
    return buffer.subarray(0, count);
  }
}
