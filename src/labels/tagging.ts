import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Entry } from '../model/entry.ts';
import { AuditError } from '../model/errors.ts';
import { heldAmong, isTag, NOTE, RETRACTED } from '../model/labels.ts';
import { rivalsOf, type Judgement } from './draft.ts';
import type { Labeller, Labelling } from './labeller.ts';
import { sightingOf } from './sighting.ts';

// Each of these gives the entries that it appended. `Labeller.retract` of their ids undoes it whole.

/** All that is live in a slot, since an earlier label there would stand again once the latest had gone. */
function liveIn({ index, actor }: Labeller, record: number, judgement: Judgement): Link[] {
  return rivalsOf({ index, record, reviewer: actor }, judgement).filter(({ retracted }) => !retracted);
}

const retractionOf = (index: LogIndex, { record }: Link): Labelling => ({
  sighting: sightingOf(index, record),
  judgement: { label: RETRACTED },
});

/** Takes the reviewer's own tag or verdict, or the ruling, off those of some entries that have it. */
export function takeOff(labeller: Labeller, keys: readonly number[], judgement: Judgement): Entry[] {
  const { index, actor } = labeller;
  const links = keys
    .filter((key) => labeller.holds(key, judgement))
    .flatMap((key) => liveIn(labeller, index.findKey(key), judgement));
  if (links.length === 0 && keys.length > 0) {
    const what = judgement.isRuling
      ? `ruling "${judgement.label}"`
      : `label "${judgement.label}" by ${actor}`;
    throw new AuditError(`there is no ${what} to take off; 'auditlens show' lists an entry's labels`);
  }
  return labeller.labelEach(links.map((link) => retractionOf(index, link)));
}

/** Takes the reviewer's latest note off some entries, with its earlier wordings, which would else stand again. */
export function takeOffNote(labeller: Labeller, keys: readonly number[]): Entry[] {
  const wordings = new Set(keys.flatMap((key) => labeller.rivalOf(key, NOTE, { isNote: true }) ?? []));
  for (const { supersedes } of wordings) if (supersedes?.isNote) wordings.add(supersedes);
  return labeller.labelEach(Array.from(wordings, (link) => retractionOf(labeller.index, link)));
}

/** Renames the reviewer's own tag, or merges it into another, on some entries. Its reasons are kept. */
export function renameTag(
  labeller: Labeller,
  { from, to }: { from: string; to: string },
  records: readonly number[],
): { entries: number; written: Entry[] } {
  const { index, actor } = labeller;
  for (const value of [from, to])
    if (!isTag({ value: value.trim() })) throw new AuditError(`"${value}" is no name for a tag`);
  const [additions, retractions]: [Labelling[], Labelling[]] = [[], []];
  let isInUse = false;
  // Entries that share an id share their labels.
  for (const record of new Set(records.map((one) => index.findKey(index.keyOf(one))))) {
    const renamed = liveIn(labeller, record, { label: from });
    if (renamed.length === 0) continue;
    isInUse = true;
    if (renamed.every(({ value }) => value === to)) continue;
    const merged = [...new Set([...liveIn(labeller, record, { label: to }), ...renamed])];
    const standing = heldAmong(index.labels.history(record)).filter((link) => merged.includes(link));
    const reason = [...new Set(standing.map((link) => link.reason))].filter(Boolean).join('\n');
    const judgement = { label: to, reason, restates: standing.at(-1) };
    additions.push({ sighting: sightingOf(index, record), judgement });
    for (const link of merged) retractions.push(retractionOf(index, link));
  }
  if (!isInUse) throw new AuditError(`${actor} has no tag "${from}"; 'auditlens tags' lists the tags`);
  // The new tags go first, so that a write that is cut short loses nothing.
  return { entries: additions.length, written: labeller.labelEach([...additions, ...retractions]) };
}
