import { HIGH_BITS, startsAccent } from '../text/bytes.ts';
import { withoutAccents } from '../text/loose.ts';
import { memoised } from '../text/memo.ts';

const ANY = 1;
const LOWER_CASE = 0x20;

/** For each character of two bytes, as far as they have been met: the ASCII letter under its accent, `ANY`, or -1. */
const BASES = new Int8Array(0x400);

function baseOf(code: number): number {
  const bare = withoutAccents(String.fromCharCode(code)).toLowerCase();
  return (BASES[code] = /^[a-z]$/.test(bare) ? bare.charCodeAt(0) : code >= 0x300 ? ANY : -1);
}

/** Finds the accents in some bytes that may lie within one of some words, going by the letters on each side. */
export class AccentFinder {
  /** The pairs of bytes that the words have. A word's ends go with every byte. */
  readonly #pairs = new Uint8Array(128 * 128 * 2);
  readonly #takesAny: boolean;

  /** The words have no accents of their own. */
  constructor(words: readonly string[]) {
    this.#takesAny = words.some((word) => /[^\0-\x7f]/.test(word));
    for (const word of this.#takesAny ? [] : words) {
      const codes = Array.from(Buffer.from(word), (byte) => byte | LOWER_CASE);
      for (const [at, code] of codes.entries())
        for (const [side, other] of [codes[at - 1], codes[at + 1]].entries()) {
          const row = (code * 2 + side) * 128;
          if (other === undefined) this.#pairs.fill(1, row, row + 128);
          // 0 stands for whatever is not ASCII.
          else this.#pairs[row] = this.#pairs[row + other] = 1;
        }
    }
  }

  isAnyIn(bytes: Buffer, view: DataView, start: number, end: number): boolean {
    for (let at = start; at < end; at++) {
      while (at + 8 < end && ((view.getInt32(at, true) | view.getInt32(at + 4, true)) & HIGH_BITS) === 0)
        at += 8;
      const byte = bytes[at]!;
      if (!startsAccent(byte)) continue;
      if (this.#takesAny || byte === 0xe1) return true;
      const code = ((byte & 0x1f) << 6) | (bytes[at + 1]! & 0x3f);
      const base = BASES[code] || baseOf(code);
      if (
        base === ANY ||
        (base > 0 && this.#fits(base, 0, bytes[at - 1]!) && this.#fits(base, 1, bytes[at + 2]!))
      )
        return true;
    }
    return false;
  }

  #fits(letter: number, side: number, neighbour: number): boolean {
    return this.#pairs[(letter * 2 + side) * 128 + (neighbour < 0x80 ? neighbour | LOWER_CASE : 0)] === 1;
  }
}

const finderOf = memoised((lines) => new AccentFinder(lines.split('\n')), 32);

export const accentFinderFor = (words: readonly string[]): AccentFinder => finderOf(words.join('\n'));
