import type { LogIndex } from '../../index/log-index.ts';
import type { Handle } from './handle.ts';

export type Direction = 1 | -1;
export type EntryTest = (index: LogIndex, record: number) => boolean;

/** The entries of a view in the order shown, and the one that is visibly selected. */
export interface Walk {
  readonly selected: Handle | undefined;
  /** The selected entry only takes the place of one that went from under the cursor. */
  readonly isStandIn: boolean;
  /** The nearest entry below (1) or above (-1) the selected one that passes a test. */
  find: (direction: Direction, test?: EntryTest) => Handle | undefined;
  select: (handle: Handle) => void;
}
