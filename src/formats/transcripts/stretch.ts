import type { DraftAside } from './draft.ts';
import { Quote } from './quote.ts';

/** The agent's own words have the id of their message. */
type Item = DraftAside & { message?: string };

const isSaid = ({ message }: Item): boolean => message !== undefined;

export const listed = (items: readonly Item[]): DraftAside[] | undefined =>
  items.length > 0 ? items.map(({ kind, text, from }) => ({ kind, text, from })) : undefined;

export interface Parted {
  /** The agent's last words, where nothing but its own thinking came between them. */
  words: Quote[];
  before: Item[];
  after: Item[];
}

/** What was said since the last call, in order. It ends up on the next call, or around the turn's answer. */
export class Stretch {
  readonly #items: Item[] = [];

  get hasWords(): boolean {
    return this.#items.some(isSaid);
  }

  add(aside: DraftAside): void {
    this.#items.push(aside);
  }

  /** False if these words only repeat the last. */
  say(message: string, text: Quote): boolean {
    const same = this.#items.find((item) => item.message === message);
    if (same?.text.value.endsWith(text.value) || this.#items.findLast(isSaid)?.text.value === text.value)
      return false;
    if (same) same.text = Quote.join([same.text, text])!;
    else this.#items.push({ kind: 'remark', text, message });
    return true;
  }

  /** A call's remark follows its asides, so words that something answered, as a hook does, stay among those. */
  beforeCall(): { words: Quote[]; asides: Item[] } {
    const { words, before, after } = this.parted();
    return after.some(({ kind }) => kind !== 'thinking')
      ? { words: [], asides: this.#items }
      : { words, asides: [...before, ...after] };
  }

  parted(): Parted {
    const items = this.#items;
    const end = items.findLastIndex(isSaid) + 1;
    if (end === 0) return { words: [], before: items, after: [] };
    const start =
      items.findLastIndex((item, at) => at < end && !isSaid(item) && item.kind !== 'thinking') + 1;
    const run = items.slice(start, end);
    return {
      words: run.filter(isSaid).map(({ text }) => text),
      before: [...items.slice(0, start), ...run.filter((item) => !isSaid(item))],
      after: items.slice(end),
    };
  }
}
