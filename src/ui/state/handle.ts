import type { LogIndex } from '../../index/log-index.ts';

/**
 * Holds on to an entry while git replaces its file. A record's number means something in one index only,
 * so the only way to get one out of a handle is to name the index that it is for.
 */
export class Handle {
  readonly key: number;
  readonly ms: number;
  readonly #index: LogIndex;
  readonly #record: number;

  constructor(index: LogIndex, record: number) {
    this.key = index.keyOf(record);
    this.ms = index.timeOf(record);
    this.#index = index;
    this.#record = record;
  }

  static find(index: LogIndex, key: number): Handle | undefined {
    const record = index.findKey(key);
    return record < 0 ? undefined : new Handle(index, record);
  }

  /** Undefined if the entry is not in that index. */
  recordIn(index: LogIndex): number | undefined {
    const record = index === this.#index ? this.#record : index.findKey(this.key);
    return record < 0 ? undefined : record;
  }

  /** Entries that share an id share a key, and can be told apart only within one index. */
  is(other: Handle | undefined): boolean {
    return this.key === other?.key && (this.#index !== other.#index || this.#record === other.#record);
  }
}
