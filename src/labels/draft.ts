import { isPastDispute } from '../index/first-verdicts.ts';
import { outdatedLabels } from '../index/judged.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { entryOf } from '../model/beads-shape.ts';
import { AuditError } from '../model/errors.ts';
import { heldAmong, isRetraction, NOTE, RETRACTED, slotOf, verdictIn } from '../model/labels.ts';
import { sealedId, UNKNOWN_CONTENT } from '../model/seal.ts';
import { withoutBlanks, type JsonObject } from '../text/json.ts';
import type { Sighting } from './sighting.ts';

export interface Judgement {
  label: string;
  reason?: string;
  /** A better answer than the entry's own. */
  correction?: string;
  isNote?: boolean;
  isRuling?: boolean;
  /** Adds to the reviewer's standing label, or latest note: the new one repeats the rest of it, and supersedes it. */
  amends?: boolean;
  /** A label that this one says again in other words, and so of the same content. */
  restates?: Link;
}

export const noteSaying = (text: string): Judgement => ({ label: NOTE, reason: text, isNote: true });

interface Subject {
  index: LogIndex;
  record: number;
  sighting: Sighting;
  reviewer: string;
}

export interface Draft {
  fields: JsonObject;
  /** False where it is about content that was judged before, and may since have changed. */
  judgesAnew: boolean;
}

/** Refuses a judgement that no entry could take. */
export function checkJudgement({ label, reason, correction, isNote, isRuling }: Judgement): void {
  if (correction && verdictIn(label) !== 'bad') throw new AuditError('a better answer goes on a bad label');
  if (isRuling && !verdictIn(label)) throw new AuditError('a ruling is good or bad');
  if (isNote && !reason?.trim()) throw new AuditError('the note is empty');
}

/** The labels ever put in the slot that a judgement would take. */
export function rivalsOf(
  { index, record, reviewer }: Omit<Subject, 'sighting'>,
  { label: value, isNote, isRuling }: Judgement,
): Link[] {
  const slot = slotOf({ reviewer, value, isNote, isRuling });
  return index.labels.history(record).filter((link) => slotOf(link) === slot);
}

/** The label at the top of a chain of retractions. */
function retractedBy({ labels }: LogIndex, record: number): Link | undefined {
  const chain = new Set([labels.linkAt(record)]);
  for (const link of chain) if (link && isRetraction(link.value)) chain.add(labels.linkAt(link.parent));
  return [...chain].at(-1);
}

/** Whether it gives, withdraws or brings back a verdict that can no longer be called independent. */
function followsDispute({ index, record, reviewer }: Subject, { label, isRuling }: Judgement): boolean {
  const moved = isRetraction(label)
    ? retractedBy(index, record)
    : { value: label, isRuling, reviewer, parent: record };
  if (!moved || moved.parent < 0 || moved.isRuling || !verdictIn(moved.value)) return false;
  return isPastDispute(index, moved.parent, moved.reviewer);
}

/** Only a seal can speak for a verdict that was overruled, and so does not stand. */
function isOutdatedLabel({ index, record, sighting }: Subject, link: Link): boolean {
  return index.labels.standing(record).includes(link)
    ? outdatedLabels(index, record).includes(link)
    : link.seal !== sighting.digest;
}

/** The label entry that says a judgement. */
export function draftLabel(subject: Subject, judgement: Judgement): Draft {
  const { index, record, sighting, reviewer } = subject;
  const { label, correction, amends, isNote, isRuling, restates } = judgement;
  checkJudgement(judgement);
  if (isRetraction(label) && !index.labels.isLabel(record)) {
    throw new AuditError(
      `"${RETRACTED}" withdraws a label, so it takes a label's id; 'auditlens show' lists an entry's labels`,
    );
  }
  const rivals = rivalsOf(subject, judgement);
  const held = heldAmong(rivals).at(-1);
  // A faster clock, like an amendment, would leave the earlier label standing unless this one names it.
  const isAhead = !isNote && rivals.some((link) => index.timeOf(link.record) >= Date.now());
  const rival = held && (amends || isAhead) ? entryOf(index.require(held.record)) : undefined;
  const isAmended = amends && held?.reviewer === reviewer && verdictIn(held.value) === verdictIn(label);
  const amended = isAmended ? rival : undefined;
  const earlier = restates ?? (amended && !correction ? held : undefined);
  const isOutdated = earlier !== undefined && isOutdatedLabel(subject, earlier);
  return {
    judgesAnew: !isOutdated,
    fields: {
      id: sealedId(isOutdated ? earlier.seal || UNKNOWN_CONTENT : sighting.digest),
      kind: 'label',
      parent_id: sighting.step.id,
      label,
      reason: judgement.reason ?? amended?.reason,
      extra: {
        ...amended?.extra,
        ...withoutBlanks({
          correction,
          supersedes: rival?.id,
          note: isNote || undefined,
          ruling: isRuling || undefined,
          after_dispute: followsDispute(subject, judgement) || undefined,
        }),
      },
    },
  };
}
