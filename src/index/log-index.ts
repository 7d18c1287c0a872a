import type { Entry } from '../model/entry.ts';
import { FAILED, RUNNING, type Facet } from '../model/facts.ts';
import { digest, keyOf } from '../model/hash.ts';
import { readBytes } from '../io/json/lines.ts';
import { canonicalJson } from '../text/json.ts';
import { entryIn } from './bodies.ts';
import {
  AMBIGUOUS,
  CANONICAL,
  ENCODED,
  isRow,
  LABEL,
  LABELLED,
  NON_ASCII,
  REPEAT,
  UNTIMED,
} from './flags.ts';
import { LabelLinks } from './label-links.ts';
import type { Origin } from './origin.ts';
import { ProblemList } from './problems.ts';
import { Records } from './records.ts';
import { FLAGS, KEY, MS, NUMBERS, OFFSET, type Summary } from './summary.ts';
import { placeOf, Timeline } from './timeline.ts';
import { Untimed } from './untimed.ts';

/** What a round of indexing did, beyond adding records. */
export interface Change {
  /** Older records whose flags or content changed. */
  touched: number[];
  reordered: boolean;
  /** Issue titles changed, which any record's text may depend on. */
  retitled: boolean;
}

export interface Arrival {
  origin: Origin;
  summary: Summary;
  positions?: readonly number[];
  /** About how many records the whole origin holds. */
  expected?: number;
  /** False while something that stands before it in the origin is still to come. */
  isNext?: boolean;
}

const NO_TWINS: readonly number[] = [];

/** All that is known of the open logs without reading them again: columns, order, label links and problems. */
export class LogIndex {
  readonly records = new Records();
  readonly timeline = new Timeline(this.records);
  readonly origins: Origin[] = [];
  readonly problems = new ProblemList();
  readonly labels = new LabelLinks({
    records: this.records,
    idOf: (record) => this.entry(record)?.id ?? '',
    twinsOf: (record) => this.twinsOf(record),
    touch: (record) => this.#touch(record),
  });
  readonly titles = new Map<string, string>();
  /** Records below this are in the timeline and linked. */
  settledCount = 0;
  repeatCount = 0;
  /** A record no longer stands where it was found, so the file was rewritten in place. */
  isStale = false;

  readonly #untimed = new Untimed(this.records);
  readonly #twins = new Map<number, number[]>();
  readonly #byContent = new Map<string, number>();
  /** By the code of their turn. */
  readonly #calls: number[][] = [];
  #callsListedTo = 0;
  #entryCount = 0;
  #isComplete = false;
  #change: Change = { touched: [], reordered: false, retitled: false };

  get rowCount(): number {
    return this.#entryCount + (this.#isComplete ? this.labels.orphanCount : 0);
  }

  /** Whether `settle` has anything to tell. */
  get hasNews(): boolean {
    return this.records.count > this.settledCount || this.#change.touched.length > 0 || this.#change.retitled;
  }

  originOf(record: number): Origin {
    return this.origins[this.records.origin[record]!]!;
  }

  bytesOf(record: number): Buffer {
    return readBytes(this.originOf(record).fd, this.records.offset[record]!, this.records.length[record]!);
  }

  /** Reads a record from disk. Gives undefined rather than whatever now stands in its place. */
  entry(record: number): Entry | undefined {
    const entry = entryIn(this.bytesOf(record), this.records.key[record]);
    this.isStale ||= !entry;
    return entry;
  }

  /** The other records with the id of one that `find` gave. */
  twinsOf(record: number): readonly number[] {
    return this.#twins.get(record) ?? NO_TWINS;
  }

  /** The record with this id, or -1. */
  find(id: string): number {
    return this.findKey(keyOf(id));
  }

  /** The record with this key, or -1. A key outlives the index, and a record's number does not. */
  findKey(key: number): number {
    const record = this.records.find(key);
    return record < this.settledCount ? record : -1;
  }

  keyOf(record: number): number {
    return this.records.key[record]!;
  }

  /** In milliseconds. An entry with no time has its neighbour's. */
  timeOf(record: number): number {
    return this.records.ms[record]!;
  }

  /** The bytes that its body takes. */
  sizeOf(record: number): number {
    return this.records.length[record]!;
  }

  /** The order of the timeline. */
  readonly compare = this.records.compare;

  /** The first place among some rows, oldest first, whose record does not come before this one. */
  placeIn(rows: Uint32Array, record: number): number {
    return placeOf(rows, record, this.records);
  }

  isLabelled(record: number): boolean {
    return (this.records.flags[record]! & LABELLED) !== 0;
  }

  isFailed(record: number): boolean {
    return (this.records.flags[record]! & FAILED) !== 0;
  }

  isRunning(record: number): boolean {
    return (this.records.flags[record]! & RUNNING) !== 0;
  }

  valueOf(facet: Facet, record: number): string {
    return this.records.facets[facet].of(record);
  }

  hasValues(facet: Facet): boolean {
    return this.records.facets[facet].values.length > 1;
  }

