import { bulkClose } from './bulk-close.ts';
import { destructive } from './destructive.ts';
import { didNotHold } from './did-not-hold.ts';
import { hiddenFailure } from './hidden-failure.ts';
import { interrupted } from './interrupted.ts';
import { pushback } from './pushback.ts';
import { refused } from './refused.ts';
import type { Signal } from './signal.ts';
import { skippedChecks } from './skipped-checks.ts';
import { unexplained } from './unexplained.ts';

const TABLE: Record<string, Signal> = {
  'hidden-failure': hiddenFailure,
  interrupted,
  refused,
  pushback,
  'skipped-checks': skippedChecks,
  destructive,
  unexplained,
  'bulk-close': bulkClose,
  'did-not-hold': didNotHold,
};

/** Every signal by its name, the worst first. */
export const SIGNALS: ReadonlyMap<string, Signal> = new Map(
  Object.entries(TABLE).toSorted(([, left], [, right]) => right.weight - left.weight),
);

const CLUES = [...SIGNALS.values()].flatMap(({ clue }) => clue ?? []);

export const mayBeSignalled = (command: string): boolean => CLUES.some((clue) => clue.test(command));
