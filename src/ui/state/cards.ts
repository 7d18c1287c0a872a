import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { is, type Step } from '../../model/step.ts';
import { cardOf, maskFor, type Card, type Mask } from '../../render/card.ts';
import { Handle } from './handle.ts';

/** A few screens' worth: enough to scroll back without reading again, and little enough to keep memory flat. */
const MOST_CARDS = 300;
const MOST_BYTES = 32 * 2 ** 20;

/** An entry as it was read for the screen. */
export interface Shown {
  handle: Handle;
  card: Card;
  /** With its secrets. */
  stored: Step;
}

/** The entries that were shown lately. One is dropped when it or its labels change. */
export class Cards {
  readonly #store: Store;
  readonly #shown = new Map<number, Shown>();
  #index: LogIndex;
  #bytes = 0;
  #settledCount = 0;
  #isRevealed: boolean;

  constructor(store: Store, isRevealed: boolean) {
    this.#store = store;
    this.#index = store.index;
    this.#isRevealed = isRevealed;
    store.subscribe(({ touched, retitled }) => {
      if (retitled || store.index !== this.#index) this.#clear();
      else for (const record of touched) this.#drop(record);
      this.#dropGrownSessions(touched);
    });
  }

  get isRevealed(): boolean {
    return this.#isRevealed;
  }

  get mask(): Mask {
    return maskFor(this.#isRevealed);
  }

  toggleSecrets(): void {
    this.#isRevealed = !this.#isRevealed;
    this.#clear();
  }

  /** Undefined if the entry is gone, or if the file was rewritten under it, which starts a new reading. */
  get(handle: Handle | undefined): Shown | undefined {
    const record = handle?.recordIn(this.#index);
    return record === undefined ? undefined : (this.#shown.get(record) ?? this.#read(record));
  }

  #read(record: number): Shown | undefined {
    const index = this.#index;
    const stored = index.step(record);
    if (!stored) return void setImmediate(() => this.#store.refresh());
    const shown = {
      handle: new Handle(index, record),
      card: cardOf(index, record, stored, this.mask),
      stored,
    };
    for (const oldest of this.#shown.keys()) {
      if (this.#shown.size < (this.#bytes < MOST_BYTES ? MOST_CARDS : MOST_CARDS / 3)) break;
      this.#drop(oldest);
    }
    this.#shown.set(record, shown);
    this.#bytes += index.sizeOf(record);
    return shown;
  }

  /** A session's own step stays as it is while its steps go on, but a verdict on it is then out of date. */
  #dropGrownSessions(touched: readonly number[]): void {
    const { sessions, settledCount } = this.#index;
    const from = this.#settledCount;
    this.#settledCount = settledCount;
    const isNews = (row: number): boolean => row >= from;
    for (const [record, { card }] of this.#shown) {
      if (!is(card.step, 'session') || card.labels.length === 0) continue;
      const hasGrown = settledCount > from && sessions.rowsOf(record).some(isNews);
      if (hasGrown || touched.some((row) => sessions.of(row) === record)) this.#drop(record);
    }
  }

  #clear(): void {
    this.#shown.clear();
    this.#bytes = 0;
    this.#index = this.#store.index;
  }

  #drop(record: number): void {
    if (this.#shown.delete(record)) this.#bytes -= this.#index.sizeOf(record);
  }
}
