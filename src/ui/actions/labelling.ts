import { noteSaying, type Judgement } from '../../labels/draft.ts';
import { AuditError } from '../../model/errors.ts';
import { isRetraction } from '../../model/labels.ts';
import { TAG_KEYS } from '../keys/binding.ts';
import { rulingPrompt } from '../prompts/ruling.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { nameOfLabel } from '../state/scribe.ts';
import type { Actions } from './action.ts';
import { targetOf, targetFor, type AimingNeeds, type Target } from './aiming.ts';

type Needs = AimingNeeds & Uses<'tags'>;
type Asking = `askFor${'Label' | 'SessionLabel' | 'Note' | 'Ruling'}`;

export function labellingActions(needs: Needs): Actions<'labelGood' | 'labelBad' | 'applyTag' | Asking> {
  const { store, labeller, focus, tags, scribe, prompts } = needs;
  const onCancel = (): void => prompts.closeAll();

  /** Anything but the gate that would refuse the label is said before the typing, not after. */
  function nameOf({ keys }: Target): string {
    labeller.isGated(keys[0]!);
    return scribe.nameOf(keys);
  }

  function askForReason(target: Target, judgement: Judgement): void {
    prompts.open(
      new TextPrompt({
        label: `Reason for ${nameOfLabel(judgement)} on ${scribe.nameOf(target.keys)}:`,
        verb: 'save, with or without a reason',
        onCancel,
        onSubmit: (reason) => target.label({ ...judgement, reason }),
      }),
    );
  }

  function askForLabel(target: Target): void {
    prompts.open(
      new TextPrompt({
        label: `Label for ${nameOf(target)}:`,
        verb: 'next',
        completions: ['good', 'bad', ...tags.all],
        onCancel,
        onSubmit(label) {
          if (label === '') throw new AuditError('Type good, bad or a tag');
          if (isRetraction(label)) throw new AuditError('"retracted" withdraws a label; press u for that');
          askForReason(target, { label: tags.spell(label) });
        },
      }),
    );
  }

  return {
    labelGood: (press) => targetOf(needs, press).label({ label: 'good' }),
    labelBad: (press) => targetOf(needs, press).label({ label: 'bad' }),
    askForLabel: (press) => askForLabel(targetOf(needs, press)),
    askForSessionLabel() {
      const session = focus.walk.session;
      if (!session || session.recordIn(store.index) === undefined)
        throw new Refusal('This log holds steps of the session, but not the session itself');
      askForLabel(targetFor(needs, scribe.lookAt(session.key)));
    },
    askForNote(press) {
      const target = targetOf(needs, press);
      prompts.open(
        new TextPrompt({
          label: `Note on ${nameOf(target)}:`,
          verb: 'save',
          onCancel,
          onSubmit: (text) => (text === '' ? onCancel() : target.label(noteSaying(text))),
        }),
      );
    },
    askForRuling(press) {
      const target = targetOf(needs, press);
      const onChoose = (label: string): void => askForReason(target, { label, isRuling: true });
      prompts.open(rulingPrompt({ name: nameOf(target), onChoose, onCancel }));
    },
    applyTag(press) {
      const label = tags.keyed[TAG_KEYS.indexOf(press.key)];
      if (!label) throw new Refusal(`No tag is on ${press.key} yet; press l to give one`);
      return targetOf(needs, press).toggle(label);
    },
  };
}
