import { keyOf } from '../model/hash.ts';
import { resized, type Codes } from './columns.ts';

/** One keyword of a segment's rows. Its codes count from 1 into its own `values`. */
export interface KeywordPart {
  codes: Codes;
  /** A number is the key of a value that has to be found again in the source. */
  values: (string | number)[];
}

/** Makes the way to find again the value that a row of a segment has. */
export type Recall = (row: number, key: number) => () => string;

let wide = new Uint32Array(0);
/** The index's code for each of a segment's. */
let known = new Uint32Array(0);

function translate(codes: Uint32Array, into: Uint32Array, count: number): void {
  for (let row = 0; row < count; row++) codes[row] = into[codes[row]!]!;
}

/** One keyword of every record, as codes into its distinct values. Code 0 is the empty value. */
export class KeywordColumn {
  /** As narrow as the number of values allows. */
  codes: Codes = new Uint8Array(0);
  readonly #values: (string | (() => string))[] = [''];
  readonly #codeByValue = new Map<string | number, number>();
  /** Every value is filed under its key too, from the first that came as nothing else. */
  #hasKeys = false;

  /** With the empty one. */
  get size(): number {
    return this.#values.length;
  }

  get values(): string[] {
    return this.#values.map((_, code) => this.valueAt(code));
  }

  /** While it has no value, it is some `zeros` that others share. */
  lengthen(zeros: Uint8Array, used: number): void {
    this.codes = this.size > 1 ? resized(this.codes, zeros.length, used) : zeros;
  }

  /** `targets` is each row's record or -1, or the first record where they follow each other. */
  fill({ values, codes: rowCodes }: KeywordPart, targets: Int32Array | number, recall: Recall): void {
    if (known.length <= values.length) known = new Uint32Array(values.length * 2);
    let isSame = true;
    for (let code = 1, row = 0; code <= values.length; code++) {
      const value = values[code - 1]!;
      if (typeof value === 'number') this.#fileByKeys();
      known[code] =
        this.codeOf(value) ??
        // Codes are given in the order of the rows.
        this.#add(
          value,
          typeof value === 'string' ? value : recall((row = rowCodes.indexOf(code, row)), value),
        );
      isSame &&= known[code] === code;
    }
    const { codes } = this;
    const count = rowCodes.length;
    if (isSame && typeof targets === 'number') return codes.set(rowCodes, targets);
    // Through one type of array, since a loop that meets three on each side is several times slower.
    if (wide.length < count) wide = new Uint32Array(count * 2);
    wide.set(rowCodes);
    translate(wide, known, count);
    if (typeof targets === 'number') return codes.set(wide.subarray(0, count), targets);
    for (let row = 0; row < count; row++) if (targets[row]! >= 0) codes[targets[row]!] = wide[row]!;
  }

  codeOf(value: string | number): number | undefined {
    const code = this.#codeByValue.get(value);
    return (
      code ?? (this.#hasKeys && typeof value === 'string' ? this.#codeByValue.get(keyOf(value)) : undefined)
    );
  }

  valueAt(code: number): string {
    const value = this.#values[code]!;
    return typeof value === 'function' ? (this.#values[code] = value()) : value;
  }

  of(record: number): string {
    return this.valueAt(this.codes[record]!);
  }

  /** A function of each record's value that is worked out once for each distinct one. */
  map<Result>(read: (held: string) => Result): (record: number) => Result {
    const results: (Result | undefined)[] = [];
    return (record) => {
      const code = this.codes[record]!;
      while (results.length <= code) results.push(undefined);
      return (results[code] ??= read(this.valueAt(code)));
    };
  }

  /** Each value that some rows hold, with how many do. */
  *count(rows: Uint32Array): Generator<[held: string, rows: number]> {
    const { codes, size } = this;
    if (size === 1) return;
    const counts = new Uint32Array(size);
    for (let at = 0; at < rows.length; at++) counts[codes[rows[at]!]!]!++;
    for (let code = 1; code < counts.length; code++)
      if (counts[code]! > 0) yield [this.valueAt(code), counts[code]!];
  }

  #fileByKeys(): void {
    if (this.#hasKeys) return;
    this.#hasKeys = true;
    for (let code = 1; code < this.size; code++) this.#codeByValue.set(keyOf(this.valueAt(code)), code);
  }

  #add(name: string | number, value: string | (() => string)): number {
    const code = this.#values.push(value) - 1;
    this.#codeByValue.set(name, code);
    if (this.#hasKeys && typeof name === 'string') this.#codeByValue.set(keyOf(name), code);
    if (code === 1) this.codes = new Uint8Array(this.codes.length);
    if (code === 2 ** 8) this.codes = new Uint16Array(this.codes);
    if (code === 2 ** 16) this.codes = new Uint32Array(this.codes);
    return code;
  }
}
