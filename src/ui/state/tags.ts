import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { verdictIn } from '../../model/labels.ts';
import { tagsInUse } from '../../query/choices.ts';
import { TAG_KEYS } from '../keys/binding.ts';

const folded = (tag: string): string => tag.toLowerCase();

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
    return this.#tags;
  }

  /** Those that have a key, in the keys' order. */
  get keyed(): string[] {
    return this.#tags.slice(0, TAG_KEYS.length);
  }

  /** A label's value, in the case that it already has if it is a known tag. */
  spell(value: string): string {
    return this.#tags.find((tag) => folded(tag) === folded(value)) ?? value;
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

  #append(tags: readonly string[]): void {
    if (tags.length === 0) return;
    const { length } = this.#tags;
    const known = new Set(this.#tags.map(folded));
    for (const tag of tags) {
      if (!known.has(folded(tag))) this.#tags.push(tag);
      known.add(folded(tag));
    }
    if (this.keyed.length > length) this.#onChange(this.keyed);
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
    this.#append(labels.map(({ value }) => value).filter((value) => !verdictIn(value)));
  }
}
