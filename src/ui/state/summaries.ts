import { summaryOf } from '../../analysis/sessions.ts';
import type { Store } from '../../ingest/store.ts';
import type { SessionSummary } from '../../model/session-row.ts';
import type { Card } from '../../render/card.ts';

/** The figures of the sessions that are shown. They follow from many steps, so any change has them counted again. */
export class Summaries {
  readonly #store: Store;
  #known = new WeakMap<Card, SessionSummary>();

  constructor(store: Store) {
    this.#store = store;
    store.subscribe(() => (this.#known = new WeakMap()));
  }

  of(card: Card): SessionSummary {
    if (!this.#known.has(card)) this.#known.set(card, summaryOf(this.#store.index, card.record, card.step));
    return this.#known.get(card)!;
  }
}
