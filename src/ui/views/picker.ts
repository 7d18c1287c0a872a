import type Fuse from 'fuse.js';
import { escapeRegExp } from '../../text/visible.ts';
import type { PickerModel, Size } from '../frame.ts';
import { clamp, scrolledTo } from '../geometry.ts';
import { TextField } from '../prompts/text-field.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome, Press } from '../state/press.ts';
import type { View } from './view.ts';

type Needs = Uses<'views' | 'cards'>;

export interface Option {
  value: string;
  note: string;
  count?: number;
}

export interface PickerQuestion<Item extends Option> {
  title: string;
  options: readonly Item[];
  onChoose: (option: Item) => Outcome;
}

/** Fuse takes about 10 µs an option, so beyond the commonest only exact text is looked for. */
const MOST_FUZZY_OPTIONS = 2000;

/** Options that hold the text come first, those named by it before those that mention it, and then near ones. */
function narrowed<Item extends Option>(
  pool: readonly Item[],
  text: string,
  fuse: Fuse<Item>,
): readonly Item[] {
  const pattern = new RegExp(escapeRegExp(text), 'i');
  const holding = pool.filter(({ value, note }) => pattern.test(value) || pattern.test(note));
  const named = holding.filter(({ value }) => value.search(pattern) === 0);
  const exact = named.filter(({ value }) => value.length === text.length);
  const isMany = holding.length > MOST_FUZZY_OPTIONS;
  if (isMany && exact.length === 0) return holding;
  const near = isMany ? [] : fuse.search(text).map(({ item }) => item);
  return [...new Set([...exact, ...named, ...holding, ...near])];
}

/** A list to choose from, narrowed by typing. */
class PickerView<Item extends Option> implements View {
  readonly scope = 'picker';
  readonly takes = TextField.takes;
  page = 20;
  readonly #needs: Needs;
  readonly #question: PickerQuestion<Item>;
  readonly #fuse: Fuse<Item>;
  readonly #field = new TextField();
  #found: { text: string; options: readonly Item[] };
  #at = 0;
  #top = 0;

  constructor(needs: Needs, question: PickerQuestion<Item>, fuse: Fuse<Item>) {
    this.#needs = needs;
    this.#question = question;
    this.#fuse = fuse;
    this.#found = { text: '', options: question.options };
  }

  type(press: Press): void {
    const before = this.#text;
    this.#field.type(press);
    if (this.#text !== before) this.#at = 0;
  }

  move(by: number): void {
    this.#at = clamp(this.#at + by, 0, this.#options.length - 1);
  }

  click(_column: number, line: number): boolean {
    const [before, at] = [this.#at, this.#top + line];
    if (line >= 0 && line < this.page && at < this.#options.length) this.#at = at;
    return at === before;
  }

  choose(): Outcome {
    const option = this.#options[this.#at];
    if (!option) return;
    this.#needs.views.close();
    return this.#question.onChoose(option);
  }

  fit({ height }: Size): PickerModel {
    const options = this.#options;
    this.#top = scrolledTo(this.#top, this.#at, (this.page = height), options.length);
    const shown = options.slice(this.#top, this.#top + height).map(({ value, note, count }, at) => ({
      name: value,
      note,
      count,
      isSelected: this.#top + at === this.#at,
    }));
    return {
      type: 'picker',
      field: this.#field.model(this.#question.title),
      matches: options.length,
      total: this.#question.options.length,
      options: this.#needs.cards.mask(shown),
    };
  }

  get #text(): string {
    return this.#field.text.trim();
  }

  /** Found when first needed, so that a burst of typing narrows them once. */
  get #options(): readonly Item[] {
    const [text, found] = [this.#text, this.#found];
    if (text === found.text) return found.options;
    const pool = text.startsWith(found.text) ? found.options : this.#question.options;
    this.#found = { text, options: narrowed(pool, text, this.#fuse) };
    return this.#found.options;
  }
}

export async function openPicker<Item extends Option>(
  needs: Needs,
  question: PickerQuestion<Item>,
): Promise<void> {
  const { default: Index } = await import('fuse.js');
  const fuse = new Index(question.options.slice(0, MOST_FUZZY_OPTIONS), {
    keys: ['value', 'note'],
    threshold: 0.4,
    ignoreLocation: true,
  });
  needs.views.open(new PickerView(needs, question, fuse));
}
