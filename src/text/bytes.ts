// The bundler writes a constant out where it is used only if its file imports nothing, and loops over bytes need that.

export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const TWO = 0x32;
export const NINE = 0x39;
export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const LETTER_U = 0x75;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;

/** Of four bytes read as one number. */
export const HIGH_BITS = -0x7f7f7f80;

/** Of four bytes, sets the high bit of the first that is a quote, a control character or a backslash, and of none before it. */
export const stopsIn = (word: number): number =>
  (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & HIGH_BITS;

/** How many of those four stand before the one whose high bit this is. */
export const bytesBefore = (bit: number): number => 3 - (Math.clz32(bit) >> 3);

/** Of four bytes, sets some high bit if one is a control character. */
export const controlsIn = (word: number): number => (word - 0x20202020) & ~word;

/** The first bytes of accented Latin and Greek letters, and of accents by themselves. */
export const startsAccent = (byte: number): boolean => (byte >= 0xc3 && byte <= 0xcf) || byte === 0xe1;

export function holdsAccent(bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at++) if (startsAccent(bytes[at]!)) return true;
  return false;
}

export function followsBackslash(bytes: Uint8Array, at: number): boolean {
  let count = 0;
  while (count < at && bytes[at - 1 - count] === BACKSLASH) count++;
  return count % 2 === 1;
}
