import type { GroupValue } from './figures.ts';

/** A way to part rows into groups. Groups are numbered as they are met. */
export interface Dimension {
  /** The groups that a row is in. It has none if it lacks the value. */
  groupsOf: (record: number) => readonly number[];
  valuesOf: (group: number) => GroupValue[];
  /** The terms that select just the rows of a group. */
  termsOf: (group: number) => string;
}

export const NO_GROUP: readonly number[] = [];

/** Numbers keys from 0, each as a list of one, so that a row costs no allocation. */
export class Numbering<Key> {
  readonly keys: Key[] = [];
  readonly #numbers = new Map<Key, readonly [number]>();

  of(key: Key): readonly [number] {
    let number = this.#numbers.get(key);
    if (!number) this.#numbers.set(key, (number = [this.keys.push(key) - 1]));
    return number;
  }
}

const MOST_GROUPS = 2 ** 26;

/** A group for each pair of values. */
export function crossed(outer: Dimension, inner: Dimension): Dimension {
  const pairs = new Numbering<number>();
  const partsOf = (group: number): [number, number] => [
    Math.floor(pairs.keys[group]! / MOST_GROUPS),
    pairs.keys[group]! % MOST_GROUPS,
  ];
  return {
    groupsOf(record) {
      const [left, right] = [outer.groupsOf(record), inner.groupsOf(record)];
      if (left.length === 1 && right.length === 1) return pairs.of(left[0]! * MOST_GROUPS + right[0]!);
      return left.flatMap((one) => right.flatMap((other) => pairs.of(one * MOST_GROUPS + other)));
    },
    valuesOf: (group) => [...outer.valuesOf(partsOf(group)[0]), ...inner.valuesOf(partsOf(group)[1])],
    termsOf: (group) => `${outer.termsOf(partsOf(group)[0])} ${inner.termsOf(partsOf(group)[1])}`,
  };
}
