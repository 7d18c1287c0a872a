import { FACETS, type Facet } from '../model/facts.ts';
import { RELATIONS, UNTIMED } from './flags.ts';
import { FLAGS, KEY, LATENCY, LENGTH, MS, NANOS, NUMBERS, OFFSET, type Summary } from './summary.ts';

type Column = Float64Array | Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** A longer copy. Pages that are never written take no memory, so an unused column is free. */
export function resized<Values extends Column>(
  column: Values,
  capacity: number,
  used = column.length,
): Values {
  const longer = new (column.constructor as new (length: number) => Values)(capacity);
  longer.set(column.subarray(0, used));
  return longer;
}

/** One facet of every record, as codes into its distinct values. Code 0 is the empty value. */
export class FacetColumn {
  /** A byte each, until there are too many values for that. */
  codes: Uint8Array | Uint32Array = new Uint8Array(0);
  readonly values: string[] = [''];
  readonly #codeByValue = new Map<string, number>();

  /** Takes one facet of a summary, whose codes count from 1 into its own `values`. */
  fill(values: readonly string[], rowCodes: Uint32Array, targets: Int32Array): void {
    const known = new Uint32Array(values.length + 1);
    for (let at = 0; at < values.length; at++) known[at + 1] = this.#intern(values[at]!);
    const { codes } = this;
    const width = FACETS.length;
    for (let row = 0; row < targets.length; row++)
      if (targets[row]! >= 0) codes[targets[row]!] = known[rowCodes[row * width]!]!;
  }

  #intern(value: string): number {
    let code = this.#codeByValue.get(value);
    if (code !== undefined) return code;
    this.#codeByValue.set(value, (code = this.values.push(value) - 1));
    if (code === 256) this.codes = new Uint32Array(this.codes);
    return code;
  }

  codeOf(value: string): number | undefined {
    return this.#codeByValue.get(value);
  }

  of(record: number): string {
    return this.values[this.codes[record]!]!;
  }
}

/** What is kept in memory of each entry, as columns. A record is a place in them, in order of arrival. */
export class Records {
  count = 0;
  prefetched = 0;
  /** Which input it came from. */
  origin = new Uint16Array(0);
  /** Where its JSON stands in that input, or in the spool. */
  offset = new Float64Array(0);
  length = new Uint32Array(0);
  /** Orders records of equal time where `offset` does not. */
  position = new Float64Array(0);
  ms = new Float64Array(0);
  nanos = new Uint32Array(0);
  key = new Float64Array(0);
  flags = new Uint32Array(0);
  /** One more than the latency in milliseconds, and 0 where that is unknown. */
  latency = new Float32Array(0);
  readonly columns = FACETS.map(() => new FacetColumn());
  readonly facets = Object.fromEntries(FACETS.map((name, at) => [name, this.columns[at]])) as Record<
    Facet,
    FacetColumn
  >;
  /** The present key for each other one by which labels may name an entry. */
  readonly aliases = new Map<number, number>();
  /** An open-addressed table from key to record + 1: a `Map` of a million ids would take ten times the memory. */
  #slots = new Uint32Array(0);

  /** Makes room for `needed` records; `expected` spares the copying on the way to a large size. */
  reserve(needed: number, expected: number): void {
    if (needed <= this.key.length) return;
    const capacity = Math.ceil(Math.max(1024, needed * 1.5, expected));
    for (const name of [
      'origin',
      'offset',
      'length',
      'position',
      'ms',
      'nanos',
      'key',
      'flags',
      'latency',
    ] as const) {
      (this[name] as Column) = resized(this[name], capacity, this.count);
    }
    for (const column of this.columns) {
      column.codes = resized(column.codes, capacity, column.values.length > 1 ? this.count : 0);
    }
    const old = this.#slots;
    this.#slots = new Uint32Array(2 ** Math.ceil(Math.log2(capacity * 1.4)));
    for (const held of old) if (held !== 0) this.#slots[this.#slotFor(this.key[held - 1]!)] = held;
  }

  /** The first record that came with this key, or -1. */
  find(key: number): number {
    if (this.count === 0) return -1;
    return (this.#slots[this.#slotFor(key)] || this.#slots[this.#slotFor(this.aliases.get(key) ?? key)]!) - 1;
  }

  /** Reads the slots that a summary's keys will need. Here the cache misses overlap, and in `claim` they would queue. */
  prefetch({ count, numbers }: Summary): void {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let sum = 0;
    for (let row = 0; row < count; row++) sum += this.key[slots[numbers[row * NUMBERS + KEY]! & mask]!]!;
    // Kept, so that the loop is not optimised away.
    this.prefetched = sum;
  }

  /** Files the next record under a key unless another is there, and gives whichever holds it. */
  claim(key: number): number {
    this.key[this.count] = key;
    const slot = this.#slotFor(key);
    return (this.#slots[slot] ||= this.count + 1) - 1;
  }

  /** Copies each row of a summary to its target. A target before `first` is a record being revised. */
  fill({ count, numbers, codes, values }: Summary, targets: Int32Array, first: number): void {
    const { offset, length, flags, latency, ms, nanos } = this;
    for (let row = 0, at = 0; row < count; row++, at += NUMBERS) {
      const record = targets[row]!;
      if (record < 0) continue;
      const bits = numbers[at + FLAGS]! | 0;
      offset[record] = numbers[at + OFFSET]!;
      length[record] = numbers[at + LENGTH]!;
      flags[record] = record < first ? (flags[record]! & RELATIONS) | bits : bits;
      if (numbers[at + LATENCY]! > 0) latency[record] = numbers[at + LATENCY]!;
      if (record < first && bits & UNTIMED) continue;
      ms[record] = numbers[at + MS]!;
      nanos[record] = numbers[at + NANOS]!;
    }
    for (const [facet, column] of this.columns.entries()) {
      if (column.values.length + values[facet]!.length > 1)
        column.fill(values[facet]!, codes.subarray(facet), targets);
    }
  }

  #slotFor(key: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = key & mask;
    while (slots[slot] !== 0 && this.key[slots[slot]! - 1] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  readonly comparePlaces = (left: number, right: number): number =>
    this.origin[left]! - this.origin[right]! ||
    this.position[left]! - this.position[right]! ||
    this.offset[left]! - this.offset[right]!;

  readonly compareTimes = (left: number, right: number): number =>
    this.ms[left]! - this.ms[right]! || this.nanos[left]! - this.nanos[right]!;

  /** The order of the timeline: by time, then by place. */
  readonly compare = (left: number, right: number): number =>
    this.compareTimes(left, right) || this.comparePlaces(left, right);
}
