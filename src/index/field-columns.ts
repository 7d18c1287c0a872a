import type { Step } from '../model/step.ts';
import { codesUpTo, packQuantity, resized, Slab, type ColumnType } from './columns.ts';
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
  /** The largest of each quantity, or infinity if one is no whole number from 0 up. */
  readonly #most = QUANTITIES.map(() => 0);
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
    this.#most[column] = Math.max(
      this.#most[column]!,
      value >>> 0 === value ? packQuantity(value) : Infinity,
    );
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
      ...this.#quantities.map((column, at) => (column ? this.#typeOf(at).BYTES_PER_ELEMENT : 0)),
      ...this.#keywords.map((built) =>
        built?.values.length ? codesUpTo(built.values.length).BYTES_PER_ELEMENT : 0,
      ),
    ];
    return Slab.bytesFor(widths.map((width) => ({ byteLength: width * count })));
  }

  copyTo(slab: Slab, count: number): Pick<Segment, 'keywords' | 'quantities'> {
    const quantities = this.#quantities.map(
      (column, at) => column && slab.copy(column.subarray(0, count), this.#typeOf(at)),
    );
    const keywords = this.#keywords.map((built) =>
      built?.values.length
        ? {
            codes: slab.copy(built.codes.subarray(0, count), codesUpTo(built.values.length)),
            values: built.values,
          }
        : undefined,
    );
    return { keywords, quantities };
  }

  clear(count: number): void {
    this.#quantities.fill(undefined);
    this.#most.fill(0);
    for (const built of this.#keywords)
      if (built?.values.length)
        Object.assign(built, { codes: built.codes.fill(0, 0, count), values: [], dictionary: undefined });
  }

  #typeOf(quantity: number): ColumnType {
    return this.#most[quantity]! < 2 ** 32 ? codesUpTo(this.#most[quantity]!) : Float64Array;
  }

  #newKeyword(): KeywordBuilder {
    const codes = new Uint32Array(this.#capacity);
    this.#usedCodes.push(codes);
    return { codes, values: [], dictionary: undefined };
  }
}
