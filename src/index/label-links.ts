import { heldAmong, isRetraction, standingAmong, verdictOf, type Verdict } from '../model/labels.ts';
import type { Label, Step } from '../model/step.ts';
import { ByRecord } from './by-record.ts';
import { AMBIGUOUS, ATTACHED, BAD, GOOD, LABEL, LABELLED, ORPHAN } from './flags.ts';
import { Link } from './link.ts';
import type { Records } from './records.ts';
import type { LabelSummary } from './segment.ts';

export type { Link };

interface Surroundings {
  records: Records;
  step: (record: number) => Step | undefined;
  /** Says that a text is gone from its source, and gives what stands for it. */
  lose: () => string;
  /** The other records that have this one's id. */
  twinsOf: (record: number) => readonly number[];
  touch: (record: number) => void;
}

const LABEL_FLAGS = LABELLED | GOOD | BAD;
const NONE: readonly Link[] = [];
const VERDICT_FLAGS = { good: GOOD, bad: BAD, disputed: GOOD | BAD };
/** Retractions of retractions are followed this far, which also ends a cycle. */
const DEEPEST_RETRACTION = 32;
const RECALLED_A_STEP = 256;

export function verdictFrom(flags: number): Verdict | null {
  if (flags & GOOD) return flags & BAD ? 'disputed' : 'good';
  return flags & BAD ? 'bad' : null;
}

