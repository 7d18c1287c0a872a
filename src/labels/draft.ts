import { outdatedLabels } from '../index/judged.ts';
import type { LogIndex } from '../index/log-index.ts';
import { entryOf } from '../model/beads-shape.ts';
import { AuditError } from '../model/errors.ts';
import { slotOf, standingAmong, verdictIn } from '../model/labels.ts';
import { sealedId, UNKNOWN_CONTENT } from '../model/seal.ts';
import { withoutBlanks, type JsonObject } from '../text/json.ts';
import type { Sighting } from './sighting.ts';

export interface Judgement {
  label: string;
  reason?: string;
  /** A better answer than the entry's own. */
  correction?: string;
  /** Adds to the reviewer's standing label: the new one repeats the rest of it, and supersedes it. */
  amends?: boolean;
}

interface Subject {
  index: LogIndex;
  record: number;
  sighting: Sighting;
  reviewer: string;
}

export interface Draft {
  fields: JsonObject;
  /** False where a reason is added to a verdict on content that has since changed. */
  judgesAnew: boolean;
}

/** The label entry that says a judgement. */
export function draftLabel({ index, record, sighting, reviewer }: Subject, judgement: Judgement): Draft {
  const { label, correction, amends } = judgement;
  if (correction && verdictIn(label) !== 'bad') throw new AuditError('a better answer goes on a bad label');
  const slot = slotOf({ reviewer, value: label });
  const own = index.labels.history(record).filter((link) => slotOf(link) === slot);
  const [standing] = standingAmong(own);
  // A faster clock, like an amendment, would leave the earlier label standing unless this one names it.
  const isAhead = own.some((link) => index.timeOf(link.record) >= Date.now());
  const rival = standing && (amends || isAhead) ? entryOf(index.require(standing.record)) : undefined;
  const amended = amends && standing && verdictIn(standing.value) === verdictIn(label) ? rival : undefined;
  const judgesAnew = !amended || Boolean(correction) || !outdatedLabels(index, record).includes(standing!);
  return {
    judgesAnew,
    fields: {
      id: sealedId(judgesAnew ? sighting.digest : standing!.seal || UNKNOWN_CONTENT),
      kind: 'label',
      parent_id: sighting.step.id,
      label,
      reason: judgement.reason ?? amended?.reason,
      extra: {
        ...amended?.extra,
        ...withoutBlanks({
          correction,

          supersedes: rival?.id,
        }),
      },
    },
  };
}
