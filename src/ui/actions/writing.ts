import { displayPath } from '../../io/paths.ts';
import type { Judgement } from '../../labels/draft.ts';
import { sightingOf } from '../../labels/sighting.ts';
import { AuditError } from '../../model/errors.ts';
import { verdictIn } from '../../model/labels.ts';
import { shortId } from '../../render/row.ts';
import { counted } from '../../text/format.ts';
import { confirmPrompt, keyHints } from '../prompt.ts';
import type { Session } from '../session.ts';

export function keysOf({ store }: Session, records: readonly number[]): number[] {
  return records.map((record) => store.index.records.key[record]!);
}

/** Names some entries in a message. */
export function nameOf({ store }: Session, keys: readonly number[]): string {
  const record = keys.length === 1 ? store.index.records.find(keys[0]!) : -1;
  const entry = record < 0 ? undefined : store.index.entry(record);
  return entry
    ? [shortId(entry.id), entry.issue_id && `(${entry.issue_id})`].filter(Boolean).join(' ')
    : counted(keys.length, 'entry', 'entries');
}

/** How many Enters end the text that each key starts. */
const TEXT_KEYS: Record<string, number> = { l: 2, r: 1, '/': 1, a: 1 };

function askForConsent(session: Session, proceed: () => void): void {
  const { store, labeller, review, prompt: interrupted } = session;
  const held: Session['typedAhead'] = [];
  let openFields = 0;
  const question = confirmPrompt({
    question: `bd's audit log is switched off in this project. Save labels to ${displayPath(store.targets.list[0]!.path, store.options)} anyway?`,
    verb: 'save, and remember that',
    needsY: true,
    onAnswer(isYes) {
      session.prompt = interrupted;
      if (!isYes) return session.say('Not saved', 'warn');
      labeller.hasConsent = true;
      review.memory.write({ hasConsent: true });
      session.typedAhead.unshift(...held);
      proceed();
    },
  });
  session.prompt = {
    ...question,
    footer: () =>
      openFields > 0
        ? keyHints([
            ['Enter', 'ends the text that you are typing; then answer'],
            ['Esc', 'cancel'],
          ])
        : question.footer(),
    paste: (paste) => void held.push({ paste }),
    press(key) {
      // The `y` in a reason that is being typed ahead is no answer.

      if (key === 'escape' || (openFields === 0 && /^[yn]$/i.test(key))) return question.press(key);
      if (key === 'q' && held.length === 0) session.host.leave();
      openFields = openFields > 0 ? openFields - Number(key === 'enter') : (TEXT_KEYS[key] ?? 0);
      held.push(key);
      return true;
    },
  };
}

/**
 * Runs a write on some entries once it is safe and allowed. They are named by key and found afresh,
 * because git may have replaced the file since they were chosen.
 */
export function whenWritable(
  session: Session,
  keys: readonly number[],
  write: (records: number[]) => void,
): void {
  const { store, labeller } = session;
  const retry = (): void => whenWritable(session, keys, write);
  const isCurrent = store.refresh();
  const records = keys.map((key) => store.index.records.find(key));
  if (!isCurrent || (store.isLoading && records.includes(-1)))
    return session.hold(() => store.load().then(retry));
  if (records.includes(-1))
    throw new AuditError(
      `Not saved: ${keys.length === 1 ? 'the entry is' : 'some of the entries are'} no longer in the log`,
    );
  if (keys.some((key) => labeller.isGated(key))) askForConsent(session, retry);
  else write(records);
}

/** Saves a label on some records, says so, and lets `u` take it back. */
export function save(
  session: Session,
  records: readonly number[],
  judgement: Judgement,
  what = judgement.label,
): void {
  const { labeller, review } = session;
  const keys = keysOf(session, records);
  const description = `${what} on ${nameOf(session, keys)}`;
  const written = labeller.label(
    records.map((record) => sightingOf(session.store.index, record)),
    judgement,
  );
  review.deeds.push({
    description,
    keys,
    labelIds: written.map(({ id }) => id),
    label: judgement.label,
    actor: labeller.actor,
  });
  review.resumable = undefined;
  if (!verdictIn(judgement.label) && !review.tags.includes(written[0]!.label!))
    review.tags.push(written[0]!.label!);
  // The labeller has spoken if it redacted a secret or could not keep its journal.
  const remark =
    session.message?.text ?? (judgement.reason || judgement.amends ? 'u undo' : 'r reason, u undo');
  session.say(`Saved ${description} · ${remark}`, session.message?.tone);
}
