import { entryOf } from '../model/beads-shape.ts';
import { digest } from '../model/hash.ts';
import type { Step } from '../model/step.ts';
import { canonicalJson } from '../text/json.ts';

const NO_TWINS: readonly number[] = [];

interface Reader {
  bytesOf: (record: number) => Buffer;
  step: (record: number) => Step | undefined;
}

/** Sorts out records whose id is taken: each is a copy of an earlier one, or a twin with other content. */
export class Duplicates {
  readonly #reader: Reader;
  readonly #twins = new Map<number, number[]>();
  readonly #byContent = new Map<string, number>();
  readonly #changed: number[] = [];

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  twinsOf(holder: number): readonly number[] {
    return this.#twins.get(holder) ?? NO_TWINS;
  }

  /** Says that a twin is about to get other content, by which it is then known too. */
  willChange(record: number): void {
    this.#changed.push(record);
  }

  /** The record that this one repeats, or itself if it is a new twin of the one that holds their id. */
  originalOf(record: number, holder: number): number {
    if (this.#reader.bytesOf(record).equals(this.#reader.bytesOf(holder))) return holder;
    for (const changed of this.#changed.splice(0)) this.#claimContent(changed);
    if (!this.#twins.has(holder)) this.#claimContent(holder);
    const original = this.#claimContent(record);
    if (original === record && !this.#twins.get(holder)?.push(record)) this.#twins.set(holder, [record]);
    return original;
  }

  #claimContent(record: number): number {
    const step = this.#reader.step(record);
    const content = digest(canonicalJson(step && entryOf(step)));
    if (!this.#byContent.has(content)) this.#byContent.set(content, record);
    return this.#byContent.get(content)!;
  }
}
