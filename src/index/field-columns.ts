import type { Step } from '../model/step.ts';
import { packQuantity, resized, type KeywordPart } from './columns.ts';
import { KEYWORDS, QUANTITIES, readFields, type FieldSink } from './readers.ts';

interface KeywordBuilder {
  codes: Uint32Array;
  values: string[];
  /** Made once there are more than a few values. */
  dictionary: Map<string, number> | undefined;
}

/** Comparing a string with so many is quicker than hashing it. */
const FEW_VALUES = 6;

/** A copy of a string, since a slice keeps the whole block that it was cut from in memory. */
const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

const codesFor = ({
  length,
}: readonly string[]): typeof Uint8Array | typeof Uint16Array | typeof Uint32Array =>
  length < 2 ** 8 ? Uint8Array : length < 2 ** 16 ? Uint16Array : Uint32Array;
const roomFor = (values: readonly string[], count: number): number =>
  Math.ceil((codesFor(values).BYTES_PER_ELEMENT * count) / 4) * 4;

/** The fields of a segment's rows while it is built. */
export class FieldColumns implements FieldSink {
  #capacity: number;
  #row = 0;
  readonly #keywords = KEYWORDS.map((): KeywordBuilder | undefined => undefined);
  #quantities = QUANTITIES.map((): Float64Array | undefined => undefined);

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  read(step: Step, row: number): void {
    this.#row = row;
    readFields(step, this);
  }

  quantity(column: number, value: number): void {
    (this.#quantities[column] ??= new Float64Array(this.#capacity))[this.#row] = packQuantity(value);
  }

  keyword(column: number, value: string): void {
    const built = (this.#keywords[column] ??= {
      codes: new Uint32Array(this.#capacity),
      values: [],
      dictionary: undefined,
    });
    const { values, dictionary } = built;
    let code = dictionary ? (dictionary.get(value) ?? 0) : values.indexOf(value) + 1;
    if (code === 0) {
      code = values.push(value);
      if (dictionary) dictionary.set(value, code);
      else if (code > FEW_VALUES) built.dictionary = new Map(values.map((known, at) => [known, at + 1]));
    }
    built.codes[this.#row] = code;
  }

  grow(capacity: number): void {
    this.#capacity = capacity;
    this.#quantities = this.#quantities.map((column) => column && resized(column, capacity));
    for (const column of this.#keywords) if (column) column.codes = resized(column.codes, capacity);
  }

  bytesFor(count: number): number {
    const ofKeywords = this.#keywords.reduce(
      (sum, built) => sum + (built ? roomFor(built.values, count) : 0),
      0,
    );
    return ofKeywords + this.#quantities.filter(Boolean).length * count * 8;
  }

  copyTo(
    buffer: ArrayBuffer,
    start: number,
    count: number,
  ): { keywords: (KeywordPart | undefined)[]; quantities: (Float64Array | undefined)[] } {
    let at = start;
    const quantities = this.#quantities.map((column) => {
      if (!column) return undefined;
      const copy = new Float64Array(buffer, at, count);
      copy.set(column.subarray(0, count));
      at += copy.byteLength;
      return copy;
    });
    const keywords = this.#keywords.map((built) => {
      if (!built?.values.length) return undefined;
      const codes = new (codesFor(built.values))(buffer, at, count);
      codes.set(built.codes.subarray(0, count));
      at += roomFor(built.values, count);
      return { codes, values: built.values.map(detached) };
    });
    return { keywords, quantities };
  }

  clear(count: number): void {
    this.#quantities.fill(undefined);
    for (const built of this.#keywords)
      if (built?.values.length)
        Object.assign(built, { codes: built.codes.fill(0, 0, count), values: [], dictionary: undefined });
  }
}
