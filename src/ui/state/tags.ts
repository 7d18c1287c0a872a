import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { isTag } from '../../model/labels.ts';
import { tagsInUse } from '../../query/choices.ts';
import { TAG_KEYS } from '../keys/binding.ts';
import type { Reviewer } from './reviewer.ts';

const folded = (tag: string): string => tag.toLowerCase();

export const isSameTag = (one: string, other: string): boolean => folded(one) === folded(other);

/** A new name takes the old one's key. A tag that has a key keeps it, and the other is left free. */
export function keysAfterRename(keyed: readonly string[], from: string, to: string): string[] {
  const hasKey = !isSameTag(from, to) && keyed.some((tag) => isSameTag(tag, to));
  return keyed.map((tag) => (isSameTag(tag, from) ? (hasKey ? '' : to) : tag));
}

/**
 * The tags in use. Each keeps its key, from one sitting to the next, and case makes no other tag. A blind reviewer
 * is offered only those on labels that they have seen, since a name can give a verdict away.
 */
export class Tags {
  readonly #store: Store;
  readonly #reviewer: Reviewer;
  readonly #onChange: (keyed: string[]) => void;
  #tags: string[];
  /** The tags that have been in sight, and of which blind reviewer. */
  #met: { by: string | false; tags: Set<string> } = { by: false, tags: new Set() };
  #seen: { index: LogIndex; count: number } | undefined;

  constructor(
    { store, reviewer }: { store: Store; reviewer: Reviewer },
    remembered: readonly string[],
    onChange: (keyed: string[]) => void,
  ) {
    this.#store = store;
    this.#reviewer = reviewer;
    this.#tags = [...remembered];
    this.#onChange = onChange;
    store.subscribe(({ touched }) => this.#learnFromLog(touched));
  }

  get all(): readonly string[] {
    return this.#tags.filter((tag) => this.#isOffered(tag));
  }

  /** Those that have a key, in the keys' order. A key that is free has `''`. */
  get keyed(): string[] {
    return this.arrangement.map((tag) => (this.#isOffered(tag) ? tag : ''));
  }

  /** The same with those that blind mode hides. It is never shown. */
  get arrangement(): string[] {
    return this.#tags.slice(0, TAG_KEYS.length);
  }

  /** A label's value, in the case that it already has if it is a known tag. */
  spell(value: string): string {
    return this.all.find((tag) => isSameTag(tag, value)) ?? value;
  }

  /** Takes in a tag that the reviewer has just given. Once all keys are taken, it gets one whose tag is on no entry. */
  learn(tag: string): void {
    this.#append([tag]);
    const at = this.#tags.findIndex((known) => isSameTag(known, tag));
    if (at < TAG_KEYS.length || this.#store.isLoading) return;
    const inUse = new Set(tagsInUse(this.#store.index).map(folded));
    const idle = this.arrangement.findIndex((keyed) => !inUse.has(folded(keyed)));
    if (idle < 0) return;
    this.#tags = this.#tags.with(idle, this.#tags[at]!).toSpliced(at, 1);
    this.#onChange(this.arrangement);
  }

  /** Puts some tags on the keys, and gives those that are free to the other tags in use. */
  arrange(keyed: readonly string[]): void {
    this.#tags = [...keyed];
    this.#append(tagsInUse(this.#store.index));
    this.#onChange(this.arrangement);
  }

  #isOffered(tag: string): boolean {
    return tag !== '' && (!this.#reviewer.isBlind || this.#met.tags.has(folded(tag)));
  }

  #append(tags: readonly string[]): void {
    if (tags.length === 0) return;
    const before = this.arrangement;
    const known = new Set(this.#tags.map(folded));
    for (const tag of tags) {
      this.#met.tags.add(folded(tag));
      if (known.has(folded(tag))) continue;
      known.add(folded(tag));
      const free = this.arrangement.indexOf('');
      this.#tags[free < 0 ? this.#tags.length : free] = tag;
    }
    if (this.arrangement.some((tag, at) => tag !== before[at])) this.#onChange(this.arrangement);
  }

  /** A new reading gives its tags the commonest first; after that only what has changed is looked at. */
  #learnFromLog(touched: readonly number[]): void {
    const { index, isLoading } = this.#store;
    const by = this.#reviewer.isBlind && this.#reviewer.name;
    if (by !== this.#met.by) [this.#met, this.#seen] = [{ by, tags: new Set() }, undefined];
    if (isLoading) return;
    const seen = this.#seen;
    this.#seen = { index, count: index.settledCount };
    if (seen?.index !== index) return this.#append(tagsInUse(index));
    const added = Array.from({ length: index.settledCount - seen.count }, (_, at) => seen.count + at);
    const labels = [...touched, ...added].flatMap((record) => index.labels.standing(record));
    this.#append(labels.filter(isTag).map(({ value }) => value));
  }
}
