import { maskedStep } from '../formats/masked-step.ts';
import type { Step } from '../model/step.ts';
import type { Description } from './document.ts';
import { heldAmong, isTag, type Verdict } from '../model/labels.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { redact } from '../secrets/redact.ts';
import { describe } from './describe.ts';
import type { Flag } from '../index/findings.ts';

/** Masks secrets, unless the user has asked to see them. */
export type Mask = <Value>(value: Value) => Value;

const REVEALED: Mask = (value) => value;

export const maskFor = (reveal: boolean | undefined): Mask => (reveal ? REVEALED : (value) => redact(value));

export type ShownLabel = Pick<Link, 'value' | 'reviewer' | 'reason' | 'correction' | 'isNote' | 'isRuling'>;

/** An entry made ready to be shown. */
export interface Card {
  record: number;
  step: Step;
  description: Description;
  title: string;
  /** Undefined for an entry with no time of its own. */
  ms: number | undefined;
  verdict: Verdict | null;
  labels: ShownLabel[];
  /** The verdicts that a ruling went against. */
  overruled: ShownLabel[];
  flags: Flag[];
  isOrphan: boolean;
  isAmbiguous: boolean;
  isChanged: boolean;
}

export function cardOf(index: LogIndex, record: number, stored: Step, mask: Mask): Card {
  const step = mask === REVEALED ? stored : maskedStep(stored);
  const standing = index.labels.standing(record);
  const held = standing.some(({ isRuling }) => isRuling) ? heldAmong(index.labels.history(record)) : [];
  const shown = ({ value, reviewer, reason, correction, isNote, isRuling }: Link): ShownLabel =>
    mask({ value, reviewer, reason, correction, isNote, isRuling });
  return {
    record,
    step,
    description: describe(step),
    title: mask(index.titles.get(step.issues?.[0] ?? '') ?? ''),
    ms: index.hasOwnTime(record) ? index.timeOf(record) : undefined,
    verdict: index.verdictOf(record),
    labels: standing.map(shown),
    overruled: held.filter((link) => !standing.includes(link)).map(shown),
    flags: mask(index.findings.flagsOf(record, step)),
    isOrphan: index.isOrphan(record),
    isAmbiguous: index.isAmbiguous(record),
    isChanged: index.isChanged(record),
  };
}

/** What a row shows of its labels beside the verdict: each tag once, and a mark if it has a note. */
export function tagMarks({ labels }: Pick<Card, 'labels'>): string[] {
  const tags = new Map(labels.filter(isTag).map(({ value }) => [value.toLowerCase(), `#${value}`]));
  return [...tags.values(), ...(labels.some(({ isNote }) => isNote) ? ['¶'] : [])];
}
