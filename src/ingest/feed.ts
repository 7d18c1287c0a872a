import type { Omissions } from '../formats/transcripts/omissions.ts';
import type { Problem } from '../model/errors.ts';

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
  /** Writes to the cache what was read. `isWatched`: someone is at the keys, so the main thread must stay free. */
  keep?: (isWatched: boolean) => Promise<void> | void;
  close: () => void;
}
