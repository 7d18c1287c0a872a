import { cardOf, maskFor, type Card, type Mask } from '../render/card.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Store } from '../ingest/store.ts';
import type { Line } from '../text/line.ts';

/** A few screens' worth: enough to scroll back without reading again, and little enough to keep memory flat. */
const MOST_CARDS = 300;
const MOST_BYTES = 32 * 2 ** 20;

/** The entries that were drawn lately. A card is dropped when its entry or its labels change. */
export class Cards {
  readonly #store: Store;
  readonly #cards = new Map<number, Card>();
  #index: LogIndex;
  #bytes = 0;
  #isRevealed = false;

  constructor(store: Store) {
    this.#store = store;
    this.#index = store.index;
    store.subscribe(({ touched, retitled }) => {
      if (retitled || store.index !== this.#index) this.clear();
      else for (const record of touched) this.#drop(record);
    });
  }

  get isRevealed(): boolean {
    return this.#isRevealed;
  }

  set isRevealed(isRevealed: boolean) {
    this.#isRevealed = isRevealed;
    this.clear();
  }

  get mask(): Mask {
    return maskFor(this.#isRevealed);
  }

  /** Undefined if the file was rewritten under the record, which starts a new reading of it. */
  get(record: number): Card | undefined {
    const known = this.#cards.get(record);
    if (known) return known;
    const index = this.#index;
    const entry = index.entry(record);
    if (!entry) return void setImmediate(() => this.#store.refresh());
    const card = cardOf(index, record, entry, this.mask);
    for (const oldest of this.#cards.keys()) {
      if (this.#cards.size < MOST_CARDS && (this.#bytes < MOST_BYTES || this.#cards.size < MOST_CARDS / 3))
        break;
      this.#drop(oldest);
    }
    this.#cards.set(record, card);
    this.#bytes += index.records.length[record]!;
    return card;
  }

  clear(): void {
    this.#cards.clear();
    this.#bytes = 0;
    this.#index = this.#store.index;
  }

  #drop(record: number): void {
    if (this.#cards.delete(record)) this.#bytes -= this.#index.records.length[record]!;
  }
}

/** Remembers what was drawn for a card, for as long as the card lives and `signature` stays the same. */
export function drawingCache<Drawing = Line>(): (
  card: Card,
  signature: string,
  draw: () => Drawing,
) => Drawing {
  const drawings = new WeakMap<Card, [string, Drawing]>();
  return (card, signature, draw) => {
    if (drawings.get(card)?.[0] !== signature) drawings.set(card, [signature, draw()]);
    return drawings.get(card)![1];
  };
}
