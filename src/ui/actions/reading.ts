import { TextPrompt } from '../prompts/text-prompt.ts';
import type { Extent } from '../reader/folds.ts';
import { fold, nextLevel, unfold } from '../reader/unfolding.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { ReaderView } from '../views/reader.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'views' | 'prompts' | 'query' | 'messages'>;
type Name =
  | 'nextTurn'
  | 'previousTurn'
  | 'unfold'
  | 'fold'
  | 'nextLevel'
  | 'toggleThinking'
  | 'searchSession'
  | 'followSession';

const LEVELS: Record<Extent, string> = {
  line: 'Runs of calls are folded',
  brief: 'Every call is shown, with the end of its output',
  whole: 'Everything is shown in full',
};

export function readingActions({ views, prompts, query, messages }: Needs): Actions<Name> {
  /** The key table gives these keys to the reader alone. */
  const reader = (): ReaderView => views.top as ReaderView;

  return {
    nextTurn: () => reader().moveToTurn(1),
    previousTurn: () => reader().moveToTurn(-1),
    unfold() {
      if (!unfold(reader().walk)) throw new Refusal('All of it is shown; D opens its details');
    },
    fold() {
      if (!fold(reader().walk)) throw new Refusal('There is nothing to fold here');
    },
    nextLevel: () => messages.say(LEVELS[nextLevel(reader().walk)]),
    toggleThinking() {
      const { manner } = reader().walk.folds;
      manner.showsThinking = !manner.showsThinking;
      messages.say(manner.showsThinking ? 'Thinking is shown, where it was recorded' : 'Thinking is hidden');
    },
    followSession() {
      const reading = reader().walk;
      reading.isSticky = !reading.isSticky;
      messages.say(reading.isSticky ? 'Following the end of the session' : 'No longer following');
    },
    searchSession() {
      const view = reader();
      prompts.open(
        new TextPrompt({
          label: 'Find in this session:',
          history: query.history,
          verb: 'find',
          onCancel: () => prompts.closeAll(),
          onSubmit(text) {
            prompts.closeAll();
            view.searchFor(text);
            if (text !== '') return view.findMatch(1);
          },
        }),
      );
    },
  };
}
