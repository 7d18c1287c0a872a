import type { Step } from '../../model/step.ts';
import type { Skimmer } from './skim.ts';

/** Each keeps its line's texts in memory. */
const MOST_BYTES = 2 ** 22;

/** The first step that a thread has met of each shape. */
export class Shapes {
  /** A key of 31 bits is no object. */
  readonly #steps = new Map<number, { check: number; step: Step }>();
  #bytes = 0;

  stepLike({ shape, check }: Skimmer): Step | undefined {
    const known = this.#steps.get(shape >> 1);
    return known?.check === check ? known.step : undefined;
  }

  add({ shape, check }: Skimmer, step: Step, bytes: number): void {
    if (this.#bytes > MOST_BYTES) {
      this.#steps.clear();
      this.#bytes = 0;
    }
    this.#bytes += bytes;
    this.#steps.set(shape >> 1, { check, step });
  }
}
