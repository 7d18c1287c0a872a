import type { LogIndex } from '../../index/log-index.ts';
import type { Commit } from '../../io/git/commits.ts';
import type { Hunk } from '../../formats/writes/write.ts';
import type { Target } from './target.ts';

/** A session that wrote what was asked about. It is an inference, so it says what it rests on. */
export interface Author {
  session: string;
  /** The call to open: the one that wrote the most, or for a whole file the last. */
  record: number;
  /** All its calls that wrote some of it, oldest first. */
  records: number[];
  evidence: string;
  /** The part of that call to show. `line` counts from 0, in `after`, or in `before` for a removal. */
  edit: { path: string; hunk: Hunk; line: number; isRemoval: boolean };
}

export interface Explanation {
  /** Whose records these are. */
  index: LogIndex;
  /** What was asked about. */
  type: Target['type'];
  /** The commit asked about, or those that last changed the lines. */
  commits: Commit[];
  /** The likeliest first; for a whole file, the newest. */
  causes: Author[];
  /** Why nobody is named, or what is left over. */
  note?: string;
}
