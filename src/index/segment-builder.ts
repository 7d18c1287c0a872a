import { isAscii } from 'node:buffer';
import type { Spelling } from '../formats/beads/scan.ts';
import type { SearchRange } from '../formats/transcripts/quote.ts';
import { hasMisfits, storedForm } from '../model/entry.ts';
import { keyOf } from '../model/hash.ts';
import { sealIn } from '../model/seal.ts';
import type { Label, Step } from '../model/step.ts';
import { instantOf, isCanonicalTime, type Instant } from '../model/time.ts';
import { toJson } from '../text/exact-json.ts';
import { columnsOf, lengthen, mapColumns, NOTHING, Slab, type Numbers } from './columns.ts';
import { FieldColumns } from './field-columns.ts';
import { CANONICAL, ENCODED, LABEL, LOOSE, NON_ASCII, SESSION, UNTIMED } from './flags.ts';
import { packOutline } from './outlines.ts';
import { mayBeSignalled } from '../signals/signals.ts';
import {
  AFTER_DISPUTE,
  HAS_CORRECTION,
  HAS_REASON,
  LABEL_COLUMNS,
  NOTE,
  ROW_COLUMNS,
  RULING,
  type Segment,
} from './segment.ts';
import type { Particulars } from '../formats/beads/skim.ts';
import { mayAct } from '../formats/usual-action.ts';

const SPELLING_FLAGS = { canonical: CANONICAL, literal: 0, exact: 0, loose: LOOSE, encoded: ENCODED };
const NO_TIME: Instant = { ms: NaN, nanos: 0 };
const FIRST_ROWS = 64;

const isTelling = (input: string): boolean => mayBeSignalled(input) || mayAct(input);

const noLists = (): Pick<Segment, 'aliases' | 'problems'> => ({ aliases: [], problems: [] });

const isZero = ({ buffer, byteOffset, byteLength }: Numbers): boolean =>
  Buffer.from(buffer, byteOffset, byteLength).equals(Buffer.alloc(byteLength));

const traitsOf = ({ isNote, isRuling, followsDispute, reason, correction }: Label): number =>
  (isNote ? NOTE : 0) |
  (isRuling ? RULING : 0) |
  (followsDispute ? AFTER_DISPUTE : 0) |
  (reason === '' ? 0 : HAS_REASON) |
  (correction === '' ? 0 : HAS_CORRECTION);

/** Below that of any original, and higher for a copy of a step that had got further. */
const precedenceOfCopy = ({ durationMs = 0 }: Step, length: number): number =>
  -1 / (1 + Math.abs(durationMs) + length / 2 ** 32);

/** A job on the main thread can be overtaken by another, so there may be several. */
const idle: SegmentBuilder[] = [];
const MOST_IDLE = 2;

export const idleBuilder = (): SegmentBuilder => idle.pop() ?? new SegmentBuilder();

