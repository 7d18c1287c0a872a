import type { Store } from '../../ingest/store.ts';
import { problemLine, remarksOn } from '../../render/problems.ts';
import { counted } from '../../text/format.ts';
import { span } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import type { Uses } from '../state/parts.ts';
import type { Direction } from '../state/walk.ts';
import { MenuView } from '../views/menu.ts';
import { StatsView, type StatsNeeds } from '../views/stats.ts';
import type { Actions } from './action.ts';

type Needs = StatsNeeds & Uses<'pages' | 'reviewer' | 'messages'>;

const MOST_PROBLEMS_SHOWN = 2000;

function problemsView(store: Store): MenuView {
  const problems = store.problems().slice(0, MOST_PROBLEMS_SHOWN);
  const unlisted = store.problemCount - problems.length;
  const remarks = [
    ...(unlisted > 0 ? [`${counted(unlisted, 'more problem')}; 'auditlens check' lists them`] : []),
    ...remarksOn(store),
  ];
  const lines = [
    ...problems.map((problem) => problemLine(problem, store.options)),
    ...remarks.map((remark) => [span(remark, 'dim')]),
  ];
  const heading = [
    span(store.problemCount === 0 ? 'No problems' : counted(store.problemCount, 'problem'), 'accent'),
    span(problems.length > 0 ? '  everything else was read' : '', 'dim'),
  ];
  return new MenuView(heading, (width) =>
    lines.flatMap((line) => Array.from(wrap(line, width, 2), (piece) => ({ line: piece }))),
  );
}

/** Other ways to look at what is open. */
export function inspectingActions(
  needs: Needs,
): Actions<'showStats' | 'left' | 'right' | 'showProblems' | 'toggleRaw' | 'toggleSecrets'> {
  const { store, views, cards, pages, reviewer, messages } = needs;
  const moveAcross = (direction: Direction): void => (views.top as StatsView).moveAcross(direction);
  return {
    showStats() {
      reviewer.assertSighted();
      views.open(new StatsView(needs));
    },
    left: () => moveAcross(-1),
    right: () => moveAcross(1),
    showProblems: () => views.open(problemsView(store)),
    toggleRaw: () => pages.toggleRaw(),
    toggleSecrets() {
      cards.toggleSecrets();
      messages.say(cards.isRevealed ? 'Secrets are shown' : 'Secrets are masked');
    },
  };
}
