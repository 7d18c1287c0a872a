let loaded: typeof import('node:crypto') | undefined;

/** Loaded late, since most starts never need it. */
export const crypto = (): NonNullable<typeof loaded> => (loaded ??= process.getBuiltinModule('node:crypto'));

/** A stable name for some text, safe to store. */
export function digest(text: string): string {
  return crypto().hash('sha256', text).slice(0, 24);
}

/** A fast 53-bit key for an id, never 0. The index holds these instead of a million strings. Labels and samples rest on it, so it never changes. */
export function keyOf(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = text.length;
  for (let at = 0; at < text.length; at += 2) {
    const code = text.charCodeAt(at) | (at + 1 < text.length ? text.charCodeAt(at + 1) << 16 : 0);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x5f356495);
    high ^= high >>> 13;
  }
  low = Math.imul(low ^ (low >>> 16), 0x85ebca6b);
  high = Math.imul(high, 0xc2b2ae35);
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 13)) >>> 0) || 1;
}
