import { issuesOf } from '../../model/facts.ts';
import { statsFigures } from '../../render/stats.ts';
import { choicesFor } from '../../query/choices.ts';
import { parseQuery, termFor, VALUE_FIELDS, withTerm, type ValueField } from '../../query/parse.ts';
import { Selection } from '../../query/selection.ts';
import { statsOf } from '../../analysis/stats.ts';
import { span } from '../../text/line.ts';
import { textPrompt } from '../prompt.ts';
import type { Session } from '../session.ts';
import { MenuView } from '../views/menu.ts';
import { openPicker } from '../views/picker.ts';

const FIELD_NOTES: Record<ValueField | 'is', string> = {
  kind: 'model calls, tool calls, changes',
  issue: 'with its children',
  is: 'unlabelled, failed, disputed',
  actor: 'who did it',
  model: '',
  tool: '',
  label: 'verdicts and tags',
  reviewer: 'who labelled it',
  scenario: '',
  run: 'a run or a session',
  field: 'what a change was to',
  to: "a change's new value",
};

export function showList(session: Session, query: string): void {
  session.views.length = 1;
  session.setQuery(query);
}

export function editQuery(session: Session): void {
  const { queryText: before, queryHistory } = session;
  session.views.length = 1;
  session.prompt = textPrompt({
    label: '/',
    isQuery: true,
    text: before && `${before} `,
    history: queryHistory,
    verb: 'keep',
    onEdit: (text) => session.setQuery(text),
    onArrow(direction) {
      session.syncCursor();
      session.cursor.move(direction);
    },
    onSubmit(text) {
      session.prompt = undefined;
      session.setQuery(text);
      if (text !== '' && text !== queryHistory[0]) queryHistory.unshift(text);
    },
    onCancel() {
      session.prompt = undefined;
      session.setQuery(before);
    },
  });
}

/** Waits until the matches are final. */
export async function finalMatches({ store, selection }: Session): Promise<Uint32Array> {
  await store.load();
  await selection.settled();
  selection.pin(-1);
  return selection.rows.slice();
}

/** Values are counted among the rows that the rest of the query matches, so that another can be chosen in place of one. */
async function pickValue(session: Session, field: ValueField | 'is'): Promise<void> {
  const { store, queryText, options } = session;
  const rest = withTerm(queryText, field, '');
  const wider =
    rest === queryText
      ? undefined
      : new Selection(store, parseQuery(rest), { correctsTypos: true, only: options.sample });
  try {
    await (wider ?? session.selection).settled();
    await openPicker(session, {
      title: `${field}:`,
      options: choicesFor(store.index, (wider ?? session.selection).rows, field),
      onChoose: ({ value }) => showList(session, withTerm(queryText, field, termFor(field, value))),
    });
  } finally {
    wider?.close();
  }
}

export function pickFilter(session: Session): void {
  const { facets } = session.store.index.records;
  const fields = [
    ...VALUE_FIELDS.filter((field) => facets[field === 'reviewer' ? 'label' : field].values.length > 1),
    'is' as const,
  ];
  const options = (Object.keys(FIELD_NOTES) as (ValueField | 'is')[])
    .filter((field) => fields.includes(field))
    .map((value) => ({ value, note: FIELD_NOTES[value] }));
  session.hold(() =>
    openPicker(session, {
      title: 'Filter by',
      options,
      onChoose: ({ value }) => session.hold(() => pickValue(session, value)),
    }),
  );
}

export function toggleIssue(session: Session): void {
  const { queryText, card } = session;
  const [issue] = card ? issuesOf(card.entry) : [];
  const narrowed = issue ? withTerm(queryText, 'issue', termFor('issue', issue)) : queryText;
  const widened = withTerm(queryText, 'issue', '');
  if (narrowed === queryText && widened === queryText) return session.say('This entry has no issue', 'warn');
  if (card) session.cursor.select(card.record);
  showList(session, narrowed === queryText ? widened : narrowed);
}

export function showStats(session: Session): void {
  session.hold(async () => {
    const rows = await finalMatches(session);
    const stats = session.cards.mask(statsOf(session.store.index, rows));
    const { queryText } = session;
    const heading = [
      span('Stats', 'accent'),
      span(queryText && ` for ${queryText}`, 'bold'),
      span('  Enter shows the rows behind a figure', 'dim'),
    ];
    const narrowTo = (query: string) => (): void => showList(session, `${queryText} ${query}`.trim());
    session.views.push(
      new MenuView(heading, (width) =>
        statsFigures(stats, width).map(({ line, query }) => ({
          line,
          choose: query ? narrowTo(query) : undefined,
        })),
      ),
    );
  });
}
