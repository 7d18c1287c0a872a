import {
  heldAmong,
  isRetraction,
  standingAmong,
  verdictOf,
  type Claim,
  type Verdict,
} from '../model/labels.ts';
import type { Label, Step } from '../model/step.ts';
import { AMBIGUOUS, ATTACHED, BAD, GOOD, LABEL, LABELLED, ORPHAN } from './flags.ts';
import { LabelTable } from './label-table.ts';
import { Link } from './link.ts';
import type { Records } from './records.ts';
import type { SegmentLabels } from './segment.ts';

export type { Link };
export type Wording = Pick<Link, 'value' | 'reason' | 'correction'>;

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

function flagsFor(labels: readonly Claim[]): number {
  const standing = standingAmong(labels);
  const verdict = verdictOf(standing);
  return (standing.length > 0 ? LABELLED : 0) | (verdict ? VERDICT_FLAGS[verdict] : 0);
}

/** Joins labels to their parents, wherever either stands, and keeps each parent's verdict in its flags. */
export class LabelLinks {
  /** Entries with a label that stands. */
  labelledCount = 0;
  readonly #around: Surroundings;
  readonly #table = new LabelTable((record) => this.#wordsOf(record));
  /** By their places. */
  readonly #links: (Link | undefined)[] = [];
  /** What a label makes of a record that has no other, by its value. */
  readonly #flagsAlone: (record: number) => number;
  /** The places of those that have no parent. */
  #waiting: number[] = [];
  #onlyBy: string | undefined;

