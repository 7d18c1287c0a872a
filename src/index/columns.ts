import { keyOf } from '../model/hash.ts';

type Column = Float64Array | Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** A longer copy. Pages that are never written take no memory, so an unused column is free. */
export function resized<Values extends Column>(
  column: Values,
  capacity: number,
  used = column.length,
): Values {
  const longer = new (column.constructor as new (length: number) => Values)(capacity);
  longer.set(column.subarray(0, used));
  return longer;
}

/** Keeps 0 for a quantity that is unknown, since a page of zeros takes no memory. */
export const packQuantity = (value: number): number => (value < 0 ? value : value + 1);
export const unpackQuantity = (held: number): number | undefined => (held > 0 ? held - 1 : held || undefined);

/** One keyword of a segment's rows. Its codes count from 1 into its own `values`. */
export interface KeywordPart {
  codes: Uint8Array | Uint16Array | Uint32Array;
  /** A number is the key of a value that has to be found again in the source. */
  values: (string | number)[];
}

/** Makes the way to find again the value that a row of a segment has. */
export type Recall = (row: number, key: number) => () => string;

let wide = new Uint32Array(0);

function translate(codes: Uint32Array, known: Uint32Array, count: number): void {
  for (let row = 0; row < count; row++) codes[row] = known[codes[row]!]!;
}

/** One keyword of every record, as codes into its distinct values. Code 0 is the empty value. */
export class KeywordColumn {
  /** As narrow as the number of values allows. */
  codes: KeywordPart['codes'] = new Uint8Array(0);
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

  /** `first` is given where the targets are all the records from it on. */
  fill(
    { values, codes: rowCodes }: KeywordPart,
    targets: Int32Array,
    first: number | undefined,
    recall: Recall,
  ): void {
    const known = new Uint32Array(values.length + 1);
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
    if (isSame && first !== undefined) return codes.set(rowCodes, first);
    // Through one type of array, since a loop that meets three on each side is several times slower.
    if (wide.length < targets.length) wide = new Uint32Array(targets.length * 2);
    wide.set(rowCodes);
    translate(wide, known, targets.length);
    if (first !== undefined) return codes.set(wide.subarray(0, targets.length), first);
    for (let row = 0; row < targets.length; row++) if (targets[row]! >= 0) codes[targets[row]!] = wide[row]!;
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
    const known: (Result | undefined)[] = [];
    return (record) => {
      const code = this.codes[record]!;
      while (known.length <= code) known.push(undefined);
      return (known[code] ??= read(this.valueAt(code)));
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
    if (code === 2 ** 8) this.codes = new Uint16Array(this.codes);
    if (code === 2 ** 16) this.codes = new Uint32Array(this.codes);
    return code;
  }
}
