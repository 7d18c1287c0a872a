import { crypto, keyOf } from './hash.ts';

// A label's id records what was judged, so that its line stays exactly one that bd could have written.
// Its 32 digits are 12 random ones, 10 of the content's digest, and 10 that tell it from a wholly random id.

const DIGITS = 10;
const SEALED_LENGTH = 36;

/** Stands for content that is no longer known. */
export const UNKNOWN_CONTENT = 1;

export const contentDigest = (parts: readonly string[]): number =>
  keyOf(JSON.stringify(parts)) % 16 ** DIGITS || UNKNOWN_CONTENT;

const hex = (value: number): string => value.toString(16).padStart(DIGITS, '0');

export function sealedId(digest: number): string {
  const start = `int-${Buffer.from(crypto().getRandomValues(new Uint8Array(6))).toString('hex')}${hex(digest)}`;
  return start + hex(keyOf(start) % 16 ** DIGITS);
}

/** The digest that an id was sealed with, or 0 if it has none. */
export function sealIn(id: string): number {
  if (id.length !== SEALED_LENGTH) return 0;
  const start = id.slice(0, -DIGITS);
  return keyOf(start) % 16 ** DIGITS === parseInt(id.slice(-DIGITS), 16)
    ? parseInt(start.slice(-DIGITS), 16)
    : 0;
}
