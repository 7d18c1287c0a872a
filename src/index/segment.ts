import { isAscii } from 'node:buffer';
import type { Spelling } from '../formats/beads/scan.ts';
import type { SearchRange } from '../formats/transcripts/quote.ts';
import { hasMisfits, storedForm } from '../model/entry.ts';
import { keyOf } from '../model/hash.ts';
import { sealIn } from '../model/seal.ts';
import type { Label, Step } from '../model/step.ts';
import { CANONICAL_TIME, instantOf, type Instant } from '../model/time.ts';
import { toJson } from '../text/exact-json.ts';
import { resized, type KeywordPart } from './columns.ts';
import { FieldColumns } from './field-columns.ts';
import { CANONICAL, ENCODED, LABEL, LOOSE, NON_ASCII, SESSION, UNTIMED } from './flags.ts';
import { packOutline } from './outlines.ts';
import { mayBeSignalled } from '../signals/signals.ts';

// Where each of a record's numbers stands in its row of `Segment.numbers`.
export const OFFSET = 0;
export const LENGTH = 1;
export const MS = 2;
export const NANOS = 3;
export const KEY = 4;
export const FLAGS = 5;
export const QUOTED = 6;
export const PRECEDENCE = 7;
export const NUMBERS = 8;

export interface LabelSummary extends Pick<Label, 'isNote' | 'isRuling' | 'followsDispute'> {
  /** Undefined where there is one, and it has to be found again in the source. */
  reason: string | undefined;
  correction: string | undefined;
  row: number;
  parentKey: number;
  supersedesKey: number;
  /** The digest of what was judged, or 0. */
  seal: number;
}

/** What the index keeps of a file, or of a stretch of one: plain data, which any thread can make. */
export interface Segment {
  count: number;
  numbers: Float64Array;
  /** A column for each field that any of its steps has, in the order of `KEYWORDS` and `QUANTITIES`. */
  keywords: (KeywordPart | undefined)[];
  quantities: (Float64Array | undefined)[];
  labels: LabelSummary[];
  aliases: [alias: number, key: number][];
  problems: [offset: number, message: string][];
  /** The outlines or copies that its offsets point into. Empty where they point into the file. */
  bodies: Uint8Array;
}

const SPELLING_FLAGS = { canonical: CANONICAL, literal: 0, exact: 0, loose: LOOSE, encoded: ENCODED };
const IS_TIME = new RegExp(`^${CANONICAL_TIME}$`);
const NO_TIME: Instant = { ms: NaN, nanos: 0 };
const FIRST_ROWS = 64;

const noLists = (): Pick<Segment, 'labels' | 'aliases' | 'problems'> => ({
  labels: [],
  aliases: [],
  problems: [],
});

/** Below that of any original, and higher for a copy of a step that had got further. */
const precedenceOfCopy = ({ durationMs = 0 }: Step, length: number): number =>
  -1 / (1 + Math.abs(durationMs) + length / 2 ** 32);

/** Sums steps up as a segment. */
export class SegmentBuilder {
  readonly isTelling = mayBeSignalled;
  count = 0;
  #numbers = new Float64Array(FIRST_ROWS * NUMBERS);
  readonly #fields = new FieldColumns(FIRST_ROWS);
  #lists = noLists();
  #bodies: Buffer[] = [];
  #bodyBytes = 0;

  /** A step whose JSON stands in the file. */
  addLine(
    step: Step,
    offset: number,
    length: number,
    spelling: Spelling | 'loose',
    isPlainAscii: boolean,
  ): void {
    const at = this.#add(step, offset, length, SPELLING_FLAGS[spelling] | (isPlainAscii ? 0 : NON_ASCII));
    if (step.copy) this.#numbers[at + PRECEDENCE] = precedenceOfCopy(step, length);
  }