/** Sums steps up as a segment. */
export class SegmentBuilder {
  readonly isTelling = isTelling;
  count = 0;
  readonly #rows = columnsOf(ROW_COLUMNS, FIRST_ROWS);
  readonly #labels = columnsOf(LABEL_COLUMNS, 0);
  #labelWords: string[] = [];
  /** For each step that others are like, the row of one of those. */
  readonly #likes = new Map<Step, number>();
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
    const row = this.#add(step, offset, length, SPELLING_FLAGS[spelling] | (isPlainAscii ? 0 : NON_ASCII));
    if (step.copy) this.#rows.precedence[row] = precedenceOfCopy(step, length);
  }

  addAlike(like: Step, own: Particulars, offset: number, length: number): void {
    const { id, at, issue } = own;
    const row = this.#addRow(
      like,
      id,
      at,
      offset,
      length,
      own.isPlainAscii ? CANONICAL : CANONICAL | NON_ASCII,
    );
    if (like.body.type === 'label') this.#addLabel(id, like.body, own, row);
    const earlier = this.#likes.get(like);
    if (earlier === undefined) {
      this.#fields.read({ ...like, issues: issue ? [issue] : undefined }, row);
      this.#likes.set(like, row);
    } else this.#fields.repeat(earlier, row, issue);
  }

  /** A step that has no bytes of its own to go back to, such as a row of a database. */
  addCopy(step: Step, precedence = 0): void {
    const stored = step.copy?.row ?? step.stored;
    const json = Buffer.from(toJson(stored ? storedForm(stored) : { ...step, format: undefined }));
    const isEncoded = step.copy || (stored && hasMisfits(stored)) || json.includes('\\\\u');
    // The kind of an aside is no text, so a hit in these bytes proves nothing.
    const spelling = !stored && json.includes('"kind":"') ? 'loose' : 'literal';
    this.addLine(step, this.#keep(json), json.length, isEncoded ? 'encoded' : spelling, isAscii(json));
    if (!step.copy) this.#rows.precedence[this.count - 1] = precedence;
  }

  /** A step whose texts stay in the file. Of two files that have it, the one with more precedence counts. */
  addOutline(
    step: Step,
    { outline, ranges }: { outline: Step; ranges: readonly SearchRange[] },
    precedence: number,
  ): void {
    const json = Buffer.from(toJson(outline));
    const body = packOutline(json, ranges);
    let flags = isAscii(json) ? 0 : NON_ASCII;
    let quoted = 0;
    for (const { length, fit, isPlainAscii } of ranges) {
      flags |= SPELLING_FLAGS[fit] | (isPlainAscii ? 0 : NON_ASCII);
      quoted += length;
    }
    const row = this.#add(step, this.#keep(body), body.length, flags);
    this.#rows.quoted[row] = quoted;
    this.#rows.precedence[row] = precedence;
  }

  addProblem(offset: number, message: string): void {
    this.#lists.problems.push([offset, message]);
  }

  build(): Segment {
    const bodies = new Uint8Array(this.#bodyBytes);
    this.#bodies.reduce((at, body) => at + body.copy(bodies, at), 0);
    const [{ count }, words] = [this, this.#labelWords];
    const used = (column: Numbers): Numbers => column.subarray(0, count);
    const rows = mapColumns(this.#rows, (column, name) =>
      (name === 'quoted' || name === 'precedence') && isZero(used(column)) ? NOTHING : used(column),
    );
    const labels = mapColumns(this.#labels, (column) => column.subarray(0, words.length / 2));
    const slab = new Slab(
      Slab.bytesFor([...Object.values(rows), ...Object.values(labels)]) + this.#fields.bytesFor(count),
    );
    return {
      count,
      rows: mapColumns(rows, (column) => slab.copy(column)),
      ...this.#fields.copyTo(slab, count),
      labels: words.length > 0 ? { ...mapColumns(labels, (column) => slab.copy(column)), words } : undefined,
      ...this.#lists,
      bodies,
    };
  }

  /** Builds it, and leaves the builder's memory to the next `idleBuilder`. */
  finish(): Segment {
    const segment = this.build();
    this.#clear();
    if (idle.length < MOST_IDLE) idle.push(this);
    return segment;
  }

  #clear(): void {
    this.#fields.clear(this.count);
    this.#lists = noLists();
    this.#labelWords = [];
    this.#likes.clear();
    this.#bodies = [];
    this.count = this.#bodyBytes = 0;
  }

  #keep(body: Buffer): number {
    this.#bodies.push(body);
    return (this.#bodyBytes += body.length) - body.length;
  }

  /** Gives the step's row. */
  #add(step: Step, offset: number, length: number, spelling: number): number {
    const { id, at, body, formerIds } = step;
    const row = this.#addRow(step, id, at, offset, length, spelling);
    if (formerIds) for (const former of formerIds) this.#lists.aliases.push([keyOf(former), keyOf(id)]);
    if (body.type === 'label') this.#addLabel(id, body, body, row);
    this.#fields.read(step, row);
    return row;
  }

  #addRow(
    { body: { type } }: Step,
    id: string,
    at: string | undefined,
    offset: number,
    length: number,
    spelling: number,
  ): number {
    const row = this.count++;
    const rows = this.#rows;
    if (row === rows.key.length) this.#grow();
    const time = at !== undefined && (spelling & CANONICAL || isCanonicalTime(at)) ? instantOf(at) : NO_TIME;
    if (at && Number.isNaN(time.ms))
      this.addProblem(
        offset,
        `the time "${at.slice(0, 60)}" of ${id} cannot be read, so it stays beside its neighbour`,
      );
    rows.offset[row] = offset;
    rows.length[row] = length;
    rows.ms[row] = time.ms;
    rows.nanos[row] = time.nanos;
    rows.key[row] = keyOf(id);
    rows.flags[row] =
      spelling |
      (Number.isNaN(time.ms) ? UNTIMED : 0) |
      (type === 'label' ? LABEL : type === 'session' ? SESSION : 0);
    rows.quoted[row] = rows.precedence[row] = 0;
    return row;
  }

  #addLabel(
    id: string,
    label: Label,
    { target, reason }: Pick<Label, 'target' | 'reason'>,
    row: number,
  ): void {
    const labels = this.#labels;
    const at = this.#labelWords.push(reason, label.correction) / 2 - 1;
    if (at === labels.row.length) lengthen(labels, at * 2 + FIRST_ROWS);
    labels.row[at] = row;
    labels.parentKey[at] = target ? keyOf(target) : 0;
    labels.supersedesKey[at] = label.supersedes ? keyOf(label.supersedes) : 0;
    labels.seal[at] = sealIn(id);
    labels.traits[at] = traitsOf(label);
  }

  #grow(): void {
    lengthen(this.#rows, this.count * 2);
    this.#fields.grow(this.count * 2);
  }
}
