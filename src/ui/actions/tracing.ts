import { CAUSE_WINDOW_MS, causesOf, hasTranscripts } from '../../analysis/why.ts';
import { is, type Step } from '../../model/step.ts';
import { describe } from '../../render/describe.ts';
import { localTime } from '../../text/format.ts';
import { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { openPicker } from '../views/picker.ts';
import type { Actions } from './action.ts';
import { openStory, type OpeningNeeds } from './opening.ts';

type Needs = OpeningNeeds & Uses<'focus' | 'messages'>;

/** From an entry to the story around it. */
export function tracingActions(needs: Needs): Actions<'showThread' | 'showWhy'> {
  const { store, focus, views, cards, messages } = needs;

  function follow({ handle, grounds }: { handle: Handle; grounds: string }): void {
    openStory(needs, handle, { isExact: true });
    messages.say(`Inferred: ${grounds}`);
  }

  function whyNoCause({ issues }: Step): string {
    if (hasTranscripts(store.index))
      return `No call in the open transcripts makes this change to ${issues?.[0]} within ${CAUSE_WINDOW_MS / 60_000} minutes of it`;
    return (
      store.notes()[0] ?? 'No transcripts are open; run again with --transcripts, or name their files too'
    );
  }

  return {
    showThread() {
      if (views.top.scope === 'thread' || views.top.scope === 'reader') views.close();
      else openStory(needs, focus.require().handle);
    },
    async showWhy() {
      const { step } = focus.require().card;
      if (!is(step, 'change')) throw new Refusal('w finds the call behind a change; select a field_change');
      await store.load();
      const { index } = store;
      const options = causesOf(index, step).map(({ record, call, grounds }) => ({
        handle: new Handle(index, record),
        grounds,
        value: `${localTime(index.timeOf(record)).slice(11)} ${describe(call).summary}`,
        note: grounds.replace(/^.*, and the change came /, ''),
      }));
      if (options.length === 0) throw new Refusal(whyNoCause(step));
      if (options.length === 1) return follow(options[0]!);
      const title = `${options.length} calls fit this change; choose:`;
      await openPicker({ views, cards }, { title, options, onChoose: follow });
    },
  };
}
