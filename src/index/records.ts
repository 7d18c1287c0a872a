import { KeywordColumn, resized, type Recall } from './columns.ts';
import { RELATIONS, UNTIMED } from './flags.ts';
import { KEYWORDS, QUANTITIES } from './readers.ts';
import {
  FLAGS,
  KEY,
  LENGTH,
  MS,
  NANOS,
  NUMBERS,
  OFFSET,
  PRECEDENCE,
  QUOTED,
  type Segment,
} from './segment.ts';

export type KeywordName = (typeof KEYWORDS)[number];

/** What is kept in memory of each entry, as columns. A record is a place in them, in order of arrival. */
export class Records {
  count = 0;
  prefetched = 0;
  /** Which input it came from. */
  origin = new Uint32Array(0);
  /** Where its body stands in that input's home for them. */
  offset = new Float64Array(0);
  length = new Uint32Array(0);
  /** The bytes that its body quotes from a transcript. */
  quoted = new Uint32Array(0);
  precedence = new Float64Array(0);
  /** Orders records of equal time where `offset` does not. */
  position = new Float64Array(0);
  ms = new Float64Array(0);
  nanos = new Uint32Array(0);
  key = new Float64Array(0);
  flags = new Uint16Array(0);
  quantities = QUANTITIES.map(() => new Float64Array(0));
  readonly keywords = Object.fromEntries(KEYWORDS.map((name) => [name, new KeywordColumn()])) as Record<
    KeywordName,
    KeywordColumn
  >;
  /** The present key for each other one by which labels may name an entry. */
  readonly aliases = new Map<number, number>();
  /** An open-addressed table from key to record + 1: a `Map` of a million ids would take ten times the memory. */
  #slots = new Uint32Array(0);

  /** Makes room for `needed` records; `expected` spares the copying on the way to a large size. */
  reserve(needed: number, expected: number): void {
    if (needed <= this.key.length) return;
    const capacity = Math.ceil(Math.max(1024, needed * 1.5, expected));
    const grown = <Values extends Float64Array<ArrayBuffer> | Uint32Array | Uint16Array>(
      column: Values,
    ): Values => resized(column, capacity, column.subarray(0, this.count).findLastIndex(Boolean) + 1);
    for (const name of [
      'origin',
      'offset',
      'length',
      'quoted',
      'precedence',
      'position',
      'ms',
      'nanos',
      'key',
      'flags',
    ] as const)
      Object.assign(this, { [name]: grown(this[name]) });
    this.quantities = this.quantities.map(grown);
    for (const column of Object.values(this.keywords)) {
      column.codes = resized(column.codes, capacity, column.size > 1 ? this.count : 0);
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

  /** Reads the slots that a segment's keys will need. Here the cache misses overlap, and in `claim` they would queue. */
  prefetch({ count, numbers }: Segment): void {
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

  /** Copies each row of a segment to its target. A target before `first` is a record being revised. */
  fill(
    { count, numbers, keywords, quantities }: Segment,
    targets: Int32Array,
    first: number,
    base: number,
    recallIn: (column: number) => Recall,
  ): void {
    const { offset, length, quoted, precedence, flags, ms, nanos } = this;
    for (let row = 0, at = 0; row < count; row++, at += NUMBERS) {
      const record = targets[row]!;
      if (record < 0) continue;
      if (record < first) this.#clearFields(record);
      const bits = numbers[at + FLAGS]! | 0;
      offset[record] = base + numbers[at + OFFSET]!;
      length[record] = numbers[at + LENGTH]!;
      flags[record] = record < first ? (flags[record]! & RELATIONS) | bits : bits;
      // Writing a zero would cost the memory of its page.
      if (numbers[at + QUOTED] !== quoted[record]) quoted[record] = numbers[at + QUOTED]!;
      if (numbers[at + PRECEDENCE] !== precedence[record]) precedence[record] = numbers[at + PRECEDENCE]!;
      if (record < first && bits & UNTIMED) continue;
      ms[record] = numbers[at + MS]!;
      nanos[record] = numbers[at + NANOS]!;
    }
    const start = this.count - first === count ? first : undefined;
    for (const [field, part] of keywords.entries())
      if (part) this.keywords[KEYWORDS[field]!].fill(part, targets, start, recallIn(field));
    for (const [field, part] of quantities.entries()) {
      const column = this.quantities[field]!;
      for (let row = 0; part && row < count; row++)
        if (targets[row]! >= 0 && part[row] !== column[targets[row]!]) column[targets[row]!] = part[row]!;
    }
  }

  #clearFields(record: number): void {
    for (const column of [...this.quantities, ...Object.values(this.keywords).map(({ codes }) => codes)])
      if (column[record] !== 0) column[record] = 0;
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
