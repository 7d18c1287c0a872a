import { counted } from '../../text/format.ts';
import type { Uses } from '../state/parts.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'focus' | 'marks' | 'query' | 'messages'>;

export function markingActions({ focus, marks, query, messages }: Needs): Actions<'toggleMark' | 'markAll'> {
  return {
    toggleMark(press) {
      marks.toggle(focus.target(press));
      const next = focus.walk.find(1);
      if (next) focus.walk.select(next);
    },
    markAll: () =>
      query.matches.withAll((index, records) => {
        const keys = Array.from(records, (record) => index.keyOf(record)).toReversed();
        if (keys.every((key) => marks.has(key))) return marks.clear();
        marks.addMatches(keys, query.matches.spellings);
        messages.say(
          `Marked ${counted(keys.length, 'match', 'matches')} · a label key labels them all, Esc unmarks`,
        );
      }),
  };
}
