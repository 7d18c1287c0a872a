import { KeywordColumn, resized, type Recall } from './columns.ts';
import { RELATIONS, UNTIMED } from './flags.ts';
import { KeyTable } from './key-table.ts';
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

function scatter(part: Float64Array, targets: Int32Array, column: Float64Array): void {
  for (let row = 0; row < targets.length; row++) if (targets[row]! >= 0) column[targets[row]!] = part[row]!;
}

/** What is kept in memory of each entry, as columns. A record is a place in them, in order of arrival. */
export class Records {
  count = 0;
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
  #table = new KeyTable(this.key);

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
    this.#table = new KeyTable(this.key, this.#table);
  }

  /** The first record that came with this key, or -1. */
  find(key: number): number {
    const record = this.#table.find(key);
    return record >= 0 ? record : this.#table.find(this.aliases.get(key) ?? key);
  }

  /** Files the next record under a key unless another is there, and gives whichever holds it. */
  claim(key: number): number {
    this.key[this.count] = key;
    return this.#table.claim(key, this.count);
  }

  /** Makes a record of each row of a segment until one has a key that is taken. Gives how many it made. */
  claimNew({ count, numbers }: Segment, targets: Int32Array): number {
    const table = this.#table;
    const { key, count: first } = this;
    table.prefetch(numbers, KEY, NUMBERS);
    let row = 0;
    for (; row < count; row++) {
      const record = first + row;
      if (table.claim((key[record] = numbers[row * NUMBERS + KEY]!), record) !== record) break;
      targets[row] = record;
    }
    this.count += row;
    return row;
  }

  /** Copies each row of a segment to its target. A target before `first` is a record being revised. */
  fill(
    segment: Segment,
    targets: Int32Array,
    first: number,
    base: number,
    recallIn: (column: number) => Recall,
  ): void {
    const { count, keywords, quantities } = segment;
    this.#fillNumbers(segment, targets, first, base);
    const start = this.count - first === count ? first : undefined;
    for (let field = 0; field < keywords.length; field++) {
      const part = keywords[field];
      if (part) this.keywords[KEYWORDS[field]!].fill(part, targets, start, recallIn(field));
    }
    for (let field = 0; field < quantities.length; field++) {
      const part = quantities[field];
      if (part && start !== undefined) this.quantities[field]!.set(part, start);
      else if (part) scatter(part, targets, this.quantities[field]!);
    }
  }

  #fillNumbers({ count, numbers }: Segment, targets: Int32Array, first: number, base: number): void {
    const { offset, length, quoted, precedence, flags, ms, nanos } = this;
    for (let row = 0, at = 0; row < count; row++, at += NUMBERS) {
      const record = targets[row]!;
      if (record < 0) continue;
      const isRevised = record < first;
      if (isRevised) this.#clearFields(record);
      const bits = numbers[at + FLAGS]! | 0;
      offset[record] = base + numbers[at + OFFSET]!;
      length[record] = numbers[at + LENGTH]!;
      flags[record] = isRevised ? (flags[record]! & RELATIONS) | bits : bits;
      // A page that is never touched costs nothing, and a Beads log has only zeros for these.
      if (isRevised || numbers[at + QUOTED] !== 0 || numbers[at + PRECEDENCE] !== 0) {
        quoted[record] = numbers[at + QUOTED]!;
        precedence[record] = numbers[at + PRECEDENCE]!;
      }
      if (isRevised && bits & UNTIMED) continue;
      ms[record] = numbers[at + MS]!;
      nanos[record] = numbers[at + NANOS]!;
    }
  }

  #clearFields(record: number): void {
    for (const column of [...this.quantities, ...Object.values(this.keywords).map(({ codes }) => codes)])
      if (column[record] !== 0) column[record] = 0;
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
