import { fieldNamed } from '../../index/fields.ts';
import { completionFor, typingAt, type Offer, type Typing } from '../../query/completion.ts';
import { fold } from '../../query/filter.ts';
import { problemWith } from '../../query/terms.ts';
import type { PromptModel } from '../frame.ts';
import { scrolledTo } from '../geometry.ts';
import type { Suggestions } from '../sheet-model.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome, Press } from '../state/press.ts';
import type { Direction } from '../state/walk.ts';
import { Offers, type OfferNeeds } from './offers.ts';
import type { Prompt } from './prompt.ts';
import { TextField } from './text-field.ts';

export type QueryPromptNeeds = OfferNeeds & Uses<'prompts' | 'views' | 'cursor' | 'onChange'>;

const MOST_SHOWN = 7;
/** One letter starts too many plain words for fields to be offered unasked. */
const LEAST_FOR_FIELDS = 2;

/** Edits the query. The list follows each key, without the term at the caret for as long as that is half typed. */
export class QueryPrompt implements Prompt {
  readonly scope = 'field';
  readonly isQuery = true;
  readonly words = { submit: 'keep', complete: 'complete' };
  readonly takes = TextField.takes;
  readonly #needs: QueryPromptNeeds;
  readonly #onKeep: (text: string) => void;
  readonly #before: string;
  readonly #field: TextField;
  readonly #offers: Offers;
  /** What Tab goes through, until another key is typed. */
  #cycle: { typing: Typing; offers: Offer[]; at: number } | undefined;

  constructor(needs: QueryPromptNeeds, onKeep: (text: string) => void) {
    const { query, cards, onChange } = needs;
    this.#needs = needs;
    this.#onKeep = onKeep;
    this.#before = query.text;
    // A group or a filter may have put a secret there.
    const isShown = query.text !== '' && cards.mask(query.text) === query.text;
    this.#field = new TextField(isShown ? `${query.text} ` : '', query.history);
    this.#offers = new Offers(needs, () => {
      this.#apply();
      onChange();
    });
  }

  model(): PromptModel {
    return { type: 'field', field: { ...this.#field.model('/'), suggestions: this.#suggestions() } };
  }

  type(press: Press): void {
    const { views, cursor } = this.#needs;
    const before = this.#field.text;
    this.#cycle = undefined;
    this.#field.type(press);
    if (this.#field.text !== before) return this.#apply();
    if (press.key !== 'up' && press.key !== 'down') return;
    views.sync();
    cursor.move(press.key === 'up' ? -1 : 1);
  }

  async complete(direction: Direction): Promise<void> {
    const typing = this.#cycle?.typing ?? this.#typing;
    if (!typing) return;
    if (!this.#cycle) await this.#offers.count(typing);
    const offers = this.#cycle?.offers ?? this.#offers.knownFor(typing) ?? [];
    if (offers.length === 0) return;
    const from = this.#cycle?.at ?? (direction === 1 ? -1 : 0);
    const at = (from + direction + offers.length) % offers.length;
    this.#cycle = offers.length > 1 ? { typing, offers, at } : undefined;
    this.#field.replaceFrom(typing.start, completionFor(typing, offers[at]!));
    this.#apply();
  }

  submit(): Outcome {
    this.#close();
    this.#onKeep(this.#field.text.trim());
  }

  cancel(): void {
    this.#close();
    this.#needs.query.set(this.#before);
  }

  get #typing(): Typing | undefined {
    return typingAt(this.#field.text, this.#field.caret);
  }

  #close(): void {
    this.#offers.close();
    this.#needs.prompts.closeAll();
  }

  #apply(): void {
    const typing = this.#typing;
    this.#needs.query.set(typing && this.#isHalfTyped(typing) ? typing.without : this.#field.text);
  }

  /** A range is one too, since git would be asked about each letter of it. */
  #isHalfTyped(typing: Typing): boolean {
    const { term, typed } = typing;
    if (!term.field) return false;
    if (term.field === 'git' || problemWith(term)) return true;
    if (typed === '' || fieldNamed(term.field).type === 'time') return false;
    const offers = this.#offers.knownFor(typing);
    const first = offers?.[0] && fold(offers[0].value);
    return (
      !offers ||
      (first !== fold(typed) && (term.field === 'saved' || Boolean(first?.startsWith(fold(typed)))))
    );
  }

  #suggestions(): Suggestions | undefined {
    const typing = this.#cycle?.typing ?? this.#typing;
    if (!typing) return undefined;
    const { term, typed, start } = typing;
    const isAsked = this.#cycle || term.field || this.#field.text === '' || typed.length >= LEAST_FOR_FIELDS;
    if (!isAsked) return undefined;
    void this.#offers.count(typing);
    const offers = this.#cycle?.offers ?? this.#offers.knownFor(typing);
    if (!offers || (offers.length === 1 && fold(offers[0]!.value) === fold(typed))) return undefined;
    const at = this.#cycle?.at ?? -1;
    const top = scrolledTo(0, at, MOST_SHOWN, offers.length);
    const options = offers
      .slice(top, top + MOST_SHOWN)
      .map(({ value, note, count }, nth) => ({ name: value, note, count, isSelected: top + nth === at }));
    const isHelped = term.field && offers.length === 0 && (typed === '' || term.field === 'git');
    const hint = offers.length > 0 ? '' : (problemWith(term) ?? (isHelped && fieldNamed(term.field!).help));
    const remark = top + MOST_SHOWN < offers.length ? 'more with Tab' : hint || '';
    return options.length > 0 || remark
      ? { start, options, remark: this.#needs.cards.mask(remark) }
      : undefined;
  }
}