/** Joins labels to their parents, wherever either stands, and keeps each parent's verdict in its flags. */
export class LabelLinks {
  /** Entries with a label that stands. */
  labelledCount = 0;
  readonly #around: Surroundings;
  readonly #byRecord = new ByRecord<Link>();
  readonly #byParent = new ByRecord<Link[]>();
  #waiting: Link[] = [];
  #onlyBy: string | undefined;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get orphanCount(): number {
    return this.#waiting.length;
  }

  get isBlind(): boolean {
    return this.#onlyBy !== undefined;
  }

  get parents(): Iterable<number> {
    return this.#byParent.keys;
  }

  add(record: number, summary: LabelSummary): void {
    const { reviewer, label } = this.#around.records.keywords;
    const link = new Link(record, summary, reviewer.of(record), label.of(record), this.#wordsOf);
    this.#byRecord.add(record, link, this.#around.records.key.length);
    this.#waiting.push(link);
  }

  /** An export's copy of a label may have lost some of its words, which the label itself has. */
  reword(record: number, summary: LabelSummary): void {
    const link = this.#byRecord.get(record);
    if (link && link.parent >= 0) this.#around.touch(link.parent);
    link?.reword(summary);
  }

  /** Links what can be linked. While `isLoaded` is false, a missing parent may still come. */
  settle(isLoaded: boolean): void {
    const { records, touch } = this.#around;
    const parents = new Set<number>();
    this.#waiting = this.#waiting.filter((link) => {
      const parent = link.parentKey === records.key[link.record] ? -1 : records.find(link.parentKey);
      const before = records.flags[link.record]!;
      const after = parent < 0 ? before | (isLoaded ? ORPHAN : 0) : (before & ~ORPHAN) | ATTACHED;
      records.flags[link.record] = after;
      if (after !== before) touch(link.record);
      if (parent < 0) return true;
      link.parent = parent;
      const siblings = this.#byParent.get(parent);
      if (siblings) siblings.push(link);
      else this.#byParent.add(parent, [link], records.key.length);
      parents.add(parent);
      return false;
    });
    for (const parent of parents) {
      this.#update(parent);
      // A label on a label may retract it, which changes what stands further up. The loop comes to those too.
      if ((records.flags[parent]! & (LABEL | AMBIGUOUS)) === 0) continue;
      for (const record of [parent, ...this.#around.twinsOf(parent)]) {
        const above = this.#byRecord.get(record)?.parent ?? -1;
        if (above >= 0) parents.add(above);
      }
    }
  }

  /** Blind review: on an entry that this reviewer has not judged, others' labels do not count. */
  hideOthersFrom(reviewer: string | undefined): void {
    this.#onlyBy = reviewer;
    for (const parent of this.#byParent.keys) this.#update(parent);
  }

  /** Reads the reasons that were left in the source, a few at each step. */
  *recallWords(): Generator<void> {
    let count = 0;
    for (const link of this.#byRecord.values) if (link.recall() && ++count % RECALLED_A_STEP === 0) yield;
  }

  linkAt(record: number): Link | undefined {
    return this.#byRecord.get(record);
  }

  /** Every label ever put on a record, oldest first, each knowing whether it was retracted. */
  wholeHistory(record: number): readonly Link[] {
    const { records } = this.#around;
    const links = this.#childrenOf(record);
    if (!links) return NONE;
    if (links.length > 1) links.sort(this.#compare);
    for (const link of links) {
      link.retracted = this.#isRetracted(link, 0);
      const superseded =
        link.supersedesKey === 0 ? undefined : this.#byRecord.get(records.find(link.supersedesKey));
      link.supersedes = superseded?.parent === link.parent ? superseded : undefined;
    }
    return links;
  }

  /** As much of that as blind review lets be seen. */
  history(record: number): readonly Link[] {
    const links = this.wholeHistory(record);
    if (this.#onlyBy === undefined) return links;
    const own = links.filter((link) => link.reviewer === this.#onlyBy);
    return verdictOf(heldAmong(own)) ? links : own;
  }

  hasHistory(record: number): boolean {
    return this.#byParent.keys.length > 0 && this.#childrenOf(record) !== undefined;
  }

  /** The labels of a labelled record, in no order and whether or not they stand. */
  everPutOn(record: number): readonly Link[] {
    const { records } = this.#around;
    if ((records.flags[record]! & LABELLED) === 0) return NONE;
    return this.#childrenOf(record) ?? NONE;
  }

  standing(record: number): readonly Link[] {
    return (this.#around.records.flags[record]! & LABELLED) === 0
      ? NONE
      : standingAmong(this.history(record));
  }

  /** A label names an id, so it shows on every entry that has it. */
  share(holder: number, twin: number): void {
    this.#mark(twin, this.#around.records.flags[holder]! & LABEL_FLAGS);
  }

  readonly #compare = ({ record: left }: Link, { record: right }: Link): number => {
    const { records, step } = this.#around;
    return records.compareTimes(left, right) || ((step(left)?.id ?? '') < (step(right)?.id ?? '') ? -1 : 1);
  };

  readonly #wordsOf = (record: number): Pick<Label, 'reason' | 'correction'> => {
    const body = this.#around.step(record)?.body;
    return body?.type === 'label' ? body : { reason: this.#around.lose(), correction: '' };
  };

  #update(parent: number): void {
    const standing = standingAmong(this.history(parent));
    const verdict = verdictOf(standing);
    const bits = (standing.length > 0 ? LABELLED : 0) | (verdict ? VERDICT_FLAGS[verdict] : 0);
    this.#mark(parent, bits);
    for (const twin of this.#around.twinsOf(parent)) this.#mark(twin, bits);
  }

  #mark(record: number, bits: number): void {
    const { flags } = this.#around.records;
    if ((flags[record]! & LABEL) === 0)
      this.labelledCount += Number(bits !== 0) - Number((flags[record]! & LABELLED) !== 0);
    flags[record] = (flags[record]! & ~LABEL_FLAGS) | bits;
    this.#around.touch(record);
  }

  #childrenOf(record: number): Link[] | undefined {
    const { records } = this.#around;
    const parent = records.flags[record]! & AMBIGUOUS ? records.find(records.key[record]!) : record;
    return this.#byParent.get(parent);
  }

  #isRetracted(link: Link, depth: number): boolean {
    const children = depth < DEEPEST_RETRACTION ? this.#childrenOf(link.record) : undefined;
    return (
      children?.some((child) => isRetraction(child.value) && !this.#isRetracted(child, depth + 1)) ?? false
    );
  }
}
