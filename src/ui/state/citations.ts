import { citationsOf, hashesCitedBy, type Citation } from '../../analysis/cited-commits.ts';
import type { Store } from '../../ingest/store.ts';
import { AuditError } from '../../model/errors.ts';
import type { Card } from '../../render/card.ts';

/** What the repository says of the commits that entries cite. Git is asked between keys, about one entry at a time. */
export class Citations {
  readonly #store: Store;
  readonly #onFound: () => void;
  readonly #found = new WeakMap<Card, Citation[]>();
  #isAsking = false;

  constructor(store: Store, onFound: () => void) {
    this.#store = store;
    this.#onFound = onFound;
  }

  /** None until git has answered. Whoever hears of that asks again, so entries that were scrolled past are skipped. */
  of(card: Card): Citation[] {
    if (!this.#isAsking && !this.#found.has(card) && hashesCitedBy(card.step).length > 0)
      void this.#ask(card);
    return this.#found.get(card) ?? [];
  }

  async #ask(card: Card): Promise<void> {
    const { index, options } = this.#store;
    this.#isAsking = true;
    await new Promise(setImmediate);
    try {
      this.#found.set(card, await citationsOf(index, card.record, options));
    } catch (error) {
      // A file that was rewritten is read again, which makes new cards.
      if (!(error instanceof AuditError)) throw error;
      this.#found.set(card, []);
    }
    this.#isAsking = false;
    this.#onFound();
  }
}
