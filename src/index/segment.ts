import type { Numbers } from './columns.ts';
import type { KeywordPart } from './keyword-column.ts';

/** What the index keeps of every step, and in which type. */
export const ROW_COLUMNS = {
  /** Where its body stands in its input's home for them. */
  offset: Float64Array,
  length: Uint32Array,
  /** The bytes that its body quotes from a transcript. */
  quoted: Uint32Array,
  precedence: Float64Array,
  ms: Float64Array,
  nanos: Uint32Array,
  key: Float64Array,
  flags: Uint16Array,
};

export const LABEL_COLUMNS = {
  row: Uint32Array,
  parentKey: Float64Array,
  supersedesKey: Float64Array,
  /** The digest of what was judged, or 0. */
  seal: Float64Array,
  traits: Uint8Array,
};

// A label's traits.
export const NOTE = 1 << 0;
export const RULING = 1 << 1;
export const AFTER_DISPUTE = 1 << 2;
export const HAS_REASON = 1 << 3;
export const HAS_CORRECTION = 1 << 4;

export const ROW_NAMES = Object.keys(ROW_COLUMNS) as (keyof typeof ROW_COLUMNS)[];
export const LABEL_NAMES = Object.keys(LABEL_COLUMNS) as (keyof typeof LABEL_COLUMNS)[];

export interface SegmentLabels extends Record<keyof typeof LABEL_COLUMNS, Numbers> {
  /** Each one's reason and then its correction. Empty where they have to be found again in the source. */
  words: string[];
}

/** What the index keeps of a file, or of a stretch of one: plain data, which any thread can make. */
export interface Segment {
  count: number;
  /** `quoted` and `precedence` are empty where they would be all zeros. */
  rows: Record<keyof typeof ROW_COLUMNS, Numbers>;
  /** A column for each field that any of its steps has, in the order of `KEYWORDS` and `QUANTITIES`. */
  keywords: (KeywordPart | undefined)[];
  quantities: (Numbers | undefined)[];
  labels: SegmentLabels | undefined;
  aliases: [alias: number, key: number][];
  problems: [offset: number, message: string][];
  /** The outlines or copies that its offsets point into. Empty where they point into the file. */
  bodies: Uint8Array;
}
