import type { PrivateHome } from '../formats/source.ts';
import { realPath } from '../io/paths.ts';

/** Where the labels of some entries are written. */
export type LabelHome =
  | { type: 'log'; path: string }
  | { type: 'sidecar'; path: string }
  | ({ type: 'private' } & PrivateHome)
  | { type: 'pipe' };

/** An input that records come from. */
export interface Origin {
  /** Its place among the inputs, which orders entries of equal time. */
  rank: number;
  path: string;
  /** The open file that holds the records' JSON: the log itself, or a spool. */
  fd: number;
  home: LabelHome;
  /** False for a spool of converted entries, whose lines are not those of `path`. */
  isVerbatim: boolean;
  /** A record replaces an earlier one with its id when both have the same reviser. */
  reviser?: object;
}

/** Beside the file itself, so that every link to it has the same labels. */
export const sidecarOf = (path: string): string => `${realPath(path)}.labels.jsonl`;
