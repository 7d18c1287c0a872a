import { counted } from '../../text/format.ts';
import type { Uses } from '../state/parts.ts';
import { Shortlist } from '../views/shortlist.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'focus' | 'marks' | 'query' | 'messages'>;

export function markingActions({ focus, marks, query, messages }: Needs): Actions<'toggleMark' | 'markAll'> {
  function markAll(keys: readonly number[], spellings = ''): void {
    if (keys.every((key) => marks.has(key))) return marks.clear();
    marks.addMatches(keys, spellings);
    const unmark = focus.walk instanceof Shortlist ? '*' : 'Esc';
    messages.say(
      `Marked ${counted(keys.length, 'match', 'matches')} · a label key labels them all, ${unmark} unmarks`,
    );
  }

  return {
    toggleMark(press) {
      marks.toggle(focus.target(press));
      const next = focus.walk.find(1);
      if (next) focus.walk.select(next);
    },
    markAll: () =>
      focus.walk instanceof Shortlist
        ? markAll(focus.walk.handles.map(({ key }) => key))
        : query.matches.withAll((index, records) =>
            markAll(
              Array.from(records, (record) => index.keyOf(record)).toReversed(),
              query.matches.spellings,
            ),
          ),
  };
}
