// A bit for the hash of every four bytes in a file's texts. A word whose bits are not all set is not in the file.

export type WordFilter = Uint8Array;

/** Letters and digits in lower case. Every other byte is 0, so that punctuation takes up few bits. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) =>
  /[a-z\d]/i.test(String.fromCharCode(byte)) ? byte | 0x20 : 0,
);
const SCATTER = 0x9e3779b1 | 0;

const shiftOf = (filter: WordFilter): number => Math.clz32(filter.length * 8 - 1);

/** Its size is a power of two. */
export const emptyFilter = (mostBytes: number): WordFilter =>
  new Uint8Array(2 ** Math.floor(Math.log2(Math.min(Math.max(1, mostBytes), 2 ** 24))));

export function addBytes(filter: WordFilter, bytes: Uint8Array): void {
  const shift = shiftOf(filter);
  for (let at = 0, gram = 0; at < bytes.length; at++) {
    gram = (gram << 8) | FOLDED[bytes[at]!]!;
    const bit = Math.imul(gram, SCATTER) >>> shift;
    filter[bit >>> 3]! |= 1 << (bit & 7);
  }
}

export function mayHold(filter: WordFilter, needle: string): boolean {
  const shift = shiftOf(filter);
  for (let at = 0, gram = 0, run = 0; at < needle.length; at++) {
    const folded = FOLDED[needle.charCodeAt(at)] ?? 0;
    gram = (gram << 8) | folded;
    run = folded === 0 ? 0 : run + 1;
    const bit = Math.imul(gram, SCATTER) >>> shift;
    if (run >= 4 && (filter[bit >>> 3]! & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}
