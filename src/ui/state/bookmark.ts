import { redact } from '../../secrets/redact.ts';
import type { Memory, Remembered } from './memory.ts';
import type { Sample } from './query.ts';

/** Where a review stands, and how it is being run. */
export interface Place extends Pick<Remembered, 'entryId' | 'stepId' | 'unit' | 'query' | 'isBlind'> {
  sample: Sample | undefined;
}

/** Carries the place from one sitting to the next. */
export class Bookmark {
  readonly #memory: Memory;
  #offered: Place | undefined;

  constructor(memory: Memory, { entryId, stepId, unit, query, isBlind, sample }: Remembered) {
    this.#memory = memory;
    if (entryId)
      this.#offered = {
        entryId,
        stepId,
        unit,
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

  save({ query, sample, ...place }: Place): void {
    this.#memory.write({
      ...place,
      query: redact(query),
      sample: sample && { unit: sample.unit, keys: [...sample.keys], recipe: redact(sample.recipe) },
    });
  }
}
