import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
} from '../../text/bytes.ts';

export interface Extent {
  /** The index after the value, or -1 if the bytes end first. */
  end: number;
  depth: number;
}

/**
 * Finds where the object or array at `start` ends, without parsing it. A string ends at a line break at
 * the latest, and `isNextRecord` can cut a torn value short, so that damage does not swallow what follows.
 */
export function extentOf(
  bytes: Buffer,
  start: number,
  isNextRecord?: (lineStart: number) => boolean,
): Extent {
  let level = 0;
  let depth = 0;
  for (let at = start; at < bytes.length; at++) {
    let byte = bytes[at];
    if (byte === QUOTE) {
      while (++at < bytes.length && (byte = bytes[at]) !== QUOTE && byte !== NEWLINE)
        if (byte === BACKSLASH) at++;
    }
    if (byte === OPEN_BRACE || byte === OPEN_BRACKET) depth = Math.max(depth, ++level);
    else if ((byte === CLOSE_BRACE || byte === CLOSE_BRACKET) && --level === 0) return { end: at + 1, depth };
    else if (byte === NEWLINE && isNextRecord?.(at + 1)) return { end: at, depth };
  }
  return { end: -1, depth };
}
