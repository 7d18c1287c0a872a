import type { Step } from '../model/step.ts';
import { Duplicates } from './duplicates.ts';
import { AMBIGUOUS, LABEL, REPEAT, SESSION, SPELLING, UNTIMED } from './flags.ts';
import type { LabelLinks } from './label-links.ts';
import type { Origin } from './origin.ts';
import type { ProblemList } from './problems.ts';
import { recallFrom } from './recall.ts';
import type { Records } from './records.ts';
import type { Segment, SegmentLabels } from './segment.ts';
import type { Timeline } from './timeline.ts';
import { Untimed } from './untimed.ts';

export interface Arrival {
  origin: Origin;
  segment: Segment;
  /** Where the segment's own bodies now start in the origin's home. */
  base?: number;
  positions?: ArrayLike<number>;
  /** About how many records the whole origin holds. */
  expected?: number;
  /** False while something that stands before it in the origin is still to come. */
  isNext?: boolean;
  /** Rows that are left out, each with the key of the step that its labels go to, or 0. */
  originals?: ReadonlyMap<number, number>;
}

interface Parts {
  records: Records;
  timeline: Timeline;
  labels: LabelLinks;
  problems: ProblemList;
  originOf: (record: number) => Origin;
  bytesOf: (record: number) => Buffer;
  step: (record: number) => Step | undefined;
  touch: (record: number) => void;
  /** Says that a text is gone from its source, and gives what stands for it. */
  lose: () => string;
}

/** A log whose entries all have one id must not take quadratic time. */
const MOST_TWINS_COMPARED = 32;

type Taken = [record: number, holder: number];

/** A revision's body stands elsewhere, so the first one's offset is kept as its position. */
const positionOf = ({ segment, base = 0, positions }: Arrival, row: number): number =>
  positions?.[row] ?? base + segment.rows.offset[row]!;

function countWithout(flag: number, flags: Uint16Array, from: number, to: number): number {
  let count = 0;
  for (let record = from; record < to; record++) if ((flags[record]! & flag) === 0) count++;
  return count;
}

/** Takes segments into the index. Each row becomes a new record, a revision of an old one, or a repeat. */
export class Intake {
  /** Records that are no labels, sessions or repeats. */
  entryCount = 0;
  repeatCount = 0;
  readonly duplicates: Duplicates;
  readonly untimed: Untimed;
  readonly #index: Parts;

  constructor(index: Parts) {
    this.#index = index;
    this.duplicates = new Duplicates(index);
    this.untimed = new Untimed(index.records);
  }

