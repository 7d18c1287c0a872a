import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome } from '../state/press.ts';
import type { Unit } from '../state/unit.ts';
import type { Direction, EntryTest } from '../state/walk.ts';
import { DetailView } from '../views/detail.ts';
import type { Actions } from './action.ts';
import { openStory, type OpeningNeeds } from './opening.ts';

type Needs = OpeningNeeds & Uses<'focus' | 'cursor' | 'pages' | 'messages' | 'trail'>;
type Scrolling = 'down' | 'up' | 'top' | 'bottom' | `${'page' | 'halfPage'}${'Down' | 'Up'}`;
type Jumping = `${'next' | 'previous'}${'Entry' | 'Unlabelled' | 'Failure' | 'Signal' | 'Match'}`;

const isUnlabelled: EntryTest = (index, record) => !index.isLabelled(record);
/** A session is in a state if one of its steps is. */
const isIn =
  (state: 'failed' | 'flagged', unit: Unit): EntryTest =>
  (index, record) =>
    unit === 'sessions'
      ? index.sessions.rowsOf(record).some(index.stateTest(state))
      : index.stateTest(state)(record);

export function movingActions(
  needs: Needs,
): Actions<Scrolling | Jumping | 'open' | 'showDetail' | 'back' | 'toggleSticky'> {
  const { views, focus, cursor, query, marks, cards, pages, readings, messages, trail } = needs;
  const move = (by: number): void => views.top.move(by);
  const unit = (): Unit => (views.top.walk === cursor ? query.unit : 'entries');
  const halfPage = (): number => Math.ceil(views.top.page / 2);

  /** The ends of a list, a thread or a session are known only once the log has loaded. */
  function moveToEnd(direction: Direction): Outcome {
    const go = (): void => move(direction * Infinity);
    return views.top.walk && views.top.scope !== 'detail' ? focus.whenComplete(go) : go();
  }

  function step(direction: Direction, what: string, test?: EntryTest): void {
    const handle = focus.walk.find(direction, test);
    if (!handle) throw new Refusal(`No ${what} ${direction === 1 ? 'below' : 'above'}`);
    focus.walk.select(handle);
  }

  const jump = (direction: Direction, what: string, test: EntryTest): Outcome =>
    focus.whenComplete(() => step(direction, what, test));

  function openDetail(): void {
    const { scope, walk } = views.top;
    if (scope !== 'detail' && walk?.selected)
      views.open(new DetailView({ cards, pages, query, marks }, views.top));
  }

  const isOnSession = (): boolean => views.top.scope === 'list' && query.unit === 'sessions';

  /** A session that was found by its words opens at the first of them. */
  function open(): Outcome {
    if (views.top.choose) return views.top.choose();
    if (!isOnSession()) return openDetail();
    const { handle, stored } = focus.require();
    const isNew = !readings.find(stored.session!);
    openStory(needs, handle);
    if (isNew && views.top.pattern) return views.top.findMatch?.(1);
  }

  function findMatch(direction: Direction): Outcome {
    if (isOnSession() && query.text) openStory(needs, focus.require().handle);
    if (!views.top.findMatch) {
      focus.require();
      if (!query.matches.search.highlight) throw new Refusal('Press / and type a word first');
      openDetail();
    }
    return views.top.findMatch?.(direction);
  }

  return {
    down: () => move(1),
    up: () => move(-1),
    top: () => moveToEnd(-1),
    bottom: () => moveToEnd(1),
    pageDown: () => move(views.top.page),
    pageUp: () => move(-views.top.page),
    halfPageDown: () => move(halfPage()),
    halfPageUp: () => move(-halfPage()),
    nextEntry: () => step(1, 'entry'),
    previousEntry: () => step(-1, 'entry'),
    nextUnlabelled: () => jump(1, 'unlabelled entry', isUnlabelled),
    previousUnlabelled: () => jump(-1, 'unlabelled entry', isUnlabelled),
    nextFailure: () => jump(1, 'failure', isIn('failed', unit())),
    previousFailure: () => jump(-1, 'failure', isIn('failed', unit())),
    nextSignal: () => jump(1, 'signal', isIn('flagged', unit())),
    previousSignal: () => jump(-1, 'signal', isIn('flagged', unit())),
    nextMatch: () => findMatch(1),
    previousMatch: () => findMatch(-1),
    open,
    showDetail() {
      focus.require();
      openDetail();
    },
    back() {
      if (views.close()) return;
      if (marks.size > 0) marks.clear();
      else if (!trail.retrace()) query.set('');
    },
    toggleSticky() {
      cursor.toggleSticky();
      messages.say(cursor.isSticky ? 'Following the newest entry' : 'No longer following');
    },
  };
}
