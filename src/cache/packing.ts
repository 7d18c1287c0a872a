// Some JSON and then columns of numbers, each as its distance from the least in as few bytes as that takes.

import { zlib } from './entry.ts';

const WIDTHS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };
type Width = 0 | keyof typeof WIDTHS;
type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

const HEAD_START = 8;
const aligned = (offset: number, width: number): number => Math.ceil(offset / width) * width;
const widthFor = (most: number): Width => (most < 2 ** 8 ? 1 : most < 2 ** 16 ? 2 : most < 2 ** 32 ? 4 : 8);

let spare = new Float64Array(0);

/** Memory that is good until it is next asked for. */
function scratch(length: number): Float64Array {
  if (spare.length < length) spare = new Float64Array(length * 2);
  return spare.subarray(0, length);
}

// The loops stand apart and meet one type of array, so that V8 compiles each once.

function gather(from: Float64Array, start: number, stride: number, into: Float64Array, base: number): void {
  for (let row = 0; row < into.length; row++) into[row] = from[start + row * stride]! - base;
}

function scatter(from: Float64Array, into: Float64Array, start: number, stride: number, base: number): void {
  for (let row = 0; row < from.length; row++) into[start + row * stride] = from[row]! + base;
}

/** The least and the most. The most is infinite if any is no whole number. */
function extentOf(values: Float64Array, start: number, stride: number): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let at = start; at < values.length; at += stride) {
    const value = values[at]!;
    if (value < least) least = value;
    if (value > most) most = value;
    if (Math.floor(value) !== value) most = Infinity;
  }
  return [least, most];
}

export class Packer {
  /** For each column, what is added to its numbers and their width. */
  readonly #shapes: number[] = [];
  readonly #columns: [offset: number, Column][] = [];
  #size = 0;

  /** Every `stride`th number from `start`. */
  numbers(values: Float64Array, start = 0, stride = 1): void {
    const [least, most] = extentOf(values, start, stride);
    const width = !Number.isSafeInteger(least) ? 8 : least === most ? 0 : widthFor(most - least);
    const base = width === 8 ? 0 : least;
    const distances = scratch(width === 0 ? 0 : values.length / stride);
    gather(values, start, stride, distances, base);
    this.#add(distances, base, width);
  }

  /** Small numbers that can be used where they lie. */
  codes(values: Column, most: number): void {
    const isConstant = most === 1 && !values.includes(0);
    this.#add(values, Number(isConstant), isConstant ? 0 : widthFor(most));
  }

  bytes(values: Uint8Array): void {
    this.#add(values, values.length, 1);
  }

  finish(head: unknown): Uint8Array {
    const json = Buffer.from(JSON.stringify([this.#shapes, head]));
    const start = aligned(HEAD_START + json.length, 8);
    const packed = Buffer.alloc(start + this.#size);
    packed.writeUInt32LE(json.length, 4);
    json.copy(packed, HEAD_START);
    for (const [offset, { buffer }] of this.#columns) packed.set(new Uint8Array(buffer), start + offset);
    return packed;
  }

  #add(values: Column, base: number, width: Width): void {
    this.#shapes.push(base, width);
    if (width === 0) return;
    const offset = aligned(this.#size, width);
    this.#columns.push([offset, new WIDTHS[width](values)]);
    this.#size = offset + values.length * width;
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
  #next = 0;
  #offset: number;

  constructor(stored: Buffer) {
    const plain =
      stored[0] === 0
        ? stored
        : zlib().inflateRawSync(stored.subarray(1), { chunkSize: stored.length * 2 + 64 });
    const end = HEAD_START + plain.readUInt32LE(4);
    [this.#shapes, this.head] = JSON.parse(plain.toString('utf8', HEAD_START, end)) as [number[], Head];
    this.#bytes = plain.byteOffset % 8 === 0 ? plain : new Uint8Array(plain);
    this.#offset = aligned(end, 8);
  }

  /** Fills every `stride`th place from `start`. */
  numbers(into: Float64Array, start = 0, stride = 1): Float64Array {
    const count = into.length / stride;
    const base = this.#shapes[this.#next]!;
    const column = this.#take(count);
    const distances = scratch(count);
    if (column) distances.set(column);
    else distances.fill(0);
    scatter(distances, into, start, stride, base);
    return into;
  }

  codes(count: number): Exclude<Column, Float64Array> {
    return (this.#take(count) as Uint8Array | undefined) ?? new Uint8Array(count).fill(1);
  }

  bytes(): Uint8Array {
    return this.#take(this.#shapes[this.#next]!) as Uint8Array;
  }

  #take(count: number): Column | undefined {
    const width = this.#shapes[(this.#next += 2) - 1] as Width;
    if (width === 0) return undefined;
    const offset = aligned(this.#offset, width);
    this.#offset = offset + count * width;
    return new WIDTHS[width](this.#bytes.buffer as ArrayBuffer, this.#bytes.byteOffset + offset, count);
  }
}
