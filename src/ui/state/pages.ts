import type { Store } from '../../ingest/store.ts';
import { entryOf } from '../../model/beads-shape.ts';
import { storedForm } from '../../model/entry.ts';
import type { Card } from '../../render/card.ts';
import { detailBlocks } from '../../render/detail.ts';
import { content, type Block } from '../../render/document.ts';
import { layOut, type Page } from '../../render/layout.ts';
import { span, type Line } from '../../text/line.ts';
import { LazyLines } from '../../text/wrap.ts';
import type { Cards } from './cards.ts';
import type { Handle } from './handle.ts';

/** Going to the end lays out every line before it, which for a text of many megabytes would take a minute. */
const MOST_LINES = 30_000;

function* capped(lines: Iterable<Line>): Generator<Line> {
  let left = MOST_LINES;
  for (const line of lines) {
    if (left-- === 0) return yield [span('… o opens the rest in a pager', 'warn')];
    yield line;
  }
}

/** Entries in full. The last layout is kept, so that scrolling through it lays out each line once. */
export class Pages {
  readonly #store: Store;
  readonly #cards: Cards;
  #isRaw = false;
  #last: { card: Card; signature: string; lines: LazyLines } | undefined;

  constructor(store: Store, cards: Cards) {
    this.#store = store;
    this.#cards = cards;
  }

  get isRaw(): boolean {
    return this.#isRaw;
  }

  toggleRaw(): void {
    this.#isRaw = !this.#isRaw;
  }

  blocksOf(handle: Handle | undefined): Block[] {
    const card = this.#cards.get(handle)?.card;
    if (!card) return [];
    return this.#isRaw
      ? content(storedForm(entryOf(card.step)))
      : detailBlocks(this.#store.index, card, this.#cards.mask);
  }

  linesOf(handle: Handle | undefined, page: Page): LazyLines {
    const card = this.#cards.get(handle)?.card;
    if (!card) return new LazyLines([]);
    // The call behind a change may be among the entries that were still loading.
    const signature = `${page.width} ${page.pattern} ${this.#isRaw} ${this.#store.isLoading}`;
    if (this.#last?.card !== card || this.#last.signature !== signature)
      this.#last = { card, signature, lines: new LazyLines(capped(layOut(this.blocksOf(handle), page))) };
    return this.#last.lines;
  }
}
