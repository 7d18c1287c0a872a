// What the index knows of a record's place and spelling. What a step is and did are fields, in `fields.ts`.

/** Its text may be escaped or derived, so a search has to parse it. */
export const ENCODED = 1 << 0;
/** Its bytes hold its text, and other text too. */
export const LOOSE = 1 << 1;
/** It has bytes that are not ASCII, which may be accents. */
export const NON_ASCII = 1 << 2;
/** Its line is exactly as bd writes one. */
export const CANONICAL = 1 << 3;
/** It has no time, and borrows that of its neighbour in the file. */
export const UNTIMED = 1 << 4;
export const LABEL = 1 << 5;
/** A copy of another record, left out everywhere. */
export const REPEAT = 1 << 6;
/** A different entry has the same id. */
export const AMBIGUOUS = 1 << 7;
/** A label whose parent is present. */
export const ATTACHED = 1 << 8;
/** A label whose parent is known to be absent. */
export const ORPHAN = 1 << 9;
export const LABELLED = 1 << 10;
export const GOOD = 1 << 11;
export const BAD = 1 << 12;
/** It stands for a whole conversation, and is listed apart from the steps. */
export const SESSION = 1 << 13;

export const SPELLING = ENCODED | LOOSE | NON_ASCII | CANONICAL;
/** Those that come from other records, and so outlive a revision. */
export const RELATIONS = AMBIGUOUS | ATTACHED | ORPHAN | LABELLED | GOOD | BAD;

export const isRow = (flags: number): boolean =>
  (flags & (REPEAT | SESSION)) === 0 && (flags & (LABEL | ORPHAN)) !== LABEL;
