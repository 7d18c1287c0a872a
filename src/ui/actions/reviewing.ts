import { AuditError } from '../../model/errors.ts';
import { keyOf } from '../../model/hash.ts';
import { choicesFor } from '../../query/choices.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Actions } from './action.ts';
import { collatingActions, type CollatingAction, type CollatingNeeds } from './collating.ts';
import { showList } from './finding.ts';
import { openStory, type OpeningNeeds } from './opening.ts';

type Needs = OpeningNeeds &
  CollatingNeeds &
  Uses<'reviewer' | 'bookmark' | 'cursor' | 'prompts' | 'messages'>;

export function reviewingActions(
  needs: Needs,
): Actions<'changeReviewer' | 'toggleBlind' | 'resume' | CollatingAction> {
  const { store, reviewer, bookmark, query, cursor, views, prompts, messages } = needs;

  function setBlind(isBlind: boolean): void {
    reviewer.setBlind(isBlind);
    query.rerun();
  }

  function become(name: string): void {
    reviewer.become(name);
    if (reviewer.isBlind) setBlind(true);
    messages.say(`Labels now carry the name ${name}`);
  }

  return {
    ...collatingActions(needs),
    /** For a pair at one keyboard: Enter alone swaps back to the other name. */
    changeReviewer() {
      const { index } = store;
      const known = choicesFor(index, Uint32Array.from(index.labels.parents), 'reviewer');
      prompts.open(
        new TextPrompt({
          label: reviewer.previous ? `Label as (Enter for ${reviewer.previous}):` : 'Label as:',
          completions: known.map(({ value }) => value).filter((name) => name !== reviewer.name),
          verb: 'switch',
          onCancel: () => prompts.closeAll(),
          onSubmit(text) {
            const name = text || reviewer.previous;
            prompts.closeAll();
            if (name && name !== reviewer.name) become(name);
          },
        }),
      );
    },
    toggleBlind() {
      setBlind(!reviewer.isBlind);
      messages.say(
        reviewer.isBlind
          ? "Blind: others' labels on an entry show once you have given your verdict"
          : 'All labels are shown',
      );
    },
    /** It only ever narrows what is shown: this sitting's own blindness and sample stay if the last had none. */
    async resume() {
      const place = bookmark.offered;
      if (!place) throw new AuditError('There is no earlier place to go back to');
      bookmark.withdraw();
      if (place.isBlind) setBlind(true);
      if (place.sample) query.confineTo(place.sample);
      if (place.sample || place.stepId || store.index.find(place.entryId) < 0) await store.load();
      query.show(place.unit);
      showList({ views, query }, place.query);
      const handle = Handle.find(store.index, keyOf(place.entryId));
      if (!handle) throw new Refusal('The entry where you stopped is no longer in the log');
      cursor.select(handle);
      const step = Handle.find(store.index, keyOf(place.stepId));
      if (step) openStory(needs, step, { isExact: true });
    },
  };
}