  /** A step that has no bytes of its own to go back to, such as a row of a database. */
  addCopy(step: Step, precedence = 0): void {
    const stored = step.copy?.row ?? step.stored;
    const json = Buffer.from(toJson(stored ? storedForm(stored) : { ...step, format: undefined }));
    const isEncoded = step.copy || (stored && hasMisfits(stored)) || json.includes('\\\\u');
    // The kind of an aside is no text, so a hit in these bytes proves nothing.
    const spelling = !stored && json.includes('"kind":"') ? 'loose' : 'literal';
    this.addLine(step, this.#keep(json), json.length, isEncoded ? 'encoded' : spelling, isAscii(json));
    if (!step.copy) this.#numbers[(this.count - 1) * NUMBERS + PRECEDENCE] = precedence;
  }

  /** A step whose texts stay in the file. Of two files that have it, the one with more precedence counts. */
  addOutline(
    step: Step,
    { outline, ranges }: { outline: Step; ranges: readonly SearchRange[] },
    precedence: number,
  ): void {
    const json = Buffer.from(toJson({ ...outline, format: undefined }));
    const body = packOutline(json, ranges);
    let flags = isAscii(json) ? 0 : NON_ASCII;
    let quoted = 0;
    for (const { length, fit, isPlainAscii } of ranges) {
      flags |= SPELLING_FLAGS[fit] | (isPlainAscii ? 0 : NON_ASCII);
      quoted += length;
    }
    const at = this.#add(step, this.#keep(body), body.length, flags);
    this.#numbers[at + QUOTED] = quoted;
    this.#numbers[at + PRECEDENCE] = precedence;
  }

  addProblem(offset: number, message: string): void {
    this.#lists.problems.push([offset, message]);
  }

  build(): Segment {
    const bodies = new Uint8Array(this.#bodyBytes);
    this.#bodies.reduce((at, body) => at + body.copy(bodies, at), 0);
    const { count } = this;
    // One buffer for all, since each costs much to make, to send to another thread and to collect.
    const buffer = new ArrayBuffer(count * NUMBERS * 8 + this.#fields.bytesFor(count));
    const numbers = new Float64Array(buffer, 0, count * NUMBERS);
    numbers.set(this.#numbers.subarray(0, numbers.length));
    return {
      count,
      numbers,
      ...this.#fields.copyTo(buffer, numbers.byteLength, count),
      ...this.#lists,
      bodies,
    };
  }

  /** Starts on another segment, in the same memory. */
  clear(): void {
    this.#fields.clear(this.count);
    this.#lists = noLists();
    this.#bodies = [];
    this.count = this.#bodyBytes = 0;
  }

  #keep(body: Buffer): number {
    this.#bodies.push(body);
    return (this.#bodyBytes += body.length) - body.length;
  }

  /** Gives the place of the step's numbers. */
  #add(step: Step, offset: number, length: number, spelling: number): number {
    const row = this.count++;
    if (this.count * NUMBERS > this.#numbers.length) this.#grow();
    const numbers = this.#numbers;
    const at = row * NUMBERS;
    const key = keyOf(step.id);
    const time =
      step.at !== undefined && (spelling & CANONICAL || IS_TIME.test(step.at)) ? instantOf(step.at) : NO_TIME;
    if (step.at && Number.isNaN(time.ms))
      this.addProblem(
        offset,
        `the time "${step.at.slice(0, 60)}" of ${step.id} cannot be read, so it stays beside its neighbour`,
      );
    if (step.formerIds) for (const id of step.formerIds) this.#lists.aliases.push([keyOf(id), key]);
    if (step.body.type === 'label') {
      const { target, supersedes, reason, correction, isNote, isRuling, followsDispute } = step.body;
      const parentKey = target ? keyOf(target) : 0;
      const supersedesKey = supersedes ? keyOf(supersedes) : 0;
      const seal = sealIn(step.id);
      this.#lists.labels.push({
        row,
        parentKey,
        supersedesKey,
        seal,
        reason,
        correction,
        isNote,
        isRuling,
        followsDispute,
      });
    }
    numbers[at + OFFSET] = offset;
    numbers[at + LENGTH] = length;
    numbers[at + MS] = time.ms;
    numbers[at + NANOS] = time.nanos;
    numbers[at + KEY] = key;
    numbers[at + FLAGS] =
      spelling |
      (Number.isNaN(time.ms) ? UNTIMED : 0) |
      (step.body.type === 'label' ? LABEL : step.body.type === 'session' ? SESSION : 0);
    numbers[at + QUOTED] = numbers[at + PRECEDENCE] = 0;
    this.#fields.read(step, row);
    return at;
  }

  #grow(): void {
    const capacity = this.count * 2;
    this.#numbers = resized(this.#numbers, capacity * NUMBERS);
    this.#fields.grow(capacity);
  }
}
