import { statsOf } from '../../analysis/stats.ts';
import type { Store } from '../../ingest/store.ts';
import { problemLine, remarksOn } from '../../render/problems.ts';
import { statsFigures } from '../../render/stats.ts';
import { counted } from '../../text/format.ts';
import { span } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import type { Uses } from '../state/parts.ts';
import { HelpView } from '../views/help.ts';
import { MenuView } from '../views/menu.ts';
import type { Actions } from './action.ts';
import { showList } from './finding.ts';

type Needs = Uses<'store' | 'views' | 'query' | 'cards' | 'pages' | 'reviewer' | 'messages'>;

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
): Actions<'showStats' | 'showProblems' | 'showHelp' | 'toggleRaw' | 'toggleSecrets'> {
  const { store, views, query, cards, pages, reviewer, messages } = needs;
  return {
    async showStats() {
      reviewer.assertSighted();
      const stats = cards.mask(await query.withEntries(statsOf));
      const { text } = query;
      const heading = [
        span('Stats', 'accent'),
        span(text && ` for ${text}`, 'bold'),
        span('  Enter shows the rows behind a figure', 'dim'),
      ];
      const narrowTo = (terms: string) => (): void => {
        query.show('entries');
        showList({ views, query }, `${text} ${terms}`.trim());
      };
      views.open(
        new MenuView(heading, (width) =>
          statsFigures(stats, width).map(({ line, query: terms }) => ({
            line,
            choose: terms ? narrowTo(terms) : undefined,
          })),
        ),
      );
    },
    showProblems: () => views.open(problemsView(store)),
    showHelp: () => views.open(new HelpView()),
    toggleRaw: () => pages.toggleRaw(),
    toggleSecrets() {
      cards.toggleSecrets();
      messages.say(cards.isRevealed ? 'Secrets are shown' : 'Secrets are masked');
    },
  };
}
