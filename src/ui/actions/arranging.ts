import { fieldNamed } from '../../index/fields.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { ORDER_FIELDS, type Order, type OrderField } from '../../query/order.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome } from '../state/press.ts';
import type { Unit } from '../state/unit.ts';
import { HelpView } from '../views/help.ts';
import { openPicker } from '../views/picker.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'store' | 'query' | 'cursor' | 'focus' | 'views' | 'cards' | 'split' | 'typedAhead'>;

/** These come first, and are all that sessions have. */
const OF_SESSIONS: readonly OrderField[] = [
  'time',
  'signal',
  'failed',
  'tokens',
  'latency',
  'turns',
  'calls',
  'actor',
  'project',
  'branch',
  'verdict',
];

function fieldsFor(index: LogIndex, unit: Unit): OrderField[] {
  const isHeld = (field: OrderField): boolean =>
    field === 'time' || fieldNamed(field).type === 'number' || index.hasValues(field as 'actor');
  const ofEntries = [...new Set([...OF_SESSIONS, ...ORDER_FIELDS])].filter(
    (field) => field !== 'turns' && field !== 'calls',
  );
  return (unit === 'sessions' ? OF_SESSIONS : ofEntries).filter(isHeld);
}

function directionOf({ field, isReversed }: Order): string {
  const isName = field !== 'time' && fieldNamed(field).type === 'keyword' && !('rank' in fieldNamed(field));
  if (isName) return isReversed ? 'Z to A' : 'A to Z';
  const words =
    field === 'time' ? ['newest', 'oldest'] : field === 'signal' ? ['worst', 'mildest'] : ['most', 'least'];
  return `${words[Number(Boolean(isReversed))]} first`;
}

export function arrangingActions(
  needs: Needs,
): Actions<'pickOrder' | 'growList' | 'shrinkList' | 'togglePreview' | 'showHelp'> {
  const { store, query, cursor, focus, views, split, typedAhead } = needs;

  function sortBy(order: Order): Outcome {
    query.sortBy(order);
    return focus.whenComplete(() => cursor.move(-Infinity));
  }

  function moveSplit(by: number): void {
    if (!split.move(by))
      throw new Refusal(`The split goes no further${by > 0 ? '; p hides the detail' : ''}`);
  }

  return {
    pickOrder() {
      const current = query.order ?? { field: 'time' };
      const options = fieldsFor(store.index, query.unit).map((field) => {
        const order = { field, isReversed: field === current.field && !current.isReversed };
        const now = field === current.field ? ` (now ${directionOf(current)})` : '';
        return { value: field, note: directionOf(order) + now, order };
      });
      return openPicker(needs, { title: 'Sort by', options, onChoose: ({ order }) => sortBy(order) });
    },
    growList: () => moveSplit(1),
    shrinkList: () => moveSplit(-1),
    togglePreview() {
      split.isPreviewHidden = !split.isPreviewHidden;
    },
    /** The key that is picked is for what was on screen when help was asked for. */
    showHelp({ scene }) {
      const leave = (key?: string): void => {
        views.close();
        if (key) typedAhead.putBack([{ key, scene }]);
      };
      views.open(new HelpView(views.top.scope, leave));
    },
  };
}
