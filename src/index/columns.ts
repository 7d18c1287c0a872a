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
  codes: Uint32Array;
  values: string[];
}

/** One keyword of every record, as codes into its distinct values. Code 0 is the empty value. */
export class KeywordColumn {
  /** A byte each, until there are too many values for that. */
  codes: Uint8Array | Uint32Array = new Uint8Array(0);
  readonly values: string[] = [''];
  readonly #codeByValue = new Map<string, number>();

  fill({ values, codes: rowCodes }: KeywordPart, targets: Int32Array): void {
    const known = new Uint32Array(values.length + 1);
    for (let at = 0; at < values.length; at++) known[at + 1] = this.#intern(values[at]!);
    const { codes } = this;
    for (let row = 0; row < targets.length; row++)
      if (targets[row]! >= 0) codes[targets[row]!] = known[rowCodes[row]!]!;
  }

  codeOf(value: string): number | undefined {
    return this.#codeByValue.get(value);
  }

  of(record: number): string {
    return this.values[this.codes[record]!]!;
  }

  /** A function of each record's value that is worked out once for each distinct one. */
  map<Result>(read: (held: string) => Result): (record: number) => Result {
    const known: Result[] = [];
    return (record) => {
      const code = this.codes[record]!;
      while (known.length <= code) known.push(read(this.values[known.length]!));
      return known[code]!;
    };
  }

  /** Each value that some rows hold, with how many do. */
  *count(rows: Uint32Array): Generator<[held: string, rows: number]> {
    const { codes, values } = this;
    if (values.length === 1) return;
    const counts = new Uint32Array(values.length);
    for (let at = 0; at < rows.length; at++) counts[codes[rows[at]!]!]!++;
    for (let code = 1; code < counts.length; code++)
      if (counts[code]! > 0) yield [values[code]!, counts[code]!];
  }

  #intern(value: string): number {
    let code = this.#codeByValue.get(value);
    if (code !== undefined) return code;
    this.#codeByValue.set(value, (code = this.values.push(value) - 1));
    if (code === 256) this.codes = new Uint32Array(this.codes);
    return code;
  }
}

/** A function of a keyword that is worked out once for each distinct value. */
export function memoised<Result>(read: (held: string) => Result): (held: string) => Result {
  const known = new Map<string, Result>();
  return (held) => {
    let result = known.get(held);
    if (result === undefined) known.set(held, (result = read(held)));
    return result;
  };
}
