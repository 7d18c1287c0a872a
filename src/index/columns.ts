export type Codes = Uint8Array | Uint16Array | Uint32Array;
export type Numbers = Codes | Float64Array;

export interface ColumnType<Column extends Numbers = Numbers> {
  new (length: number): Column;
  new (buffer: ArrayBuffer, offset: number, length: number): Column;
  BYTES_PER_ELEMENT: number;
}

type ColumnsOf<Types> = {
  [Name in keyof Types]: Types[Name] extends { prototype: infer Column } ? Column : never;
};

export const NOTHING = new Uint8Array(0);

/** A longer copy. Pages that are never written take no memory, so an unused column is free. */
export function resized<Values extends Numbers>(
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

export function mapColumns<Name extends string, From, To>(
  columns: Record<Name, From>,
  convert: (column: From, name: Name) => To,
): Record<Name, To> {
  const converted = {} as Record<Name, To>;
  for (const name in columns) converted[name] = convert(columns[name], name);
  return converted;
}

export const columnsOf = <Types extends Record<string, ColumnType>>(
  types: Types,
  capacity: number,
): ColumnsOf<Types> => mapColumns(types, (Type) => new Type(capacity)) as ColumnsOf<Types>;

export function lengthen(columns: Record<string, Numbers>, capacity: number): void {
  for (const name in columns) columns[name] = resized(columns[name]!, capacity);
}

export const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** Room for many columns in one buffer, since each buffer costs much to make, to send to another thread and to collect. */
export class Slab {
  #buffer: ArrayBuffer;
  #used = 0;
  readonly #more: number;

  static bytesFor(columns: readonly Pick<Numbers, 'byteLength'>[]): number {
    return columns.reduce((sum, { byteLength }) => sum + padded(byteLength), 0);
  }

  /** When it is full, it goes on in another buffer, of `more` bytes or as many as it takes. */
  constructor(bytes: number, more = 0) {
    this.#more = more;
    this.#buffer = new ArrayBuffer(bytes);
  }

  take<Column extends Numbers>(Type: ColumnType<Column>, length: number): Column {
    const bytes = padded(length * Type.BYTES_PER_ELEMENT);
    if (this.#used + bytes > this.#buffer.byteLength)
      [this.#buffer, this.#used] = [new ArrayBuffer(Math.max(bytes, this.#more)), 0];
    return new Type(this.#buffer, (this.#used += bytes) - bytes, length);
  }

  copy<Column extends Numbers>(column: Numbers, Type = column.constructor as ColumnType<Column>): Column {
    const copy = this.take(Type, column.length);
    copy.set(column);
    return copy;
  }

  /** Gives the same memory out again, with what was in it. */
  reuse(): this {
    this.#used = 0;
    return this;
  }
}

export const codesUpTo = (most: number): ColumnType<Codes> =>
  most < 2 ** 8 ? Uint8Array : most < 2 ** 16 ? Uint16Array : Uint32Array;
