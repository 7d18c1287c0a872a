import type { Label } from '../model/step.ts';
import { columnsOf, lengthen, resized } from './columns.ts';
import { HAS_CORRECTION, HAS_REASON, type SegmentLabels } from './segment.ts';

type Words = Pick<Label, 'reason' | 'correction'>;

const COLUMNS = {
  record: Uint32Array,
  /** The record that it labels, or -1. */
  parent: Float64Array,
  /** The place of the label that was attached to that before it, or 0. */
  sibling: Uint32Array,
  parentKey: Float64Array,
  supersedesKey: Float64Array,
  seal: Float64Array,
  traits: Uint8Array,
};

/** Every label as a place in some columns, counted from 1. An object for each would cost more than the rest of a load. */
export class LabelTable {
  readonly columns = columnsOf(COLUMNS, 0);
  /** The last place. */
  count = 0;
  /** The records that have a label attached, in the order in which they got one. */
  readonly parents: number[] = [];
  /** By record: its own place, and that of the last label attached to it. */
  #places = new Uint32Array(0);
  #lastChildren = new Uint32Array(0);
  /** By place, as far as they are at hand. */
  readonly #words: Record<keyof Words, (string | undefined)[]> = { reason: [], correction: [] };
  readonly #wordsOf: (record: number) => Words;

  /** `wordsOf` reads them from the source. */
  constructor(wordsOf: (record: number) => Words) {
    this.#wordsOf = wordsOf;
  }

  /** Makes room for so many records. */
  reserve(capacity: number): void {
    if (capacity <= this.#places.length) return;
    this.#places = resized(this.#places, capacity);
    this.#lastChildren = resized(this.#lastChildren, capacity);
  }

  /** Gives its place. */
  add(record: number, given: SegmentLabels, at: number): number {
    const { columns } = this;
    const place = (this.#places[record] = ++this.count);
    if (place >= columns.record.length) lengthen(columns, place * 4 + 64);
    columns.record[place] = record;
    columns.parent[place] = -1;
    columns.parentKey[place] = given.parentKey[at]!;
    columns.supersedesKey[place] = given.supersedesKey[at]!;
    columns.seal[place] = given.seal[at]!;
    this.reword(place, given, at);
    return place;
  }

  reword(place: number, { traits, words }: SegmentLabels, at: number): void {
    this.columns.traits[place] = traits[at]!;
    if (words.length > 0) this.#hold(place, { reason: words[at * 2]!, correction: words[at * 2 + 1]! });
    else if (place < this.#words.reason.length) this.#hold(place, {});
  }

  attach(place: number, parent: number): void {
    this.columns.parent[place] = parent;
    if ((this.columns.sibling[place] = this.#lastChildren[parent]!) === 0) this.parents.push(parent);
    this.#lastChildren[parent] = place;
  }

  /** 0 if the record is no label. */
  placeOf(record: number): number {
    return record >= 0 && record < this.#places.length ? this.#places[record]! : 0;
  }

  /** 0 if it has none. */
  lastChildOf(record: number): number {
    return record >= 0 && record < this.#lastChildren.length ? this.#lastChildren[record]! : 0;
  }

  wordsAt(place: number, which: keyof Words): string {
    if ((this.columns.traits[place]! & (which === 'reason' ? HAS_REASON : HAS_CORRECTION)) === 0) return '';
    this.recall(place);
    return this.#words[which][place]!;
  }

  /** False if there was no need to read its words. */
  recall(place: number): boolean {
    const hasWords = (this.columns.traits[place]! & (HAS_REASON | HAS_CORRECTION)) !== 0;
    if (!hasWords || this.#words.reason[place] !== undefined) return false;
    this.#hold(place, this.#wordsOf(this.columns.record[place]!));
    return true;
  }

  #hold(place: number, words: Partial<Words>): void {
    const { reason, correction } = this.#words;
    // An array with a gap would become a dictionary.
    for (const list of [reason, correction]) while (list.length < place) list.push(undefined);
    reason[place] = words.reason;
    correction[place] = words.correction;
  }
}
