import { isChanged } from '../labels/sighting.ts';
import type { Description } from '../model/document.ts';
import type { Entry } from '../model/entry.ts';
import type { Verdict } from '../model/labels.ts';
import { AMBIGUOUS, ORPHAN, UNTIMED } from '../index/flags.ts';
import { verdictFrom, type Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { titleOf } from '../index/rows.ts';
import { redact } from '../secrets/redact.ts';
import { describe } from './describe.ts';

/** Masks secrets, unless the user has asked to see them. */
export type Mask = <Value>(value: Value) => Value;

export const maskFor = (reveal: boolean | undefined): Mask =>
  reveal ? (value) => value : (value) => redact(value);

/** An entry made ready to be shown. */
export interface Card {
  record: number;
  entry: Entry;
  description: Description;
  title: string;
  /** Undefined for an entry with no time of its own. */
  ms: number | undefined;
  verdict: Verdict | null;
  labels: Pick<Link, 'value' | 'reviewer' | 'reason' | 'correction'>[];
  isOrphan: boolean;
  isAmbiguous: boolean;
  isChanged: boolean;
}

export function cardOf(index: LogIndex, record: number, stored: Entry, mask: Mask): Card {
  const entry = mask(stored);
  const flags = index.records.flags[record]!;
  return {
    record,
    entry,
    description: describe(entry),
    title: mask(titleOf(index, entry)),
    ms: flags & UNTIMED ? undefined : index.records.ms[record],
    verdict: verdictFrom(flags),
    labels: index.labels
      .standing(record)
      .map(({ value, reviewer, reason, correction }) => mask({ value, reviewer, reason, correction })),
    isOrphan: (flags & ORPHAN) !== 0,
    isAmbiguous: (flags & AMBIGUOUS) !== 0,
    isChanged: isChanged(index, record),
  };
}
