import { fieldNamed, type FieldName, type FieldOf } from '../../index/fields.ts';
import type { ChoiceField } from '../../query/choices.ts';
import { fieldOffers, fixedOffers, offersFitting, type Offer, type Typing } from '../../query/completion.ts';
import { savedQueries } from '../../query/saved.ts';
import { choicesAmong } from '../state/choosing.ts';
import type { Matches } from '../state/matches.ts';
import type { Uses } from '../state/parts.ts';

export type OfferNeeds = Uses<'store' | 'query' | 'cards' | 'messages'>;

const MOST_OFFERS = 50;

/** What a term can be completed to. Values are counted between keys, once for a field and the rest of a query. */
export class Offers {
  readonly #needs: OfferNeeds;
  readonly #onCounted: () => void;
  #counting: { key: string; matches: Matches; done: Promise<void>; offers?: Offer[] } | undefined;

  constructor(needs: OfferNeeds, onCounted: () => void) {
    this.#needs = needs;
    this.#onCounted = onCounted;
  }

  /** Undefined until `count` has ended. A secret is never offered, since it would be typed out. */
  knownFor(typing: Typing): Offer[] | undefined {
    const { cards, store } = this.#needs;
    const { field } = typing.term;
    const isInUse = (name: FieldName): boolean =>
      fieldNamed(name).type !== 'keyword' || store.index.hasValues(name as FieldOf<'keyword'>);
    if (!field) return fieldOffers(typing.typed, isInUse);
    const all = this.#valuesFor(typing, field);
    return (
      all &&
      offersFitting(all, typing.typed, MOST_OFFERS).flatMap((offer) =>
        cards.mask(offer.value) === offer.value ? { ...offer, note: cards.mask(offer.note) } : [],
      )
    );
  }

  count(typing: Typing): Promise<void> | undefined {
    const [{ query }, key] = [this.#needs, keyOf(typing)];
    if (key === undefined || key === this.#counting?.key) return this.#counting?.done;
    this.close();
    const field = typing.term.field as ChoiceField;
    const matches = query.search(typing.within);
    const keep = (found: Offer[]): void => {
      matches.close();
      if (this.#counting?.matches !== matches) return;
      this.#counting.offers = withFixed(found, fixedOffers(field));
      this.#onCounted();
    };
    // The list says what is wrong with the rest of the query.
    const done = choicesAmong(query, matches, typing.within, field).then(keep, () => keep([]));
    this.#counting = { key, matches, done };
    return done;
  }

  close(): void {
    this.#counting?.matches.close();
    this.#counting = undefined;
  }

  #valuesFor(typing: Typing, field: FieldName): Offer[] | undefined {
    const { store, messages } = this.#needs;
    const key = keyOf(typing);
    if (key !== undefined) return this.#counting?.key === key ? this.#counting.offers : undefined;
    if (field !== 'saved') return fixedOffers(field);
    const saved = messages.attempt(() => savedQueries(store.options.env)) ?? [];
    return Array.from(saved, ([value, note]) => ({ value, note }));
  }
}

/** Undefined for a field whose values are not counted. */
function keyOf({ term: { field }, within }: Typing): string | undefined {
  const isCounted = field && ['keyword', 'state'].includes(fieldNamed(field).type);
  return isCounted ? `${field} ${within.trim()}` : undefined;
}

/** Fixed values lend their notes, and those that no row has come last. */
function withFixed(found: Offer[], fixed: readonly Offer[]): Offer[] {
  if (fixed.length === 0) return found;
  const named = (offers: readonly Offer[], name: string): Offer | undefined =>
    offers.find(({ value }) => value === name);
  const count = found.some((offer) => offer.count === undefined) ? undefined : 0;
  return [
    ...found.map((offer) => ({ ...offer, note: named(fixed, offer.value)?.note ?? '' })),
    ...fixed.flatMap((offer) => (named(found, offer.value) ? [] : { ...offer, count })),
  ];
}
