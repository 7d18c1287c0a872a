import { redact } from '../../secrets/redact.ts';
import type { Memory, Remembered } from './memory.ts';
import type { Sample } from './query.ts';

/** Where a review stands, and how it is being run. */
export interface Place {
  entryId: string;
  query: string;
  isBlind: boolean;
  sample: Sample | undefined;
}

/** Carries the place from one sitting to the next. */
export class Bookmark {
  readonly #memory: Memory;
  #offered: Place | undefined;

  constructor(memory: Memory, { entryId, query, isBlind, sample }: Remembered) {
    this.#memory = memory;
    if (entryId)
      this.#offered = {
        entryId,
        query,
        isBlind,
        sample: sample && { ...sample, keys: new Set(sample.keys) },
      };
  }

  /** Where the last sitting stopped, until that is taken up or moot. */
  get offered(): Place | undefined {
    return this.#offered;
  }

  withdraw(): void {
    this.#offered = undefined;
  }

  save({ entryId, query, isBlind, sample }: Place): void {
    this.#memory.write({
      entryId,
      query: redact(query),
      isBlind,
      sample: sample && { keys: [...sample.keys], recipe: redact(sample.recipe) },
    });
  }
}
