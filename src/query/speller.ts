import type { Store } from '../ingest/store.ts';
import type { Query } from './parse.ts';
import type { Spellings } from './patterns.ts';
import { nearSpellings } from './spelling.ts';
import { isOfWords, type Term, type Value } from './terms.ts';

/** Decides which of a query's words need their near spellings, and looks those up once. */
export class Speller {
  readonly spellings: Spellings = { near: new Map(), corrected: new Set() };
  readonly #store: Store;
  readonly #correctsTypos: boolean;
  #isSettled = false;

  constructor(store: Store, correctsTypos: boolean) {
    this.#store = store;
    this.#correctsTypos = correctsTypos;
  }

  stop(): void {
    this.#isSettled = true;
  }

  /** A word may occur in what is still to be loaded, and a query with matches has no typo, except among alternatives. */
  wordsToSpell({ terms }: Query, hasMatches: boolean): Value[] {
    if (this.#isSettled || this.#store.isLoading) return [];
    const mayBeTypo = ({ isNegated, values }: Term, { isQuoted }: Value): boolean =>
      this.#correctsTypos && !isNegated && !isQuoted && (!hasMatches || values.length > 1);
    const words = terms
      .filter(isOfWords)
      .flatMap((term) => term.values.filter((value) => value.isFuzzy || mayBeTypo(term, value)));
    this.#isSettled = words.length === 0;
    return words;
  }

  /** True if the query now means something else. */
  async spell(words: readonly Value[], isCancelled: () => boolean): Promise<boolean> {
    let hasNews = false;
    for (const { text, isFuzzy } of words) {
      const near = await nearSpellings(this.#store, text, { onlyIfAbsent: !isFuzzy, isCancelled });
      if (isCancelled()) return false;
      if (!near?.length) continue;
      this.spellings.near.set(text, near);
      if (!isFuzzy) this.spellings.corrected.add(text);
      hasNews = true;
    }
    this.#isSettled = true;
    return hasNews;
  }
}
