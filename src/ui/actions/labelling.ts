import type { Judgement } from '../../labels/draft.ts';
import type { Sighting } from '../../labels/sighting.ts';
import { AuditError } from '../../model/errors.ts';
import { isRetraction, verdictIn } from '../../model/labels.ts';
import { grouped } from '../../text/format.ts';
import { TAG_KEYS } from '../keys/binding.ts';
import { questionPrompt } from '../prompts/question.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome, Press } from '../state/press.ts';
import type { Actions } from './action.ts';

type Needs = Uses<
  | 'store'
  | 'labeller'
  | 'focus'
  | 'cursor'
  | 'query'
  | 'marks'
  | 'tags'
  | 'clearance'
  | 'scribe'
  | 'prompts'
  | 'messages'
>;

/** What a label key is for. It is settled when the key is pressed, however long the label then takes. */
interface Target {
  keys: readonly number[];
  label: (judgement: Judgement) => Outcome;
}

export function labellingActions(
  needs: Needs,
): Actions<'labelGood' | 'labelBad' | 'applyTag' | 'askForLabel' | 'askForSessionLabel'> {
  const { store, labeller, focus, cursor, query, marks, tags, clearance, scribe, prompts, messages } = needs;

  /** A tag leaves the cursor for a verdict to follow. */
  function labelOne(sighting: Sighting, judgement: Judgement): void {
    const { walk } = focus;
    const movesOn =
      verdictIn(judgement.label) !== undefined &&
      !walk.staysAfterVerdict &&
      walk.selected?.key === sighting.key;
    const next = walk.find(1);
    scribe.judge(sighting, judgement);
    prompts.closeAll();
    if (movesOn && next) walk.select(next);
    else if (movesOn)
      messages.say(`${messages.current!.text} · this is the last row`, messages.current!.tone);
  }

  function labelMarked(keys: readonly number[], judgement: Judgement): void {
    scribe.save(
      keys.map((key) => marks.sightingOf(key) ?? scribe.lookAt(key)),
      judgement,
    );
    prompts.closeAll();
    marks.clear();
    cursor.letGo();
  }

  function confirmMarked(keys: readonly number[], judgement: Judgement): void {
    const { matches } = query;
    const spellings = marks.spellings || matches.spellings;
    const hidden = keys.filter((key) => !matches.has(Handle.find(store.index, key))).length;
    const remarks = [
      spellings && `searched with ${spellings}`,
      hidden > 0 && `${grouped(hidden)} not in this list`,
    ].filter(Boolean);
    const aside = remarks.length > 0 ? ` (${remarks.join('; ')})` : '';
    const question = questionPrompt({
      question: `Label ${scribe.count(keys, 'marked ')} ${judgement.label}${aside}?`,
      verb: 'label them',
      onAnswer(isYes) {
        prompts.dismiss();
        if (isYes) return clearance.whenWritable(keys, () => labelMarked(keys, judgement));
      },
    });
    prompts.interrupt(question);
  }

  const targetFor = (sighting: Sighting): Target => ({
    keys: [sighting.key],
    label: (judgement) => clearance.whenWritable([sighting.key], () => labelOne(sighting, judgement)),
  });

  /** The marked entries, or else the selected one. */
  function targetOf(press: Press): Target {
    const { keys } = marks;
    if (keys.length > 0) return { keys, label: (judgement) => confirmMarked(keys, judgement) };
    const sighting = focus.target(press);
    // From here on the cursor stays, though it was following the newest entry or a search.
    focus.walk.select(focus.walk.selected!);
    return targetFor(sighting);
  }

  function askForLabel(target: Target): void {
    const name = scribe.nameOf(target.keys);
    const onCancel = (): void => prompts.closeAll();
    const askForReason = (label: string): void =>
      prompts.open(
        new TextPrompt({
          label: `Reason for ${label} on ${name}:`,
          verb: 'save, with or without a reason',
          onCancel,
          onSubmit: (reason) => target.label({ label, reason }),
        }),
      );
    // Anything but the gate that would refuse the label is said before the typing, not after.
    labeller.isGated(target.keys[0]!);
    prompts.open(
      new TextPrompt({
        label: `Label for ${name}:`,
        verb: 'next',
        completions: ['good', 'bad', ...tags.all],
        onCancel,
        onSubmit(label) {
          if (label === '') throw new AuditError('Type good, bad or a tag');
          if (isRetraction(label)) throw new AuditError('"retracted" withdraws a label; press u for that');
          askForReason(tags.spell(label));
        },
      }),
    );
  }

  return {
    labelGood: (press) => targetOf(press).label({ label: 'good' }),
    labelBad: (press) => targetOf(press).label({ label: 'bad' }),
    askForLabel: (press) => askForLabel(targetOf(press)),
    askForSessionLabel() {
      const session = focus.walk.session;
      if (!session || session.recordIn(store.index) === undefined)
        throw new Refusal('This log holds steps of the session, but not the session itself');
      askForLabel(targetFor(scribe.lookAt(session.key)));
    },
    applyTag(press) {
      const label = tags.keyed[TAG_KEYS.indexOf(press.key)];
      if (label === undefined) throw new Refusal(`No tag is on ${press.key} yet; press l to give one`);
      return targetOf(press).label({ label });
    },
  };
}
