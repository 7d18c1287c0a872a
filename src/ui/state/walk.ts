import type { LogIndex } from '../../index/log-index.ts';
import type { Handle } from './handle.ts';

export type Direction = 1 | -1;
export type EntryTest = (index: LogIndex, record: number) => boolean;

/** The entries of a view in the order shown, and the one that is visibly selected. */
export interface Walk {
  readonly selected: Handle | undefined;
  /** The selected entry only takes the place of one that went from under the cursor. */
  readonly isStandIn: boolean;
  /** The session that the entries are of, which its title names. */
  readonly session?: Handle;
  /** Why the cursor can stand on something that is no entry. */
  readonly whyNone?: string;
  /** A verdict does not move on, since the place is worth more there. */
  readonly staysAfterVerdict?: boolean;
  /** The nearest entry below (1) or above (-1) the selected one that passes a test. */
  find: (direction: Direction, test?: EntryTest) => Handle | undefined;
  select: (handle: Handle) => void;
}
