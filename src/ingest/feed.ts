import type { Omissions } from '../formats/transcripts/omissions.ts';
import type { Problem } from '../model/errors.ts';

/** Before the call returns; in every thread; or in a worker alone, since someone is at the keys. */
export type Pace = 'at-once' | 'soon' | 'aside';

/** Brings one input into the index, and keeps it there as the input grows. */
export interface Feed {
  /** Indexes at once what is quick to index: the newest entries, or a few appended lines. False if the input was replaced. */
  poll: () => boolean;
  /** Indexes the rest, in slices, calling back after each. */
  drain: (afterSlice: () => void) => Promise<void>;
  /** How much there is to read and how much has been, in bytes or a guess at them. */
  readonly work: { done: number; total: number };
  readonly hasLostEntries?: boolean;
  readonly folders: readonly string[];
  pendingProblems: () => Problem[];
  /** Things worth saying that are not damage. */
  notes?: () => string[];
  /** The records that are in no step of their own. */
  omissions?: () => Omissions;
  /** Writes to the cache what was read. */
  keep?: (pace: Pace) => Promise<void> | void;
  close: () => void;
}
