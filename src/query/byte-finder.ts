import { memoised } from '../text/memo.ts';

const SLOTS = 4096;

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte,
);

/** Ignores case. The numbers are written out, since the bundle would make variables of constants. */
const slotOf = (word: number, mask: number): number =>
  Math.imul((word | 0x20202020) & mask, -0x61c8864f) >>> 20;

function lastBytes(view: DataView, at: number): number {
  let word = 0;
  for (let byte = Math.min(view.byteLength, at + 4) - 1; byte >= at; byte--)
    word = (word << 8) | view.getUint8(byte);
  return word;
}

/**
 * Finds any of some needles in bytes, ignoring ASCII case, without decoding them. It looks at a few bytes every `stride`, spaced so that every needle covers one such look.
 */
export class ByteFinder {
  readonly #mask: number;
  readonly #stride: number;
  readonly #isWorthChecking = new Uint8Array(SLOTS);
  /** For each slot of that table, a chain of the needles that have its bytes, and how far into them. From 1. */
  readonly #firstPlace = new Uint32Array(SLOTS);
  readonly #places: { needle: Uint8Array; shift: number; next: number }[] = [];

  constructor(texts: readonly string[]) {
    const needles = texts.map((text) => Uint8Array.from(Buffer.from(text), (byte) => LOWER[byte]!));
    const shortest = Math.min(...needles.map(({ length }) => length));
    const looked = shortest >= 7 ? 4 : shortest >= 4 ? 3 : Math.min(2, shortest);
    this.#mask = looked === 4 ? -1 : 2 ** (looked * 8) - 1;
    this.#stride = shortest - looked + 1;
    // The furthest shift ends up first in its chain, so that the earliest hit is the one found.
    for (let shift = 0; shift < this.#stride; shift++) {
      for (const needle of needles) {
        const word = needle
          .subarray(shift, shift + looked)
          .reduce((sum, byte, at) => sum | (byte << (at * 8)), 0);
        const slot = slotOf(word, this.#mask);
        this.#isWorthChecking[slot] = 1;
        this.#firstPlace[slot] = this.#places.push({ needle, shift, next: this.#firstPlace[slot]! });
      }
    }
  }

  /** Where the first needle from `start` on begins, or `end` if none begins before that. */
  find(view: DataView, start: number, end: number): number {
    const table = this.#isWorthChecking;
    const mask = this.#mask;
    const stride = this.#stride;
    const lastWhole = Math.min(end, view.byteLength - 4);
    for (let at = start + stride - 1; at < end; at += stride) {
      // Two looks a turn, since the loop's own bookkeeping costs as much as a look.
      while (
        at + stride <= lastWhole &&
        (table[slotOf(view.getInt32(at, true), mask)]! |
          table[slotOf(view.getInt32(at + stride, true), mask)]!) ===
          0
      ) {
        at += stride * 2;
      }
      const slot = slotOf(at <= lastWhole ? view.getInt32(at, true) : lastBytes(view, at), mask);
      const hit = table[slot] === 0 ? -1 : this.#check(view, slot, at);
      if (hit >= 0) return Math.min(hit, end);
    }
    return end;
  }

  #check(view: DataView, slot: number, at: number): number {
    for (let place = this.#firstPlace[slot]! - 1; place >= 0; place = this.#places[place]!.next - 1) {
      const { needle, shift } = this.#places[place]!;
      const start = at - shift;
      if (start + needle.length > view.byteLength) continue;
      let same = 0;
      while (same < needle.length && LOWER[view.getUint8(start + same)] === needle[same]) same++;
      if (same === needle.length) return start;
    }
    return -1;
  }
}

const finderOf = memoised((lines) => new ByteFinder(lines.split('\n')), 32);

/** A search is hundreds of jobs with the same needles, which never hold a line break. */
export const finderFor = (needles: readonly string[]): ByteFinder => finderOf(needles.join('\n'));
