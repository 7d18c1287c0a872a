import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { isTag } from '../../model/labels.ts';
import { tagsInUse } from '../../query/choices.ts';
import { TAG_KEYS } from '../keys/binding.ts';

const folded = (tag: string): string => tag.toLowerCase();

export const isSameTag = (one: string, other: string): boolean => folded(one) === folded(other);

/** A new name takes the old one's key. A tag that has a key keeps it, and the other is left free. */
export function keysAfterRename(keyed: readonly string[], from: string, to: string): string[] {
  const hasKey = !isSameTag(from, to) && keyed.some((tag) => isSameTag(tag, to));
  return keyed.map((tag) => (isSameTag(tag, from) ? (hasKey ? '' : to) : tag));
}

/** The tags in use. Each keeps its key, from one sitting to the next, and case makes no other tag. */
export class Tags {
  readonly #store: Store;
  readonly #onChange: (keyed: string[]) => void;
  #tags: string[];
  #seen: { index: LogIndex; count: number } | undefined;

  constructor(store: Store, remembered: readonly string[], onChange: (keyed: string[]) => void) {
    this.#store = store;
    this.#tags = [...remembered];
    this.#onChange = onChange;
    store.subscribe(({ touched }) => this.#learnFromLog(touched));
  }

  get all(): readonly string[] {
    return this.#tags.filter(Boolean);
  }

  /** Those that have a key, in the keys' order. A key that is free has `''`. */
  get keyed(): string[] {
    return this.#tags.slice(0, TAG_KEYS.length);
  }

  /** A label's value, in the case that it already has if it is a known tag. */
  spell(value: string): string {
    return this.#tags.find((tag) => isSameTag(tag, value)) ?? value;
  }

  /** Takes in a tag that the reviewer has just given. Once all keys are taken, it gets one whose tag is on no entry. */
  learn(tag: string): void {
    this.#append([tag]);
    const at = this.#tags.indexOf(this.spell(tag));
    if (at < TAG_KEYS.length || this.#store.isLoading) return;
    const inUse = new Set(tagsInUse(this.#store.index).map(folded));
    const idle = this.keyed.findIndex((keyed) => !inUse.has(folded(keyed)));
    if (idle < 0) return;
    this.#tags = this.#tags.with(idle, this.#tags[at]!).toSpliced(at, 1);
    this.#onChange(this.keyed);
  }

  /** Puts some tags on the keys, and gives those that are free to the other tags in use. */
  arrange(keyed: readonly string[]): void {
    this.#tags = [...keyed];
    this.#append(tagsInUse(this.#store.index));
    this.#onChange(this.keyed);
  }

  #append(tags: readonly string[]): void {
    if (tags.length === 0) return;
    const before = this.keyed;
    const known = new Set(this.#tags.map(folded));
    for (const tag of tags) {
      if (known.has(folded(tag))) continue;
      known.add(folded(tag));
      const free = this.keyed.indexOf('');
      this.#tags[free < 0 ? this.#tags.length : free] = tag;
    }
    if (this.keyed.some((tag, at) => tag !== before[at])) this.#onChange(this.keyed);
  }

  /** A new reading gives its tags the commonest first; after that only what has changed is looked at. */
  #learnFromLog(touched: readonly number[]): void {
    const { index, isLoading } = this.#store;
    if (isLoading) return;
    const seen = this.#seen;
    this.#seen = { index, count: index.settledCount };
    if (seen?.index !== index) return this.#append(tagsInUse(index));
    const added = Array.from({ length: index.settledCount - seen.count }, (_, at) => seen.count + at);
    const labels = [...touched, ...added].flatMap((record) => index.labels.standing(record));
    this.#append(labels.filter(isTag).map(({ value }) => value));
  }
}
