import { plainText } from '../io/json/decoding.ts';
import { readBytes } from '../io/json/lines.ts';
import { COMMA, QUOTE } from '../text/bytes.ts';

// An outline's body is the number of its search ranges, the offset and length of each, and then its JSON.

const COUNT_BYTES = 4;
const OFFSET_BYTES = 6;
const RANGE_BYTES = OFFSET_BYTES + 4;
const BLOCK_BYTES = 96 * 1024;
/** A range that starts this soon after the last is taken for the first of many. */
const NEAR_BYTES = 16 * 1024;

export function packOutline(json: Buffer, ranges: readonly { offset: number; length: number }[]): Buffer {
  const body = Buffer.allocUnsafe(COUNT_BYTES + ranges.length * RANGE_BYTES + json.length);
  let at = body.writeUInt32LE(ranges.length);
  for (const { offset, length } of ranges)
    at = body.writeUInt32LE(length, body.writeUIntLE(offset, at, OFFSET_BYTES));
  json.copy(body, at);
  return body;
}

export const outlineStart = (bytes: Buffer, start: number): number =>
  start + COUNT_BYTES + bytes.readUInt32LE(start) * RANGE_BYTES;

export const outlineJson = (body: Buffer): Buffer => body.subarray(outlineStart(body, 0));

const block = Buffer.allocUnsafeSlow(BLOCK_BYTES);

/** Gathers the bytes that outlines quote from one file, which mostly come in the file's order. */
export class QuoteGatherer {
  readonly #fd: number;
  #blockStart = 0;
  #blockEnd = 0;
  #lastEnd = -Infinity;

  constructor(fd: number) {
    this.#fd = plainText(fd);
  }

  /**
   * Writes an outline and its quotes, each as a string of JSON, and gives where they end. They take no
   * more room than the outline's body and the ranges themselves.
   */
  gather(memory: Buffer, start: number, end: number, into: Buffer, from: number): number {
    const json = outlineStart(memory, start);
    let at = from + memory.copy(into, from, json, end);
    for (let range = start + COUNT_BYTES; range < json; range += RANGE_BYTES) {
      into[at++] = QUOTE;
      at += this.#copy(
        memory.readUIntLE(range, OFFSET_BYTES),
        memory.readUInt32LE(range + OFFSET_BYTES),
        into,
        at,
      );
      into[at++] = QUOTE;
      into[at++] = COMMA;
    }
    return at;
  }

  #copy(offset: number, length: number, into: Buffer, at: number): number {
    const isNext = offset >= this.#lastEnd && offset - this.#lastEnd < NEAR_BYTES;
    this.#lastEnd = offset + length;
    if (offset < this.#blockStart || offset + length > this.#blockEnd) {
      if (!isNext || length > NEAR_BYTES)
        return readBytes(this.#fd, offset, length, into.subarray(at)).length;
      [this.#blockStart, this.#blockEnd] = [
        offset,
        offset + readBytes(this.#fd, offset, BLOCK_BYTES, block).length,
      ];
    }
    return block.copy(
      into,
      at,
      offset - this.#blockStart,
      Math.min(offset + length, this.#blockEnd) - this.#blockStart,
    );
  }
}
