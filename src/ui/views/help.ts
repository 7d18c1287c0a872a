import { fit, gap, selected, span, type Line } from '../../text/line.ts';
import type { HelpModel, Size } from '../frame.ts';
import { clamp, scrolledTo } from '../geometry.ts';
import type { Scope } from '../keys/binding.ts';
import { TextField } from '../prompts/text-field.ts';
import { Refusal } from '../state/messages.ts';
import type { Press } from '../state/press.ts';
import { bestOf, sectionsFor, type Section, type Topic } from './help-topics.ts';
import type { View } from './view.ts';

const COLUMN_CELLS = 52;
const MOST_COLUMNS = 3;
const LEAST_KEY_CELLS = 9;

type Item = Topic | string;

/** Whole sections go into each column, until it has its share of the lines. */
function columnsOf(sections: readonly Section[], count: number): Item[][] {
  const blocks = sections.map(({ title, topics }): Item[] => [title, ...topics, '']);
  const share = blocks.flat().length / count;
  const columns = Array.from({ length: count }, (): Item[] => []);
  let before = 0;
  for (const block of blocks) {
    columns[Math.floor((before + block.length / 2) / share)]!.push(...block);
    before += block.length;
  }
  return columns.map((items) => items.slice(0, -1));
}

function lineOf(item: Item, isSelected: boolean, keyCells: number, width: number): Line {
  if (typeof item === 'string') return [gap(2), span(item, 'heading')];
  const { keys, help, key } = item;
  const line = [
    ...fit([span(keys, key ? 'accent' : 'dim')], keyCells),
    span(` ${help}`, key ? 'plain' : 'dim'),
  ];
  return isSelected ? [span('▸ ', 'accent'), ...selected(fit(line, width - 2))] : [gap(2), ...line];
}

/** The keys and the query terms, narrowed by typing. Enter presses the key that is selected. */
export class HelpView implements View {
  readonly scope = 'picker';
  readonly takes = TextField.takes;
  page = 20;
  readonly #under: Scope;
  readonly #leave: (key?: string) => void;
  readonly #field = new TextField();
  #sections: Section[];
  #shown: { columns: Item[][]; width: number } = { columns: [], width: 1 };
  /** None is selected at first, so that a stray Enter does nothing. */
  #at = -1;
  #top = 0;

  /** `leave` closes it, and presses a key in the view under it. */
  constructor(under: Scope, leave: (key?: string) => void) {
    this.#under = under;
    this.#leave = leave;
    this.#sections = sectionsFor('', under);
  }

  type(press: Press): void {
    const before = this.#field.text;
    if (before === '' && press.key === '?') return this.#leave();
    if (before === '' && press.key === 'home') return this.move(-Infinity);
    if (before === '' && press.key === 'end') return this.move(Infinity);
    this.#field.type(press);
    if (this.#field.text === before) return;
    const text = this.#field.text.trim();
    this.#sections = sectionsFor(text, this.#under);
    [this.#at, this.#top] = [text === '' ? -1 : bestOf(this.#topics, text), 0];
  }

  move(by: number): void {
    this.#at = clamp(this.#at + by, 0, this.#topics.length - 1);
  }

  choose(): void {
    const topic = this.#topics[this.#at];
    if (!topic) throw new Refusal('Type what you want to do, or pick it with the arrows');
    if (!topic.key) throw new Refusal(`${topic.keys} does not work in this view`);
    this.#leave(topic.key);
  }

  click(column: number, line: number): boolean {
    const { columns, width } = this.#shown;
    const item = line < 0 || line >= this.page ? '' : columns[Math.floor(column / width)]?.[this.#top + line];
    const [before, at] = [this.#at, this.#topics.indexOf(item as Topic)];
    if (at >= 0) this.#at = at;
    return at >= 0 && at === before;
  }

  fit({ width, height }: Size): HelpModel {
    const [topics, most] = [this.#topics, clamp(Math.floor(width / COLUMN_CELLS), 1, MOST_COLUMNS)];
    const isLong = topics.length + 2 * this.#sections.length > height;
    const columns = columnsOf(this.#sections, isLong ? most : 1);
    const each = Math.floor(width / columns.length);
    const longest = Math.max(...columns.map(({ length }) => length));
    const topic = topics[this.#at];
    const line = Math.max(0, ...columns.map((items) => items.indexOf(topic!)));
    const keyCells = new Map<Item, number>(
      this.#sections.flatMap((section) => {
        const cells = Math.max(LEAST_KEY_CELLS, ...section.topics.map(({ keys }) => keys.length));
        return section.topics.map((one) => [one, cells] as const);
      }),
    );
    [this.page, this.#shown] = [height, { columns, width: each }];
    this.#top = scrolledTo(Math.min(this.#top, line - 1), line, height, longest);
    return {
      type: 'help',
      field: this.#field.model('Help'),
      row: topic ? this.#at + 1 : 0,
      rows: topics.length,
      hasMore: this.#top + height < longest,
      columns: columns.map((items) => {
        const shown = items.slice(this.#top, this.#top + height);
        return shown.map((item) => lineOf(item, item === topic, keyCells.get(item)!, each - 1));
      }),
    };
  }

  get #topics(): Topic[] {
    return this.#sections.flatMap(({ topics }) => topics);
  }
}
