import { bulkClose } from './bulk-close.ts';
import { didNotHold } from './did-not-hold.ts';
import { interrupted } from './interrupted.ts';
import { refused } from './refused.ts';
import type { Signal } from './signal.ts';
import { unexplained } from './unexplained.ts';

const TABLE: Record<string, Signal> = {
  interrupted,
  refused,
  unexplained,
  'bulk-close': bulkClose,
  'did-not-hold': didNotHold,
};

/** Every signal by its name, the worst first. */
export const SIGNALS: ReadonlyMap<string, Signal> = new Map(
  Object.entries(TABLE).toSorted(([, left], [, right]) => right.weight - left.weight),
);