  /** The calls of the turn with this id, oldest first. */
  callsOf(turnId: string): number[] {
    const { turn } = this.records.facets;
    if (turn.values.length === 1) return [];
    for (; this.#callsListedTo < this.settledCount; this.#callsListedTo++)
      (this.#calls[turn.codes[this.#callsListedTo]!] ??= []).push(this.#callsListedTo);
    const calls = this.#calls[turn.codeOf(turnId) ?? -1] ?? [];
    return calls.filter((record) => isRow(this.records.flags[record]!)).toSorted(this.compare);
  }

  /** Says that `titles` changed. */
  retitle(): void {
    this.#change.retitled = true;
  }

  add({ origin, summary, positions, expected = 0, isNext = true }: Arrival): void {
    const { records } = this;
    const { count, numbers } = summary;
    const first = records.count;
    this.origins[origin.rank] = origin;
    records.reserve(first + count, expected);
    records.prefetch(summary);
    for (const [alias, key] of summary.aliases) records.aliases.set(alias, key);

    /** The record that each row becomes, or -1. */
    const targets = new Int32Array(count);
    const taken: [record: number, holder: number][] = [];
    for (let row = 0; row < count; row++) {
      const holder = records.claim(numbers[row * NUMBERS + KEY]!);
      const isRevision =
        holder < records.count &&
        origin.reviser !== undefined &&
        (holder >= first || this.originOf(holder).reviser === origin.reviser);
      if (isRevision)
        targets[row] = holder >= first || this.#admitRevision(holder, summary, row) ? holder : -1;
      else if ((targets[row] = records.count++) !== holder) taken.push([targets[row]!, holder]);
    }
    records.fill(summary, targets, first);
    if (origin.rank > 0) records.origin.fill(origin.rank, first, records.count);
    // A revision moves in the spool, so its first offset is kept as its position.
    for (let row = 0; row < count && !origin.isVerbatim; row++) {
      if (targets[row]! >= first)
        records.position[targets[row]!] = positions?.[row] ?? numbers[row * NUMBERS + OFFSET]!;
    }

    this.#untimed.add(first, records.count, isNext);
    this.#entryCount += records.count - first;
    for (const [record, holder] of taken) if (this.#isRepeat(record, holder)) this.#entryCount--;
    for (const label of summary.labels) {
      const record = targets[label.row]!;
      if (record < first || records.flags[record]! & REPEAT || this.labels.linkAt(record)) continue;
      this.labels.add(record, label);
      this.#entryCount--;
    }
    this.timeline.add(first, records.count);
    for (const [offset, message] of summary.problems) this.problems.addAt(() => [origin, offset], message);
  }

  /** Orders and links what was added. `isComplete`: nothing more is waiting to be read. */
  settle(isComplete: boolean): Change {
    this.#isComplete = isComplete;
    if (isComplete && this.#untimed.finish()) this.timeline.disturb();
    const reordered = this.timeline.settle();
    this.labels.settle(isComplete);
    this.settledCount = this.records.count;
    const change = { ...this.#change, reordered };
    this.#change = { touched: [], reordered: false, retitled: false };
    return change;
  }

  #touch(record: number): void {
    if (record < this.settledCount) this.#change.touched.push(record);
  }

  /** A label never changes, and a resumed session's unfinished copy must not undo a finished call. */
  #admitRevision(record: number, { numbers }: Summary, row: number): boolean {
    const { records } = this;
    const [flags, ms] = [numbers[row * NUMBERS + FLAGS]!, numbers[row * NUMBERS + MS]!];
    if ((flags | records.flags[record]!) & LABEL || flags & ~records.flags[record]! & RUNNING) return false;
    if ((flags & UNTIMED) === 0 && ms !== records.ms[record]) this.timeline.disturb();
    this.#touch(record);
    return true;
  }

  /** Sorts out a record whose id is taken: it is a copy, or the id is ambiguous. */
  #isRepeat(record: number, holder: number): boolean {
    const { records } = this;
    const original = this.bytesOf(record).equals(this.bytesOf(holder))
      ? holder
      : this.#sameContent(record, holder);
    if (original === record) {
      this.#markAmbiguous(record, holder);
      return false;
    }
    records.flags[record]! |= REPEAT;
    this.repeatCount++;
    // Files load from the end, yet the first copy is the one whose place counts.
    if (records.comparePlaces(record, original) < 0) {
      for (const column of [records.origin, records.position, records.offset, records.length]) {
        [column[record], column[original]] = [column[original]!, column[record]!];
      }
      const spelling = ENCODED | CANONICAL | NON_ASCII;
      records.flags[original] = (records.flags[original]! & ~spelling) | (records.flags[record]! & spelling);
      this.#untimed.swapped(original, record);
      this.timeline.disturb();
    }
    return true;
  }

  #sameContent(record: number, holder: number): number {
    const claim = (claimant: number): number => {
      const content = digest(canonicalJson(this.entry(claimant)));
      if (!this.#byContent.has(content)) this.#byContent.set(content, claimant);
      return this.#byContent.get(content)!;
    };
    if (!this.#twins.has(holder)) claim(holder);
    return claim(record);
  }

  #markAmbiguous(record: number, holder: number): void {
    const { records } = this;
    const twins = this.#twins.get(holder) ?? [];
    const message = `id ${this.entry(record)?.id} belongs to more than one entry; all are kept, and left out of datasets`;
    for (const twin of twins.length === 0 ? [holder, record] : [record]) {
      records.flags[twin]! |= AMBIGUOUS;
      this.problems.addAt(() => [this.originOf(twin), records.offset[twin]!], message);
      this.#touch(twin);
    }
    twins.push(record);
    this.#twins.set(holder, twins);
    this.labels.share(holder, record);
  }
}
