import type { Judgement } from '../../labels/draft.ts';
import { outdatedLabels } from '../../labels/sighting.ts';
import { AuditError } from '../../model/errors.ts';
import { isRetraction, verdictIn } from '../../model/labels.ts';
import type { Link } from '../../index/label-links.ts';
import { counted, grouped } from '../../text/format.ts';
import { confirmPrompt, textPrompt } from '../prompt.ts';
import type { Session } from '../session.ts';
import { spellingsText } from '../views/query-line.ts';
import { keysOf, nameOf, save, whenWritable } from './writing.ts';

/** The marked entries, or else the selected one. Undefined while a search typed in the same burst has yet to show. */
function targetKeys(session: Session, key: string): number[] | undefined {
  const { review, selection, view } = session;
  if (review.marks.size > 0) return [...review.marks];
  if (session.drawn !== selection && !selection.isComplete && view.entries === session.cursor) {
    session.typedAhead.unshift(key);
    session.hold(() =>
      session.store
        .load()
        .then(() => selection.settled())
        .finally(() => (session.drawn = selection)),
    );
    return undefined;
  }
  if (!session.card) throw new AuditError('No entry is selected');
  return keysOf(session, [session.card.record]);
}

/** Whether the reviewer has already said exactly this. */
function isRepeat(rival: Link | undefined, { label, reason }: Judgement): boolean {
  return (
    rival !== undefined && verdictIn(rival.value) === verdictIn(label) && (!reason || reason === rival.reason)
  );
}

function labelOne(session: Session, record: number, judgement: Judgement): void {
  const { selection, cursor, labeller, review } = session;
  cursor.isSticky = false;
  session.syncCursor();
  const walk = session.view.entries!;
  const next = walk.selected === record ? walk.find(1) : undefined;
  const replaced = labeller.rivalOf(session.store.index.keyOf(record), judgement.label);
  const { label } = judgement;
  const what = replaced && replaced.value !== label ? `${label} in place of ${replaced.value}` : label;
  const isOutdated = replaced && outdatedLabels(session.store.index, record).includes(replaced);
  if (isOutdated || !isRepeat(replaced, judgement)) save(session, [record], judgement, what);
  else {
    const keys = keysOf(session, [record]);
    review.repeated = { keys, label, actor: labeller.actor, after: review.deeds.at(-1) };
    session.say(`${nameOf(session, keys)} is already ${label}`);
  }
  if (walk === cursor) selection.pin(-1);
  // A tag leaves the cursor for a verdict to follow, unless it has taken the row out of the list.
  const movesOn = verdictIn(judgement.label) || (walk === cursor && !selection.has(record));
  if (next !== undefined && movesOn) walk.select(next);
  else if (movesOn && session.message) session.message.text += ' · this is the last row';
}

function apply(session: Session, keys: readonly number[], judgement: Judgement): void {
  const { review, selection, prompt: form } = session;
  const write = (action: (records: number[]) => void): void =>
    whenWritable(session, keys, (records) => {
      action(records);
      session.prompt = undefined;
    });
  if (review.marks.size === 0) return write(([record]) => labelOne(session, record!, judgement));
  const spellings = review.markedWith || spellingsText(selection);
  const hidden = keys.filter((key) => !selection.has(selection.index.records.find(key))).length;
  const remarks = [
    spellings && `searched with ${spellings}`,
    hidden > 0 && `${grouped(hidden)} not in this list`,
  ]
    .filter(Boolean)
    .join('; ');
  session.prompt = confirmPrompt({
    question: `Label ${counted(keys.length, 'marked entry', 'marked entries')} ${judgement.label}${remarks && ` (${remarks})`}?`,
    verb: 'label them',
    onAnswer(isYes) {
      session.prompt = form;
      if (!isYes) return;
      write((records) => {
        save(session, records, judgement);
        review.marks.clear();
        session.selection.pin(-1);
      });
    },
  });
}

export function judge(session: Session, label: string, key: string): void {
  const keys = targetKeys(session, key);
  if (keys) apply(session, keys, { label });
}

export function openLabelForm(session: Session, key: string): void {
  const keys = targetKeys(session, key);
  if (!keys) return;
  const onCancel = (): void => void (session.prompt = undefined);
  const name = nameOf(session, keys);
  const askReason = (label: string): void => {
    if (label === '') throw new AuditError('Type good, bad or a tag');
    if (isRetraction(label)) throw new AuditError('"retracted" withdraws a label; press u for that');
    session.prompt = textPrompt({
      label: `Reason for ${label} on ${name}:`,
      verb: 'save, with or without a reason',
      onCancel,
      onSubmit: (reason) => apply(session, keys, { label, reason }),
    });
  };
  // Anything but the gate that would refuse the label is said before the typing, not after.
  if (session.card) session.labeller.isGated(session.store.index.keyOf(session.card.record));
  session.prompt = textPrompt({
    label: `Label for ${name}:`,
    verb: 'next',
    completions: ['good', 'bad', ...session.review.tags],
    onCancel,
    onSubmit: askReason,
  });
}

/** The label just given, or in a new sitting the reviewer's own on the selected entry. */
function lastLabel(session: Session): { keys: number[]; label: string } {
  const { review, labeller, card } = session;
  const deed = review.deeds.at(-1);
  const given = review.repeated && review.repeated.after === deed ? review.repeated : deed;
  if (given?.actor === labeller.actor) return given;
  const own =
    card &&
    session.store.index.labels.standing(card.record).findLast(({ reviewer }) => reviewer === labeller.actor);
  if (!own) throw new AuditError('There is no label of yours to give a reason for; press 1, 2 or l first');
  return { keys: keysOf(session, [card.record]), label: own.value };
}

export function addReason(session: Session): void {
  const { labeller } = session;
  const { keys, label } = lastLabel(session);
  const standing = labeller.rivalOf(keys[0]!, label);
  const close = (): void => void (session.prompt = undefined);
  session.prompt = textPrompt({
    label: `Reason for ${label} on ${nameOf(session, keys)}:`,
    text: standing?.reason,
    verb: 'save',
    onCancel: close,
    onSubmit(reason) {
      if (reason === (standing?.reason ?? '')) return close();
      whenWritable(session, keys, (records) => {
        save(session, records, { label, reason, amends: true }, `the reason for ${label}`);
        close();
      });
    },
  });
}

export function undo(session: Session): void {
  const { review, labeller, store } = session;
  const deed = review.deeds.at(-1);
  if (!deed) return session.say('Nothing to undo', 'warn');
  whenWritable(session, [], () => {
    if (review.lost.some(({ label }) => deed.labelIds.includes(label.id)))
      throw new AuditError('That label has vanished from the log; restore it with U first');
    const retractions = labeller.retract(deed.labelIds);
    review.deeds.pop();
    const record = store.index.records.find(deed.keys[0]!);
    if (record >= 0) session.view.entries?.select(record);
    session.say(
      retractions.length > 0 ? `Undid ${deed.description}` : `${deed.description} is no longer in the log`,
    );
  });
}
