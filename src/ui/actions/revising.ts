import { AuditError } from '../../model/errors.ts';
import { heldAmong } from '../../model/labels.ts';
import { counted } from '../../text/format.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Handle } from '../state/handle.ts';
import type { Given } from '../state/history.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Press } from '../state/press.ts';
import { nameOfLabel } from '../state/scribe.ts';
import type { Actions } from './action.ts';

type Needs = Uses<
  | 'store'
  | 'labeller'
  | 'focus'
  | 'views'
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
  const {
    store,
    labeller,
    focus,
    views,
    cursor,
    query,
    history,
    custody,
    clearance,
    scribe,
    prompts,
    messages,
  } = needs;

  /** The label just given. Among the notes, or in a new sitting, it is the reviewer's own on the selected entry. */
  function lastLabel(press: Press): Omit<Given, 'reviewer'> {
    const isAmongNotes = views.top.scope === 'notes';
    if (!isAmongNotes && history.lastGiven?.reviewer === labeller.actor) return history.lastGiven;
    const { index } = store;
    const labels = focus.selected
      ? heldAmong(index.labels.history(focus.selected.handle.recordIn(index)!))
      : [];
    const own = labels.filter(({ reviewer }) => reviewer === labeller.actor);
    const link = (isAmongNotes && own.findLast(({ reason }) => reason)) || own.at(-1);
    if (!link) throw new AuditError('There is no label of yours to give a reason for; press 1, 2 or l first');
    return {
      keys: [focus.target(press).key],
      label: link.value,
      isNote: link.isNote,
      isRuling: link.isRuling,
    };
  }

  /** Goes back to what a label was on, unless that was in the other list or is the whole of what is being read. */
  function returnTo(handle: Handle): void {
    const { walk } = focus;
    const { index } = store;
    const record = handle.recordIn(index)!;
    const isListed = query.unit === 'sessions' ? index.sessions.has(record) : index.isRow(record);
    if (walk === cursor && isListed) query.matches.recall(handle);
    if (walk === cursor ? isListed : !handle.is(walk.session)) walk.select(handle);
  }

  return {
    askForReason(press) {
      const { keys, label, isNote, isRuling } = lastLabel(press);
      const kind = { label, isNote, isRuling };
      const standing = labeller.rivalOf(keys[0]!, label, kind)?.reason ?? '';
      const what = isNote ? 'the new wording of a note' : `the reason for ${nameOfLabel(kind)}`;
      const save = (reason: string): void => {
        const sightings = keys.map((key) => scribe.lookAt(key));
        if (isNote && reason === '') scribe.takeOff(keys, kind);
        else scribe.save(sightings, { ...kind, reason, amends: true }, what);
        prompts.closeAll();
      };
      prompts.open(
        new TextPrompt({
          label: `${isNote ? 'Note' : `Reason for ${nameOfLabel(kind)}`} on ${scribe.nameOf(keys)}:`,
          text: standing,
          verb: isNote ? 'save; with no text, take it off' : 'save',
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
        const handle = step.key !== undefined && Handle.find(store.index, step.key);
        if (handle && views.top.walk) returnTo(handle);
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
