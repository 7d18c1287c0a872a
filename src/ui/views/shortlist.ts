import type { LogIndex } from '../../index/log-index.ts';
import { clamp } from '../geometry.ts';
import { Handle } from '../state/handle.ts';
import type { Uses } from '../state/parts.ts';
import type { Direction, EntryTest, Walk } from '../state/walk.ts';

type Needs = Uses<'store' | 'reviewer'>;

export const isDisputed: EntryTest = (index, record) => index.verdictOf(record) === 'disputed';

const isReviewed: EntryTest = (index, record) => index.isLabelled(record) && !index.labels.isLabel(record);

/** The entries and sessions on which a label stands, as far as blind mode lets that be seen. */
export const reviewedIn = (index: LogIndex): number[] =>
  Array.from(index.labels.parents).filter((record) => isReviewed(index, record));

/**
 * The labelled entries and sessions that pass a test, newest first. While it is open rows join it at its end,
 * and leave it only when they leave the log, so its cursor stays where a key put it.
 */
export class Shortlist implements Walk {
  /** The entry that was chosen has left the log, and no key has chosen another. */
  isStandIn = false;
  readonly whyNone = 'That entry is no longer in the log';
  readonly close: () => void;
  readonly #needs: Needs;
  readonly #test: EntryTest;
  #rows = new Map<number, Handle>();
  #handles: Handle[] = [];
  #at = 0;
  #read: LogIndex | undefined;
  #eyes = '';

  constructor(needs: Needs, test: EntryTest) {
    this.#needs = needs;
    this.#test = test;
    this.close = needs.store.subscribe(({ touched }) => {
      if (needs.store.index === this.#read) this.#admit(touched);
    });
    this.sync();
  }

  get handles(): readonly Handle[] {
    return this.#handles;
  }

  get at(): number {
    return this.#at;
  }

  get selected(): Handle | undefined {
    return this.#handles[this.#at];
  }

  count(test: EntryTest): number {
    return this.#handles.filter((handle) => this.#passes(handle, test)).length;
  }

  move(by: number): void {
    this.isStandIn = false;
    this.#at = clamp(this.#at + by, 0, this.#handles.length - 1);
  }

  select({ key }: Handle): void {
    const handle = this.#rows.get(key);
    if (handle) [this.#at, this.isStandIn] = [this.#handles.indexOf(handle), false];
  }

  find(direction: Direction, test: EntryTest = () => true): Handle | undefined {
    for (let at = this.#at + direction; this.#handles[at]; at += direction)
      if (this.#passes(this.#handles[at]!, test)) return this.#handles[at];
    return undefined;
  }

  /** For another reviewer, or one who has gone blind, it starts again: that a row is here can give a verdict away. */
  sync(): void {
    const { store, reviewer } = this.#needs;
    const eyes = `${reviewer.isBlind} ${reviewer.name}`;
    if (eyes === this.#eyes && (store.index === this.#read || store.isLoading)) return;
    const { selected, isStandIn } = this;
    if (eyes !== this.#eyes) [this.#rows, this.#handles, this.#at] = [new Map(), [], 0];
    [this.#eyes, this.#read] = [eyes, store.index];
    const isGone = (handle: Handle): boolean =>
      !store.isLoading && handle.recordIn(store.index) === undefined;
    for (const { key } of this.#handles.filter(isGone)) this.#rows.delete(key);
    this.#handles = [...this.#rows.values()];
    this.#admit(reviewedIn(store.index));
    this.move(0);
    if (!selected) return;
    this.select(selected);
    this.isStandIn = isStandIn || isGone(selected);
  }

  #passes(handle: Handle, test: EntryTest): boolean {
    const { index } = this.#needs.store;
    const record = handle.recordIn(index);
    return record !== undefined && test(index, record);
  }

  #admit(records: readonly number[]): void {
    const { index } = this.#needs.store;
    const passing = records.filter((record) => isReviewed(index, record) && this.#test(index, record));
    for (const record of passing.toSorted(index.compare).toReversed()) {
      const handle = new Handle(index, record);
      if (this.#rows.has(handle.key)) continue;
      this.#rows.set(handle.key, handle);
      this.#handles.push(handle);
    }
  }
}
