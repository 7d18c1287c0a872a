import type { Store } from '../../ingest/store.ts';
import { entryOf } from '../../model/beads-shape.ts';
import { storedForm } from '../../model/entry.ts';
import { is } from '../../model/step.ts';
import type { Card } from '../../render/card.ts';
import { detailBlocks } from '../../render/detail.ts';
import { content, type Block } from '../../render/document.ts';
import { layOut, UNWRAPPED, type Page } from '../../render/layout.ts';
import { summaryParts } from '../../render/session-summary.ts';
import { span, type Line } from '../../text/line.ts';
import { LazyLines } from '../../text/wrap.ts';
import type { Cards } from './cards.ts';
import { Changes } from './changes.ts';
import { Citations } from './citations.ts';
import type { Handle } from './handle.ts';
import type { Summaries } from './summaries.ts';

/** Going to the end lays out every line before it, which for a text of many megabytes would take a minute. */
const MOST_LINES = 30_000;

function* capped(parts: Iterable<Block[]>, page: Page): Generator<Line> {
  let left = MOST_LINES;
  for (const blocks of parts)
    for (const line of layOut(blocks, page)) {
      if (left-- === 0) return yield [span('… o opens the rest in a pager', 'warn')];
      yield line;
    }
}

/** Entries in full. The last layout is kept, so that scrolling through it lays out each line once. */
export class Pages {
  /** At a start, text is plain until the keys work, since loading its parsers would hold them up. */
  isDraft = false;
  readonly #store: Store;
  readonly #cards: Cards;
  readonly #summaries: Summaries;
  readonly #changes: Changes;
  readonly #citations: Citations;
  #isRaw = false;
  #last: { basis: object; signature: string; lines: LazyLines } | undefined;

  constructor(store: Store, cards: Cards, summaries: Summaries, onChange: () => void) {
    this.#store = store;
    this.#cards = cards;
    this.#summaries = summaries;
    const layOutAgain = (): void => {
      this.#last = undefined;
      onChange();
    };
    this.#changes = new Changes(store, layOutAgain);
    this.#citations = new Citations(store, layOutAgain);
  }

  get isRaw(): boolean {
    return this.#isRaw;
  }

  toggleRaw(): void {
    this.#isRaw = !this.#isRaw;
  }

  blocksOf(handle: Handle | undefined): Block[] {
    const card = this.#cards.get(handle)?.card;
    return card ? [...this.#partsOf(card, UNWRAPPED)].flat() : [];
  }

  linesOf(handle: Handle | undefined, size: Page): LazyLines {
    const page = { ...size, isDraft: this.isDraft };
    const card = this.#cards.get(handle)?.card;
    if (!card) return new LazyLines([]);
    // The call behind a change may be among the entries that were still loading.
    const signature = `${page.width} ${page.pattern} ${page.isDraft} ${this.#isRaw} ${this.#store.isLoading}`;
    const basis = is(card.step, 'session') ? this.#summaries.of(card) : card;
    if (this.#last?.basis !== basis || this.#last.signature !== signature)
      this.#last = { basis, signature, lines: new LazyLines(capped(this.#partsOf(card, page.width), page)) };
    return this.#last.lines;
  }

  #partsOf(card: Card, width: number): Iterable<Block[]> {
    const [{ index }, { mask }] = [this.#store, this.#cards];
    if (this.#isRaw) return [content(storedForm(entryOf(card.step)))];
    if (!is(card.step, 'session'))
      return [detailBlocks(index, card, mask, this.isDraft ? [] : this.#citations.of(card))];
    const summary = this.#summaries.of(card);
    return summaryParts(index, card, { summary, changes: this.#changes.of(summary), mask, width });
  }
}
