import { staleError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import type { Verdict } from '../model/labels.ts';
import type { Step } from '../model/step.ts';
import { bodyAt, stepIn } from './body-home.ts';
import { timesToClose } from './closes.ts';
import { valuesIn, type Measure, type Standing } from './field-types.ts';
import { FieldValues } from './field-values.ts';
import { Findings } from './findings.ts';
import { firstVerdictValues } from './first-verdicts.ts';
import { AMBIGUOUS, isRow, LABELLED, ORPHAN, REPEAT, UNTIMED } from './flags.ts';
import { Intake, type Arrival } from './intake.ts';
import { isChanged } from './judged.ts';
import { LabelLinks, verdictFrom } from './label-links.ts';
import type { Origin } from './origin.ts';
import { ProblemList } from './problems.ts';
import { Sessions } from './sessions.ts';
import { Timeline } from './timeline.ts';

/** What a round of indexing did, beyond adding records. */
export interface IndexChange {
  /** Older records whose labels or content changed. */
  touched: number[];
  reordered: boolean;
  /** Issue titles changed, which any record's text may depend on. */
  retitled: boolean;
}

const noChange = (): IndexChange => ({ touched: [], reordered: false, retitled: false });

/** All that is known of the open logs without reading them again. A record is a number that only this index can read. */
export class LogIndex extends FieldValues implements Standing {
  readonly timeline = new Timeline(this.records);
  readonly origins: Origin[] = [];
  readonly problems = new ProblemList();
  readonly labels = new LabelLinks({
    records: this.records,
    step: (record) => this.step(record),
    lose: () => this.#lose(),
    twinsOf: (record) => this.twinsOf(record),
    touch: (record) => this.#touch(record),
  });
  readonly sessions: Sessions = new Sessions(this.records, this.timeline, () => this.stateTest('session'));
  readonly findings: Findings = new Findings(this.records, this.timeline, {
    timeOf: (record) => this.timeOf(record),
    actorOf: (record) => this.records.keywords.actor.of(record),
    isClose: (record) => this.#isClose(record),
    issueOf: (record) => this.records.keywords.issue.codes[record]!,
    issueCount: () => this.records.keywords.issue.size,
    step: (record) => this.step(record),
    turnBefore: (record) => {
      const rows = this.sessions.rowsOf(record);
      return rows.subarray(0, Math.max(0, rows.indexOf(record))).findLast(this.stateTest('asked')) ?? -1;
    },
  });
  readonly #isClose = this.stateTest('closed');
  readonly titles = new Map<string, string>();
  /** What each issue asks for. */
  readonly briefs = new Map<string, { description: string; criteria: string }>();
  /** The order of the timeline. */
  readonly compare = this.records.compare;
  /** Records below this are in the timeline and linked. */
  settledCount = 0;
  /** A record no longer stands where it was found, so its file was rewritten. */
  isStale = false;
  /** Some text that was left in its source was gone when it was needed, so an answer may lack it. */
  hasLostText = false;

  readonly #intake = new Intake({
    records: this.records,
    timeline: this.timeline,
    labels: this.labels,
    problems: this.problems,
    originOf: (record) => this.originOf(record),
    bytesOf: (record) => this.#bodyOf(record),
    step: (record) => this.step(record),
    touch: (record) => this.#touch(record),
    lose: () => this.#lose(),
  });
  /** By the code of their turn. */
  readonly #calls: number[][] = [];
  #callsListedTo = 0;
  #timesToClose: Map<number, number> | undefined;
  #isComplete = false;
  #change = noChange();

  /** Settled or not, labels and repeats included. */
  get recordCount(): number {
    return this.records.count;
  }

  get rowCount(): number {
    return this.#intake.entryCount + (this.#isComplete ? this.labels.orphanCount : 0);
  }

  get repeatCount(): number {
    return this.#intake.repeatCount;
  }

  /** Whether `settle` has anything to tell. */
  get hasNews(): boolean {
    return this.records.count > this.settledCount || this.#change.touched.length > 0 || this.#change.retitled;
  }

  add(arrival: Arrival): void {
    this.origins[arrival.origin.rank] = arrival.origin;
    this.#intake.add(arrival);
  }

  /** Says that `titles` changed. */
  retitle(): void {
    this.#change.retitled = true;
  }

  /** Orders and links what was added. `isComplete`: nothing more is waiting to be read. */
  settle(isComplete: boolean): IndexChange {
    this.#isComplete = isComplete;
    if (isComplete && this.#intake.untimed.finish()) this.timeline.disturb();
    const reordered = this.timeline.settle();
    if (this.hasNews || reordered) {
      this.sessions.forget();
      this.#timesToClose = undefined;
    }
    // Before the labels, which touch records without revising them.
    for (const record of this.findings.settle(this.settledCount, this.#change.touched, isComplete))
      this.#touch(record);
    this.labels.settle(isComplete);
    this.settledCount = this.records.count;
    const change = { ...this.#change, reordered };
    this.#change = noChange();
    return change;
  }

  /** Reads a record from disk. Gives undefined rather than whatever now stands in its place. */
  step(record: number): Step | undefined {
    const step = stepIn(this.originOf(record).bodies, this.#bodyOf(record), this.records.key[record]);
    this.isStale ||= !step;
    return step;
  }

  /** Like `step`, for a caller that cannot wait for the log to be read again. */
  require(record: number): Step {
    const step = this.step(record);
    if (!step) throw staleError();
    return step;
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

  /** Whether a step with this key has arrived, settled or not. */
  has(key: number): boolean {
    return this.records.find(key) >= 0;
  }

  /** The other records with the id of one that `find` gave. */
  twinsOf(record: number): readonly number[] {
    return this.#intake.duplicates.twinsOf(record);
  }

  /** The calls of a turn, oldest first. */
  callsOf({ id, formerIds = [] }: Pick<Step, 'id' | 'formerIds'>): number[] {
    const { turn } = this.records.keywords;
    if (turn.size === 1) return [];
    for (; this.#callsListedTo < this.settledCount; this.#callsListedTo++) {
      const code = turn.codes[this.#callsListedTo]!;
      if (code > 0) (this.#calls[code] ??= []).push(this.#callsListedTo);
    }
    const calls = [id, ...formerIds].flatMap((name) => this.#calls[turn.codeOf(name) ?? -1] ?? []);
    return calls.filter((record) => this.isRow(record)).toSorted(this.compare);
  }

  originOf(record: number): Origin {
    return this.origins[this.records.origin[record]!]!;
  }

  keyOf(record: number): number {
    return this.records.key[record]!;
  }

  /** In milliseconds. A step with no time has its neighbour's. */
  timeOf(record: number): number {
    return this.records.ms[record]!;
  }

  /** The bytes that reading it takes. */
  sizeOf(record: number): number {
    return this.records.length[record]! + this.records.quoted[record]!;
  }

  /** Whether lists show it: it is no repeat, and no label that shows on its parent. */
  isRow(record: number): boolean {
    return isRow(this.records.flags[record]!);
  }

  isRepeat(record: number): boolean {
    return this.#hasFlag(record, REPEAT);
  }

  isLabelled(record: number): boolean {
    return this.#hasFlag(record, LABELLED);
  }

  isOrphan(record: number): boolean {
    return this.#hasFlag(record, ORPHAN);
  }

  isAmbiguous(record: number): boolean {
    return this.#hasFlag(record, AMBIGUOUS);
  }

  hasOwnTime(record: number): boolean {
    return !this.#hasFlag(record, UNTIMED);
  }

  isChanged(record: number): boolean {
    return this.isLabelled(record) && isChanged(this, record);
  }

  isFailed(record: number): boolean {
    return this.stateTest('failed')(record);
  }

  firstVerdictsOf(record: number): string {
    return firstVerdictValues(this, record);
  }

  verdictOf(record: number): Verdict | null {
    return verdictFrom(this.records.flags[record]!);
  }

  readonly timeToClose: Measure = (record) => {
    const isClose = this.#isClose;
    if (!isClose(record)) return undefined;
    if (!this.#timesToClose) {
      const matters = this.records.keywords.is.map((held) =>
        valuesIn(held).some((name) => name === 'closed' || name === 'started'),
      );
      const changes: number[] = [];
      for (const row of this.timeline.all)
        if (matters(row) && this.isRow(row) && this.hasOwnTime(row)) changes.push(row);
      this.#timesToClose = timesToClose(this.records, changes, isClose);
    }
    return this.#timesToClose.get(record);
  };

  protected get standing(): Standing {
    return this;
  }

  #hasFlag(record: number, flag: number): boolean {
    return (this.records.flags[record]! & flag) !== 0;
  }

  #bodyOf(record: number): Buffer {
    return bodyAt(this.originOf(record).bodies, this.records.offset[record]!, this.records.length[record]!);
  }

  #lose(): string {
    this.isStale = this.hasLostText = true;
    return '';
  }

  #touch(record: number): void {
    if (record < this.settledCount) this.#change.touched.push(record);
  }
}
