// Some JSON and then columns of numbers, each as its distance from the least in as few bytes as that takes.

import { codesUpTo, type Codes, type Numbers, type Slab } from '../index/columns.ts';
import { zlib } from './entry.ts';

const WIDTHS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };
type Width = 0 | keyof typeof WIDTHS;

const HEAD_START = 8;
const aligned = (offset: number, width: number): number => Math.ceil(offset / width) * width;
const widthFor = (most: number): Width => (most < 2 ** 8 ? 1 : most < 2 ** 16 ? 2 : most < 2 ** 32 ? 4 : 8);

let spare = new Float64Array(0);

/** A copy that is good until the next. The loops below then meet one type of array, and V8 compiles each once. */
function widened(values: ArrayLike<number>): Float64Array {
  if (spare.length < values.length) spare = new Float64Array(values.length * 2);
  spare.set(values);
  return spare.subarray(0, values.length);
}

function shift(values: Float64Array, by: number): void {
  for (let at = 0; at < values.length; at++) values[at]! += by;
}

/** Minus infinity if any is no whole number, or as large as a key. */
function leastOf(values: Float64Array): number {
  let least = Infinity;
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (Math.floor(value) !== value || value > 2 ** 48) return -Infinity;
    if (value < least) least = value;
  }
  return least;
}

function mostOf(values: Float64Array): number {
  let most = -Infinity;
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!;
  return most;
}

export class Packer {
  /** For each column, what is added to its numbers and their width. */
  readonly #shapes: number[] = [];
  #bytes = Buffer.allocUnsafeSlow(0);
  #size = 0;

  numbers(given: ArrayLike<number>): void {
    const values = widened(given);
    const least = leastOf(values);
    const most = least === -Infinity ? Infinity : mostOf(values);
    const width = !Number.isSafeInteger(least) ? 8 : least === most ? 0 : widthFor(most - least);
    // A column with nothing to add can be used where it lies.
    const base = width === 8 || (least >= 0 && widthFor(most) === width) ? 0 : least;
    if (base !== 0 && width !== 0) shift(values, -base);
    this.#add(values, base, width);
  }

  /** Numbers from 0 to `most`. */
  codes(values: Codes, most: number): void {
    const isConstant = most === 1 && !values.includes(0);
    this.#add(values, Number(isConstant), isConstant ? 0 : widthFor(most));
  }

  bytes(values: Uint8Array): void {
    this.#add(values, values.length, 1);
  }

  /** It can then start on another. */
  finish(head: unknown): Uint8Array {
    const json = Buffer.from(JSON.stringify([this.#shapes.splice(0), head]));
    const start = aligned(HEAD_START + json.length, 8);
    const packed = Buffer.allocUnsafeSlow(start + this.#size).fill(0, 0, start);
    packed.writeUInt32LE(json.length, 4);
    json.copy(packed, HEAD_START);
    this.#bytes.copy(packed, start, 0, this.#size);
    this.#size = 0;
    return packed;
  }

  #add(values: Numbers, base: number, width: Width): void {
    this.#shapes.push(base, width);
    if (width === 0) return;
    const offset = aligned(this.#size, width);
    const end = offset + values.length * width;
    if (end > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], Math.max(end * 2, Buffer.poolSize));
    this.#bytes.fill(0, this.#size, offset);
    new WIDTHS[width](this.#bytes.buffer as ArrayBuffer, offset, values.length).set(values);
    this.#size = end;
  }
}

/** The cache stays under a tenth of its sources, with room for its own heads. */
const SHARE = 1 / 10.5;

/** Something packed, squeezed if it has to be to take less than its share. Undefined if it still takes more. */
export function withinShare(packed: Uint8Array, sourceBytes: number): Uint8Array | undefined {
  if (packed.length <= sourceBytes * SHARE) return packed;
  const squeezed = zlib().deflateRawSync(packed, { strategy: zlib().constants.Z_RLE });
  return squeezed.length < sourceBytes * SHARE ? Buffer.concat([Buffer.of(1), squeezed]) : undefined;
}

/** Takes the columns out in the order in which they were packed. */
export class Unpacker<Head> {
  readonly head: Head;
  readonly #bytes: Uint8Array;
  readonly #shapes: number[];
  readonly slab: Slab;
  #next = 0;
  #offset: number;

  /** The columns lie in `stored`, or else in `slab`. */
  constructor(stored: Buffer, slab: Slab) {
    this.slab = slab;
    const plain =
      stored[0] === 0
        ? stored
        : zlib().inflateRawSync(stored.subarray(1), { chunkSize: stored.length * 2 + 64 });
    const end = HEAD_START + plain.readUInt32LE(4);
    [this.#shapes, this.head] = JSON.parse(plain.toString('utf8', HEAD_START, end)) as [number[], Head];
    this.#bytes = plain.byteOffset % 8 === 0 ? plain : new Uint8Array(plain);
    this.#offset = aligned(end, 8);
  }

  numbers(count: number): Numbers {
    const base = this.#shapes[this.#next]!;
    const column = this.#take(count);
    if (column && base === 0) return column;
    if (!column)
      return this.slab.take<Numbers>(base >>> 0 === base ? codesUpTo(base) : Float64Array, count).fill(base);
    const values = this.slab.copy(column, Float64Array);
    shift(values, base);
    return values;
  }

  codes(count: number): Codes {
    return (this.#take(count) as Codes | undefined) ?? this.slab.take(Uint8Array, count).fill(1);
  }

  bytes(): Uint8Array {
    return this.#take(this.#shapes[this.#next]!) as Uint8Array;
  }

  #take(count: number): Numbers | undefined {
    const width = this.#shapes[(this.#next += 2) - 1] as Width;
    if (width === 0) return undefined;
    const offset = aligned(this.#offset, width);
    this.#offset = offset + count * width;
    return new WIDTHS[width](this.#bytes.buffer as ArrayBuffer, this.#bytes.byteOffset + offset, count);
  }
}