  constructor(around: Surroundings) {
    this.#around = around;
    this.#flagsAlone = around.records.keywords.label.map((value) =>
      flagsFor([{ value, reviewer: '', retracted: false, supersedes: undefined }]),
    );
  }

  get orphanCount(): number {
    return this.#waiting.length;
  }

  get isBlind(): boolean {
    return this.#onlyBy !== undefined;
  }

  get parents(): Iterable<number> {
    return this.#table.parents;
  }

  /** Takes the label at a place among a segment's. */
  add(record: number, given: SegmentLabels, at: number): void {
    this.#table.reserve(this.#around.records.key.length);
    this.#waiting.push(this.#table.add(record, given, at));
  }

  /** An export's copy of a label may have lost some of its words, which the label itself has. */
  reword(record: number, given: SegmentLabels, at: number): void {
    const place = this.#table.placeOf(record);
    if (place === 0) return;
    this.#table.reword(place, given, at);
    if (this.#parentOf(record) >= 0) this.#around.touch(this.#parentOf(record));
  }

  /** Links what can be linked. While `isLoaded` is false, a missing parent may still come. */
  settle(isLoaded: boolean): void {
    const { records, twinsOf } = this.#around;
    const unsettled = new Set<number>();
    if (this.#waiting.length > 0) this.#table.reserve(records.key.length);
    this.#waiting = this.#waiting.filter((place) => !this.#attach(place, isLoaded, unsettled));
    for (const parent of unsettled) {
      this.#update(parent);
      // A label on a label may retract it, which changes what stands further up. The loop comes to those too.
      if ((records.flags[parent]! & (LABEL | AMBIGUOUS)) === 0) continue;
      for (const record of [parent, ...twinsOf(parent)])
        if (this.#parentOf(record) >= 0) unsettled.add(this.#parentOf(record));
    }
  }

  /** Blind review: on an entry that this reviewer has not judged, others' labels do not count. */
  hideOthersFrom(reviewer: string | undefined): void {
    this.#onlyBy = reviewer;
    for (const parent of this.#table.parents) this.#update(parent);
  }

  /** Reads the reasons that were left in the source, a few at each step. */
  *recallWords(): Generator<void> {
    for (let place = 1, count = 0; place <= this.#table.count; place++)
      if (this.#table.recall(place) && ++count % RECALLED_A_STEP === 0) yield;
  }

  isLabel(record: number): boolean {
    return this.#table.placeOf(record) > 0;
  }

  linkAt(record: number): Link | undefined {
    const place = this.#table.placeOf(record);
    return place === 0 ? undefined : this.#linkIn(place);
  }

  /** Every label ever put on a record, oldest first, each knowing whether it was retracted. */
  wholeHistory(record: number): readonly Link[] {
    const { records } = this.#around;
    const links = this.#childrenOf(record);
    if (!links) return NONE;
    if (links.length > 1) links.sort(this.#compare);
    for (const link of links) {
      link.retracted = this.#isRetracted(link, 0);
      const superseded = link.supersedesKey === 0 ? undefined : this.linkAt(records.find(link.supersedesKey));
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
    return this.#table.count > 0 && this.#lastChildOf(record) > 0;
  }

  /** Whether more than one label was ever put on it. */
  hasSeveral(record: number): boolean {
    const last = this.#lastChildOf(record);
    return last > 0 && this.#table.columns.sibling[last]! > 0;
  }

  /** The labels of a labelled record, in no order and whether or not they stand. */
  everPutOn(record: number): readonly Link[] {
    const { records } = this.#around;
    if ((records.flags[record]! & LABELLED) === 0) return NONE;
    return this.#childrenOf(record) ?? NONE;
  }

  /** Whether one of those passes a test of its words. A search asks it of every row, so it makes no links. */
  everSaid(record: number, test: (wording: Wording) => boolean): boolean {
    const table = this.#table;
    for (let place = this.#lastChildOf(record); place > 0; place = table.columns.sibling[place]!) {
      const value = this.#around.records.keywords.label.of(table.columns.record[place]!);
      if (
        test({
          value,
          reason: table.wordsAt(place, 'reason'),
          correction: table.wordsAt(place, 'correction'),
        })
      )
        return true;
    }
    return false;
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
    const byTime = records.compareTimes(left, right);
    if (byTime !== 0) return byTime;
    const [leftId, rightId] = [step(left)?.id ?? '', step(right)?.id ?? ''];
    return leftId === rightId ? records.comparePlaces(left, right) : leftId < rightId ? -1 : 1;
  };

  #wordsOf(record: number): Pick<Label, 'reason' | 'correction'> {
    const body = this.#around.step(record)?.body;
    return body?.type === 'label' ? body : { reason: this.#around.lose(), correction: '' };
  }

  #linkIn(place: number): Link {
    const [links, table] = [this.#links, this.#table];
    while (links.length <= place) links.push(undefined);
    const { reviewer, label } = this.#around.records.keywords;
    const record = table.columns.record[place]!;
    return (links[place] ??= new Link(table, place, reviewer.of(record), label.of(record)));
  }

  /** -1 unless the record is a label that is attached. */
  #parentOf(record: number): number {
    const place = this.#table.placeOf(record);
    return place === 0 ? -1 : this.#table.columns.parent[place]!;
  }

  /** False if its parent is not here. Nearly every parent has one label, and the others are left in `unsettled`. */
  #attach(place: number, isLoaded: boolean, unsettled: Set<number>): boolean {
    const { records, touch } = this.#around;
    const { flags } = records;
    const table = this.#table;
    const record = table.columns.record[place]!;
    const parentKey = table.columns.parentKey[place]!;
    const parent = parentKey === records.key[record] ? -1 : records.find(parentKey);
    const before = flags[record]!;
    flags[record] = parent < 0 ? before | (isLoaded ? ORPHAN : 0) : (before & ~ORPHAN) | ATTACHED;
    if (flags[record] !== before) touch(record);
    if (parent < 0) return false;
    const isAlone =
      table.lastChildOf(parent) === 0 &&
      table.lastChildOf(record) === 0 &&
      ((flags[parent]! & (LABEL | AMBIGUOUS)) | (before & AMBIGUOUS)) === 0;
    table.attach(place, parent);
    if (isAlone && this.#onlyBy === undefined) this.#mark(parent, this.#flagsAlone(record));
    else unsettled.add(parent);
    return true;
  }

  #update(parent: number): void {
    const bits = flagsFor(this.history(parent));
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

  #lastChildOf(record: number): number {
    const { records } = this.#around;
    return this.#table.lastChildOf(
      records.flags[record]! & AMBIGUOUS ? records.find(records.key[record]!) : record,
    );
  }

  #childrenOf(record: number): Link[] | undefined {
    let place = this.#lastChildOf(record);
    if (place === 0) return undefined;
    const links = [this.#linkIn(place)];
    while ((place = this.#table.columns.sibling[place]!) > 0) links.push(this.#linkIn(place));
    return links;
  }

  #isRetracted(link: Link, depth: number): boolean {
    const children = depth < DEEPEST_RETRACTION ? this.#childrenOf(link.record) : undefined;
    return (
      children?.some((child) => isRetraction(child.value) && !this.#isRetracted(child, depth + 1)) ?? false
    );
  }
}
