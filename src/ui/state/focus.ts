import type { Store } from '../../ingest/store.ts';
import { sightingOf, type Sighting } from '../../labels/sighting.ts';
import type { Readings } from '../reader/readings.ts';
import type { Cards, Shown } from './cards.ts';
import type { Cursor } from './cursor.ts';
import { Doubt, Refusal } from './messages.ts';
import type { Outcome, Press, Scene } from './press.ts';
import type { Query } from './query.ts';
import type { Views } from './views.ts';
import type { Walk } from './walk.ts';

interface Needs {
  store: Store;
  cards: Cards;
  query: Query;
  cursor: Cursor;
  views: Views;
  readings: Readings;
}

/** Knows which entry a key is for, and when that cannot be known. */
export class Focus {
  readonly #needs: Needs;
  /** Grows for as long as a replaced log is being read. */
  #upheavals = 0;

  constructor(needs: Needs) {
    this.#needs = needs;
    const { store } = needs;
    let loaded = store.index;
    store.subscribe(() => {
      if (store.index !== loaded) this.#upheavals++;
      if (!store.isLoading) loaded = store.index;
    });
  }

  /** The entries of the view on top. The key table gives keys that need them only to views that have them. */
  get walk(): Walk {
    return this.#needs.views.top.walk!;
  }

  get selected(): Shown | undefined {
    return this.#needs.cards.get(this.#needs.views.top.walk?.selected);
  }

  get scene(): Scene {
    return { selected: this.selected, matches: this.#needs.query.matches, era: this.#era };
  }

  require(): Shown {
    const { selected } = this;
    if (!selected) throw new Refusal(this.#needs.views.top.walk?.whyNone ?? 'No entry is selected');
    return selected;
  }

  /** The entry that a key labels, as it was shown. After other keys of one burst, that is where they led. */
  target({ scene }: Press): Sighting {
    const selected = this.require();
    if (this.walk.isStandIn)
      throw new Doubt('The entry that you were on has left the list; move to the one that you mean');
    const seen = selected.handle.is(scene.selected?.handle) ? scene.selected : undefined;
    if (!seen && scene.era !== this.#era)
      throw new Doubt('The log changed under that key, so it did nothing; press it again');
    const { index } = this.#needs.store;
    return sightingOf(index, selected.handle.recordIn(index)!, (seen ?? selected).stored);
  }

  /** Acts once the log is loaded and searched, for a key whose goal may be among the entries still to come. */
  whenComplete(act: () => Outcome): Outcome {
    const { query, views } = this.#needs;
    if (query.matches.search.isComplete) return act();
    return query.matches.completed().then(() => {
      views.sync();
      return act();
    });
  }

  get #era(): number {
    return this.#upheavals + this.#needs.cursor.shifts + this.#needs.readings.shifts;
  }
}
