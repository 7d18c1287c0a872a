import type { Step } from '../model/step.ts';
import { Duplicates } from './duplicates.ts';
import { AMBIGUOUS, LABEL, REPEAT, SESSION, SPELLING, UNTIMED } from './flags.ts';
import type { LabelLinks } from './label-links.ts';
import type { Origin } from './origin.ts';
import type { ProblemList } from './problems.ts';
import { recallFrom } from './recall.ts';
import type { Records } from './records.ts';
import { FLAGS, KEY, MS, NUMBERS, OFFSET, PRECEDENCE, type Segment } from './segment.ts';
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

  add({ origin, segment, base = 0, positions, expected = 0, isNext = true, originals }: Arrival): void {
    const { records, timeline, problems } = this.#index;
    const { count, numbers } = segment;
    const first = records.count;
    records.reserve(first + count, expected);
    const copies = new Map(Array.from(originals ?? [], ([row, key]) => [numbers[row * NUMBERS + KEY]!, key]));
    for (const [alias, key] of [...copies, ...segment.aliases])
      records.aliases.set(alias, copies.get(key) ?? key);

    /** The record that each row becomes, or -1. */
    const targets = new Int32Array(count).fill(-1);
    const taken: [record: number, holder: number][] = [];
    // Nearly every row of a log is new, and that takes a tighter loop.
    const claimed = origin.isVerbatim && !originals ? records.claimNew(segment, targets) : 0;
    for (let row = claimed; row < count; row++) {
      if (originals?.has(row)) continue;
      const holder = records.claim(numbers[row * NUMBERS + KEY]!);
      const isRevision =
        holder < records.count &&
        origin.reviser !== undefined &&
        (holder >= first || this.#index.originOf(holder).reviser === origin.reviser);
      if (isRevision) {
        // A label never changes.
        const isLabel = (numbers[row * NUMBERS + FLAGS]! | records.flags[holder]!) & LABEL;
        targets[row] =
          holder >= first || (!isLabel && this.#admit(holder, { origin, segment, base, positions }, row))
            ? holder
            : -1;
        continue;
      }
      if (holder < first && this.#meetsCopy(holder, { origin, segment }, row)) {
        this.repeatCount++;
        targets[row] = this.#admit(holder, { origin, segment, base, positions }, row) ? holder : -1;
        continue;
      }
      const record = (targets[row] = records.count++);
      if (record !== holder) taken.push([record, holder]);
      // A revision's body stands elsewhere, so the first one's offset is kept as its position.
      if (!origin.isVerbatim)
        records.position[record] = positions?.[row] ?? base + numbers[row * NUMBERS + OFFSET]!;
    }
    records.fill(segment, targets, first, base, recallFrom(origin, segment, base, this.#index.lose));
    if (origin.rank > 0) records.origin.fill(origin.rank, first, records.count);

    this.untimed.add(first, records.count, isNext);
    this.entryCount += countWithout(SESSION, records.flags, first, records.count);
    for (const [record, holder] of taken) this.#sortOut(record, holder);
    this.#addLabels(segment, targets, first);
    timeline.add(first, records.count);
    for (const [offset, message] of segment.problems) problems.addAt(() => [origin, offset], message);
  }

  #addLabels(segment: Segment, targets: Int32Array, first: number): void {
    const { records, labels } = this.#index;
    for (const label of segment.labels) {
      const record = targets[label.row]!;
      if (record < first) labels.reword(record, label);
      if (record < first || records.flags[record]! & REPEAT || labels.linkAt(record)) continue;
      labels.add(record, label);
      this.entryCount--;
    }
  }

  /** Whether a row and a record of another file are one step, of which at least one is an export's copy. */
  #meetsCopy(record: number, { origin, segment: { numbers } }: Arrival, row: number): boolean {
    const { records, originOf } = this.#index;
    const at = row * NUMBERS;
    if (Math.min(numbers[at + PRECEDENCE]!, records.precedence[record]!) >= 0) return false;
    const [own, held] = [numbers[at + FLAGS]!, records.flags[record]!];
    if (originOf(record) === origin || held & AMBIGUOUS || (own ^ held) & (LABEL | SESSION)) return false;
    return (own & held & (SESSION | UNTIMED)) !== 0 || numbers[at + MS] === records.ms[record];
  }

  /** Whether a row takes a record's place. Between files, the choice must not depend on which was read first. */
  #admit(
    record: number,
    { origin, segment: { numbers }, base = 0, positions }: Arrival,
    row: number,
  ): boolean {
    const { records, timeline, originOf, touch } = this.#index;
    const at = row * NUMBERS;
    const [flags, holder] = [numbers[at + FLAGS]!, originOf(record)];
    if (holder !== origin) {
      const advantage = numbers[at + PRECEDENCE]! - records.precedence[record]!;
      if (advantage < 0 || (advantage === 0 && origin.path > holder.path)) return false;
      records.origin[record] = origin.rank;
      records.position[record] = origin.isVerbatim ? 0 : (positions?.[row] ?? base + numbers[at + OFFSET]!);
    }
    if (holder !== origin || ((flags & UNTIMED) === 0 && numbers[at + MS] !== records.ms[record]))
      timeline.disturb();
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
