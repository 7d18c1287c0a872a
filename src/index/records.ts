import { resized, type ColumnType, type Numbers } from './columns.ts';
import { KeywordColumn, type Recall } from './keyword-column.ts';
import { RELATIONS, UNTIMED } from './flags.ts';
import { KeyTable } from './key-table.ts';
import { KEYWORDS, QUANTITIES } from './readers.ts';
import { ROW_NAMES, type Segment } from './segment.ts';

export type KeywordName = (typeof KEYWORDS)[number];

function scatter(part: Numbers, targets: Int32Array, column: Numbers): void {
  for (let row = 0; row < targets.length; row++) if (targets[row]! >= 0) column[targets[row]!] = part[row]!;
}

/** What is kept in memory of each entry: `ROW_COLUMNS`, and more. A record is a place in them, in order of arrival. */
export class Records {
  count = 0;
  /** Which input it came from. */
  origin = new Uint32Array(0);
  offset = new Float64Array(0);
  length = new Uint32Array(0);
  quoted = new Uint32Array(0);
  precedence = new Float64Array(0);
  /** Orders records of equal time where `offset` does not. */
  position = new Float64Array(0);
  ms = new Float64Array(0);
  nanos = new Uint32Array(0);
  key = new Float64Array(0);
  flags = new Uint16Array(0);
  /** Stands for every field that no record has. Memory that is only reserved still makes V8 collect garbage. */
  #zeros = new Float64Array(0);
  quantities = QUANTITIES.map((): Numbers => this.#zeros);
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
    const grown = <Values extends Numbers>(column: Values): Values =>
      resized(column, capacity, column.subarray(0, this.count).findLastIndex(Boolean) + 1);
    for (const name of [...ROW_NAMES, 'origin', 'position'] as const)
      Object.assign(this, { [name]: grown(this[name]) });
    const zeros = new Float64Array(capacity);
    this.quantities = this.quantities.map((column) => (column === this.#zeros ? zeros : grown(column)));
    for (const column of Object.values(this.keywords))
      column.lengthen(new Uint8Array(zeros.buffer, 0, capacity), this.count);
    this.#zeros = zeros;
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
  claimNew({ count, rows }: Segment): number {
    const first = this.count;
    this.key.set(rows.key, first);
    return (this.count = this.#table.claimRun(first, first + count)) - first;
  }

  /**
   * Copies each row of a segment to its target, or with no targets to the records from `first` on.
   * A target before `first` is a record being revised.
   */
  fill(
    segment: Segment,
    targets: Int32Array | undefined,
    first: number,
    base: number,
    recallIn: (column: number) => Recall,
  ): void {
    const { keywords, quantities } = segment;
    if (targets) this.#scatterRows(segment, targets, first, base);
    else this.#appendRows(segment, first, base);
    for (let field = 0; field < keywords.length; field++) {
      const part = keywords[field];
      if (part) this.keywords[KEYWORDS[field]!].fill(part, targets ?? first, recallIn(field));
    }
    for (let field = 0; field < quantities.length; field++) {
      const part = quantities[field];
      if (!part) continue;
      this.#widen(field, part);
      if (targets) scatter(part, targets, this.quantities[field]!);
      else this.quantities[field]!.set(part, first);
    }
  }

  /** A quantity's column is as narrow as its parts have been. */
  #widen(field: number, part: Numbers): void {
    const [column, Type] = [this.quantities[field]!, part.constructor as ColumnType];
    if (column === this.#zeros) this.quantities[field] = new Type(column.length);
    else if (column.BYTES_PER_ELEMENT < part.BYTES_PER_ELEMENT)
      (this.quantities[field] = new Type(column.length)).set(column.subarray(0, this.count));
  }

  #appendRows({ rows }: Segment, first: number, base: number): void {
    for (const name of ROW_NAMES) if (name !== 'key') this[name].set(rows[name], first);
    for (let record = first; base !== 0 && record < this.count; record++) this.offset[record]! += base;
  }

  #scatterRows({ count, rows }: Segment, targets: Int32Array, first: number, base: number): void {
    const { offset, length, quoted, precedence, flags, ms, nanos } = this;
    for (let row = 0; row < count; row++) {
      const record = targets[row]!;
      if (record < 0) continue;
      const isRevised = record < first;
      if (isRevised) this.#clearFields(record);
      const bits = rows.flags[row]!;
      offset[record] = base + rows.offset[row]!;
      length[record] = rows.length[row]!;
      flags[record] = isRevised ? (flags[record]! & RELATIONS) | bits : bits;
      quoted[record] = rows.quoted[row] ?? 0;
      precedence[record] = rows.precedence[row] ?? 0;
      if (isRevised && bits & UNTIMED) continue;
      ms[record] = rows.ms[row]!;
      nanos[record] = rows.nanos[row]!;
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
