import { realPath } from '../io/paths.ts';
import type { Entry } from '../model/entry.ts';
import type { Step } from '../model/step.ts';
import type { BodyHome } from './body-home.ts';
import type { WordFilter } from './word-filter.ts';

/** A file of the user's own that keeps labels, each after a copy of what it judged. */
export interface PrivateHome {
  type: 'private';
  path: string;
  /** The copies to store of some steps that are about to be labelled. */
  copiesOf: (steps: readonly Step[]) => Entry[];
  /** The step that a label judged, and then its calls, as they were stored with it. */
  copiesFor: (label: Step) => readonly Step[] | undefined;
}

/** Where the labels of some steps are written. */
export type LabelHome =
  { type: 'log'; path: string } | { type: 'sidecar'; path: string } | PrivateHome | { type: 'pipe' };

/** An input that records come from. */
export interface Origin {
  /** Its place among the inputs, which orders steps of equal time. */
  rank: number;
  path: string;
  bodies: BodyHome;
  home: LabelHome;
  /** Its bodies are the lines of `path` itself. */
  isVerbatim: boolean;
  /** A record replaces an earlier one with its id when both have the same reviser. */
  reviser?: object;
  /** The filter of its words, if one is at hand. */
  words?: () => WordFilter | undefined;
}

/** Beside the file itself, so that every link to it has the same labels. */
export const sidecarOf = (path: string): string => `${realPath(path)}.labels.jsonl`;
