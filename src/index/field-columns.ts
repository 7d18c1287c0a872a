import type { Step } from '../model/step.ts';
import { codesUpTo, packQuantity, resized, Slab } from './columns.ts';
import { KEYWORDS, QUANTITIES, readFields, type FieldSink } from './readers.ts';
import type { Segment } from './segment.ts';

interface KeywordBuilder {
  codes: Uint32Array;
  values: string[];
  /** Made once there are more than a few values. */
  dictionary: Map<string, number> | undefined;
}

/** Comparing a string with so many is quicker than hashing it. */
const FEW_VALUES = 6;

const ISSUE = KEYWORDS.indexOf('issue');

/** A copy of a string, since a slice keeps the whole block that it was cut from in memory. */
const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

/** The fields of a segment's rows while it is built. */
export class FieldColumns implements FieldSink {
  #capacity: number;
  #row = 0;
  readonly #keywords = KEYWORDS.map((): KeywordBuilder | undefined => undefined);
  /** The codes of the keywords that any row has had. */
  #usedCodes: Uint32Array[] = [];
  #quantities = QUANTITIES.map((): Float64Array | undefined => undefined);

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  read(step: Step, row: number): void {
    this.#row = row;
    readFields(step, this);
  }

  /** Gives a row the fields of an earlier one, with an issue of its own. */
  repeat(earlier: number, row: number, issue: string): void {
    const codes = this.#usedCodes;
    for (let at = 0; at < codes.length; at++) codes[at]![row] = codes[at]![earlier]!;
    const quantities = this.#quantities;
    for (let at = 0; at < quantities.length; at++)
      if (quantities[at]) quantities[at]![row] = quantities[at]![earlier]!;
    this.#row = row;
    if (issue !== '') this.keyword(ISSUE, issue);
  }

  quantity(column: number, value: number): void {
    (this.#quantities[column] ??= new Float64Array(this.#capacity))[this.#row] = packQuantity(value);
  }

  keyword(column: number, value: string): void {
    const built = (this.#keywords[column] ??= this.#newKeyword());
    const { values, dictionary } = built;
    let code = dictionary ? (dictionary.get(value) ?? 0) : values.indexOf(value) + 1;
    if (code === 0) {
      code = values.push(detached(value));
      if (dictionary) dictionary.set(values[code - 1]!, code);
      else if (code > FEW_VALUES) built.dictionary = new Map(values.map((known, at) => [known, at + 1]));
    }
    built.codes[this.#row] = code;
  }

  grow(capacity: number): void {
    this.#capacity = capacity;
    this.#quantities = this.#quantities.map((column) => column && resized(column, capacity));
    for (const column of this.#keywords) if (column) column.codes = resized(column.codes, capacity);
    this.#usedCodes = this.#keywords.flatMap((built) => (built ? [built.codes] : []));
  }

  bytesFor(count: number): number {
    const widths = [
      ...this.#quantities.map((column) => column?.BYTES_PER_ELEMENT ?? 0),
      ...this.#keywords.map((built) =>
        built?.values.length ? codesUpTo(built.values.length).BYTES_PER_ELEMENT : 0,
      ),
    ];
    return Slab.bytesFor(widths.map((width) => ({ byteLength: width * count })));
  }

  copyTo(slab: Slab, count: number): Pick<Segment, 'keywords' | 'quantities'> {
    const quantities = this.#quantities.map((column) => column && slab.copy(column.subarray(0, count)));
    const keywords = this.#keywords.map((built) => {
      if (!built?.values.length) return undefined;
      const codes = slab.take(codesUpTo(built.values.length), count);
      codes.set(built.codes.subarray(0, count));
      return { codes, values: built.values };
    });
    return { keywords, quantities };
  }

  clear(count: number): void {
    this.#quantities.fill(undefined);
    for (const built of this.#keywords)
      if (built?.values.length)
        Object.assign(built, { codes: built.codes.fill(0, 0, count), values: [], dictionary: undefined });
  }

  #newKeyword(): KeywordBuilder {
    const codes = new Uint32Array(this.#capacity);
    this.#usedCodes.push(codes);
    return { codes, values: [], dictionary: undefined };
  }
}
