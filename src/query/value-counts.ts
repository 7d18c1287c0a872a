import { VALUE_SEPARATOR } from '../index/field-types.ts';
import { fold } from './filter.ts';

export interface Count {
  value: string;
  count: number;
}

interface Tally {
  /** Undefined for an issue that is known only by its children. */
  value: string | undefined;
  count: number;
  /** The last call of `add` that counted it. */
  round: number;
}

/** Counts rows by value as a filter matches them: in any case, by each of several values, and once a row. */
export class ValueCounts {
  readonly #byKey = new Map<string, Tally>();
  /** Spares folding a value each time that it is met. */
  readonly #byHeld = new Map<string, Tally[]>();
  readonly #isDotted: boolean;
  #round = 0;

  /** With `isDotted`, `bd-1.2` also counts for `bd-1`. */
  constructor({ isDotted = false } = {}) {
    this.#isDotted = isDotted;
  }

  /** Takes all that one row holds, or that each of several rows does. */
  add(values: readonly string[], rows = 1): void {
    const round = ++this.#round;
    for (const held of values) {
      for (const tally of this.#byHeld.get(held) ?? this.#meet(held)) {
        if (tally.round !== round) tally.count += rows;
        tally.round = round;
      }
    }
  }

  of(value: string): number {
    return this.#byKey.get(fold(value))?.count ?? 0;
  }

  /** The name that `list` gives a value: in lower case if it was met so, and else as it was first met. */
  spellingOf(value: string): string | undefined {
    return this.#byKey.get(fold(value))?.value;
  }

  /** The commonest first. */
  list(): Count[] {
    const counts: Count[] = [];
    for (const { value, count } of this.#byKey.values())
      if (value !== undefined) counts.push({ value, count });
    return counts.toSorted((left, right) => right.count - left.count);
  }

  #meet(held: string): Tally[] {
    const tallies: Tally[] = [];
    for (const value of held.split(VALUE_SEPARATOR).filter(Boolean)) {
      const key = fold(value);
      const tally = this.#tallyOf(key);
      if (tally.value === undefined || value === key) tally.value = value;
      tallies.push(tally);
      for (let dot = this.#isDotted ? key.indexOf('.') : -1; dot >= 0; dot = key.indexOf('.', dot + 1))
        tallies.push(this.#tallyOf(key.slice(0, dot)));
    }
    this.#byHeld.set(held, tallies);
    return tallies;
  }

  #tallyOf(key: string): Tally {
    const tally = this.#byKey.get(key) ?? { value: undefined, count: 0, round: 0 };
    this.#byKey.set(key, tally);
    return tally;
  }
}