  add(arrival: Arrival): void {
    const { origin, segment, base = 0, expected = 0, isNext = true, originals } = arrival;
    const { records, timeline, problems } = this.#index;
    const { count } = segment;
    const first = records.count;
    records.reserve(first + count, expected);
    if (originals || segment.aliases.length > 0) this.#addAliases(arrival);

    // Nearly every row is new, and that takes no loop here.
    const claimed = originals ? 0 : records.claimNew(segment);
    for (let row = 0; row < claimed && !origin.isVerbatim; row++)
      records.position[first + row] = positionOf(arrival, row);
    const taken: Taken[] = [];
    const targets = claimed < count ? this.#targetsOf(arrival, first, taken) : undefined;
    records.fill(segment, targets, first, base, recallFrom(origin, segment, base, this.#index.lose));
    if (origin.rank > 0) records.origin.fill(origin.rank, first, records.count);

    this.untimed.add(first, records.count, isNext);
    this.entryCount += countWithout(SESSION, records.flags, first, records.count);
    for (const [record, holder] of taken) this.#sortOut(record, holder);
    if (segment.labels) this.#addLabels(segment.labels, targets, first);
    timeline.add(first, records.count);
    for (const [offset, message] of segment.problems) problems.addAt(() => [origin, offset], message);
  }

  #addAliases({ segment: { rows, aliases }, originals }: Arrival): void {
    const copies = new Map(Array.from(originals ?? [], ([row, key]) => [rows.key[row]!, key]));
    for (const [alias, key] of [...copies, ...aliases])
      this.#index.records.aliases.set(alias, copies.get(key) ?? key);
  }

  /** The record that each row becomes, or -1. The rows that `claimNew` took are those from `first` on. */
  #targetsOf(arrival: Arrival, first: number, taken: Taken[]): Int32Array {
    const { records, originOf } = this.#index;
    const { origin, segment, originals } = arrival;
    const claimed = records.count - first;
    const targets = new Int32Array(segment.count).fill(-1);
    for (let row = 0; row < claimed; row++) targets[row] = first + row;
    for (let row = claimed; row < segment.count; row++) {
      if (originals?.has(row)) continue;
      const holder = records.claim(segment.rows.key[row]!);
      const isRevision =
        holder < records.count &&
        origin.reviser !== undefined &&
        (holder >= first || originOf(holder).reviser === origin.reviser);
      const met = !isRevision && holder < first ? this.#counterpartOf(holder, arrival, row) : undefined;
      if (isRevision) {
        // A label never changes.
        const isLabel = (segment.rows.flags[row]! | records.flags[holder]!) & LABEL;
        if (holder >= first || (!isLabel && this.#admit(holder, arrival, row))) targets[row] = holder;
      } else if (met !== undefined) {
        this.repeatCount++;
        if (this.#admit(met, arrival, row)) targets[row] = met;
      } else {
        const record = (targets[row] = records.count++);
        if (record !== holder) taken.push([record, holder]);
        if (!origin.isVerbatim) records.position[record] = positionOf(arrival, row);
      }
    }
    return targets;
  }

  #addLabels(given: SegmentLabels, targets: Int32Array | undefined, first: number): void {
    const { records, labels } = this.#index;
    for (let at = 0; at < given.row.length; at++) {
      const record = targets ? targets[given.row[at]!]! : first + given.row[at]!;
      if (record < first) labels.reword(record, given, at);
      if (record < first || records.flags[record]! & REPEAT || (targets && labels.isLabel(record))) continue;
      labels.add(record, given, at);
      this.entryCount--;
    }
  }

  /** The one record with its id that a row is the copy or the original of. Twins of one time go by their content. */
  #counterpartOf(holder: number, arrival: Arrival, row: number): number | undefined {
    const twins = this.duplicates.twinsOf(holder);
    if (twins.length > MOST_TWINS_COMPARED) return undefined;
    const met = [holder, ...twins].filter((record) => this.#meetsCopy(record, arrival, row));
    return met.length === 1 ? met[0] : undefined;
  }

  /** Whether a row and a record of another file are one step, of which at least one is an export's copy. */
  #meetsCopy(record: number, { origin, segment: { rows } }: Arrival, row: number): boolean {
    const { records, originOf } = this.#index;
    if (Math.min(rows.precedence[row] ?? 0, records.precedence[record]!) >= 0) return false;
    const [own, held] = [rows.flags[row]!, records.flags[record]!];
    if (originOf(record) === origin || (own ^ held) & (LABEL | SESSION)) return false;
    return (own & held & (SESSION | UNTIMED)) !== 0 || rows.ms[row] === records.ms[record];
  }

  /** Whether a row takes a record's place. Between files, the choice must not depend on which was read first. */
  #admit(record: number, arrival: Arrival, row: number): boolean {
    const {
      origin,
      segment: { rows },
    } = arrival;
    const { records, timeline, originOf, touch } = this.#index;
    const [flags, holder] = [rows.flags[row]!, originOf(record)];
    if (holder !== origin) {
      const advantage = (rows.precedence[row] ?? 0) - records.precedence[record]!;
      if (advantage < 0 || (advantage === 0 && origin.path > holder.path)) return false;
      records.origin[record] = origin.rank;
      records.position[record] = origin.isVerbatim ? 0 : positionOf(arrival, row);
    }
    if (holder !== origin || ((flags & UNTIMED) === 0 && rows.ms[row] !== records.ms[record]))
      timeline.disturb();
    if (records.flags[record]! & AMBIGUOUS) this.duplicates.willChange(record);
    touch(record);
    return true;
  }

  #sortOut(record: number, holder: number): void {
    const { records, timeline } = this.#index;
    const original = this.duplicates.originalOf(record, holder);
    if (original === record) return this.#markAmbiguous(record, holder);
    records.flags[record]! |= REPEAT;
    this.repeatCount++;
    this.entryCount -= Number(!(records.flags[record]! & SESSION));
    // Files load from the end, yet the first copy is the one whose place counts.
    if (records.comparePlaces(record, original) >= 0) return;
    for (const column of [records.origin, records.position, records.offset, records.length, records.quoted])
      [column[record], column[original]] = [column[original]!, column[record]!];
    records.flags[original] = (records.flags[original]! & ~SPELLING) | (records.flags[record]! & SPELLING);
    this.untimed.swapped(original, record);
    timeline.disturb();
  }

  #markAmbiguous(record: number, holder: number): void {
    const { records, problems, labels, originOf, step, touch } = this.#index;
    const message = `id ${step(record)?.id} belongs to more than one entry; all are kept, and left out of datasets`;
    for (const twin of this.duplicates.twinsOf(holder).length === 1 ? [holder, record] : [record]) {
      records.flags[twin]! |= AMBIGUOUS;
      problems.addAt(() => [originOf(twin), records.offset[twin]!], message);
      touch(twin);
    }
    labels.share(holder, record);
  }
}
