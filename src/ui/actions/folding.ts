import { counted } from '../../text/format.ts';
import type { Uses } from '../state/parts.ts';
import type { Action, Actions } from './action.ts';

type Needs = Uses<'bursts' | 'cursor' | 'focus' | 'marks' | 'query' | 'messages'>;
type Name =
  | 'open'
  | 'toggleMark'
  | 'labelGood'
  | 'labelBad'
  | 'applyTag'
  | 'askForLabel'
  | 'askForNote'
  | 'askForRuling';

/** What keys do on a row that stands for several closes. On any other row they do as `plain` does. */
export function foldingActions(
  { bursts, cursor, focus, marks, query, messages }: Needs,
  plain: Actions<Name>,
): Actions<Name | 'toggleFold'> {
  function toggleFold(): void {
    const keys = bursts.keysAt(cursor.selected);
    if (!bursts.toggle(cursor.selected))
      messages.say(bursts.toggleAll() ? 'Identical closes are folded' : 'Every close has its own row');
    else if (keys) messages.say(`Unfolded ${counted(keys.length, 'close')} · z folds them again`);
  }

  /** The closes are marked first, so that the label is asked about, written and undone as one on marks is. */
  const onAll =
    (label: Action): Action =>
    (press) => {
      const keys = marks.size === 0 && bursts.keysAt(cursor.selected);
      if (keys) {
        focus.target(press);
        marks.addMatches(keys, query.matches.spellings);
        bursts.markedFor = keys;
      }
      return label(press);
    };

  return {
    toggleFold,
    open: (press) => (bursts.keysAt(cursor.selected) ? toggleFold() : plain.open(press)),
    toggleMark(press) {
      const keys = bursts.keysAt(cursor.selected);
      if (!keys) return plain.toggleMark(press);
      focus.target(press);
      if (keys.every((key) => marks.has(key))) marks.remove(keys);
      else marks.addMatches(keys, query.matches.spellings);
      cursor.move(1);
    },
    labelGood: onAll(plain.labelGood),
    labelBad: onAll(plain.labelBad),
    applyTag: onAll(plain.applyTag),
    askForNote: onAll(plain.askForNote),
    askForRuling: onAll(plain.askForRuling),
    askForLabel: onAll(plain.askForLabel),
  };
}
