import { AuditError } from '../../model/errors.ts';
import { counted } from '../../text/format.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Handle } from '../state/handle.ts';
import type { Given } from '../state/history.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Press } from '../state/press.ts';
import type { Actions } from './action.ts';

type Needs = Uses<
  | 'store'
  | 'labeller'
  | 'focus'
  | 'cursor'
  | 'query'
  | 'history'
  | 'custody'
  | 'clearance'
  | 'scribe'
  | 'prompts'
  | 'messages'
>;

/** What can be done about labels that have been given. */
export function revisingActions(needs: Needs): Actions<'askForReason' | 'undo' | 'restoreLost'> {
  const { store, labeller, focus, cursor, query, history, custody, clearance, scribe, prompts, messages } =
    needs;

  /** The label just given, or in a new sitting the reviewer's own on the selected entry. */
  function lastLabel(press: Press): Pick<Given, 'keys' | 'label'> {
    if (history.lastGiven?.reviewer === labeller.actor) return history.lastGiven;
    const own = focus.selected && store.index.labels.standing(focus.selected.handle.recordIn(store.index)!);
    const label = own?.findLast(({ reviewer }) => reviewer === labeller.actor)?.value;
    if (!label)
      throw new AuditError('There is no label of yours to give a reason for; press 1, 2 or l first');
    return { keys: [focus.target(press).key], label };
  }

  /** Goes back to what a label was on, unless that was in the other list or is the whole of what is being read. */
  function returnTo(handle: Handle): void {
    const { walk } = focus;
    const { index } = store;
    const record = handle.recordIn(index)!;
    const isListed = query.unit === 'sessions' ? index.sessions.has(record) : index.isRow(record);
    if (walk === cursor ? isListed : !handle.is(walk.session)) walk.select(handle);
  }

  return {
    askForReason(press) {
      const { keys, label } = lastLabel(press);
      const standing = labeller.rivalOf(keys[0]!, label)?.reason ?? '';
      const save = (reason: string): void => {
        const sightings = keys.map((key) => scribe.lookAt(key));
        scribe.save(sightings, { label, reason, amends: true }, `the reason for ${label}`);
        prompts.closeAll();
      };
      prompts.open(
        new TextPrompt({
          label: `Reason for ${label} on ${scribe.nameOf(keys)}:`,
          text: standing,
          verb: 'save',
          onCancel: () => prompts.closeAll(),
          onSubmit: (reason) =>
            reason === standing ? prompts.closeAll() : clearance.whenWritable(keys, () => save(reason)),
        }),
      );
    },
    undo() {
      const step = history.lastStep;
      if (!step) throw new Refusal('Nothing to undo');
      return clearance.whenLoaded(() => {
        const lost = new Set(custody.lost.map(({ label }) => label.id));
        if (step.labelIds.some((id) => lost.has(id)))
          throw new AuditError('That label has vanished from the log; restore it with U first');
        scribe.undo(step);
        const handle = Handle.find(store.index, step.keys[0]!);
        if (handle) returnTo(handle);
      });
    },
    restoreLost: () =>
      clearance.whenLoaded(() => {
        const { lost } = custody;
        if (lost.length === 0) return messages.say('No label written here is missing');
        labeller.restore(lost);
        messages.say(`Restored ${counted(lost.length, 'label')}`, 'good');
      }),
  };
}
