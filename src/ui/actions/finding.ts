import type { LogIndex } from '../../index/log-index.ts';
import { choicesFor, fieldsWithChoices, type ChoiceField } from '../../query/choices.ts';
import { withTerm } from '../../query/parse.ts';
import { termFor } from '../../query/terms.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { rowsOfSessions } from '../state/unit.ts';
import { openPicker, type Option } from '../views/picker.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'store' | 'query' | 'cursor' | 'focus' | 'views' | 'prompts' | 'cards' | 'trail'>;

/** Goes back to the list, with another query. */
export function showList({ views, query }: Uses<'views' | 'query'>, text: string): void {
  views.closeAll();
  query.set(text);
}

/** The values that some sessions or their steps have. Steps are what was counted, so the counts are left out. */
function choicesIn(index: LogIndex, sessions: Uint32Array, field: ChoiceField): Option[] {
  const records = Uint32Array.from([...sessions, ...rowsOfSessions(index, sessions)]);
  return choicesFor(index, records, field).map(({ value, note }) => ({ value, note }));
}

export function findingActions(needs: Needs): Actions<'editQuery' | 'pickFilter' | 'toggleIssue'> {
  const { store, query, cursor, focus, views, prompts, cards, trail } = needs;

  /** Values are counted among the rows that the rest of the query matches, so that another can be chosen in place of one. */
  async function pickValue(field: ChoiceField): Promise<void> {
    const { text } = query;
    const rest = withTerm(text, field, '');
    const wider = rest === text ? undefined : query.search(rest);
    const options = await (wider ?? query.matches)
      .withAll((index, records) =>
        query.unit === 'sessions' ? choicesIn(index, records, field) : choicesFor(index, records, field),
      )
      .finally(() => wider?.close());
    await openPicker(
      { views, cards },
      {
        title: `${field}:`,
        options,
        onChoose: ({ value }) => showList({ views, query }, withTerm(text, field, termFor(field, value))),
      },
    );
  }

  return {
    editQuery() {
      const before = query.text;
      views.closeAll();
      prompts.open(
        new TextPrompt({
          label: '/',
          isQuery: true,
          text: before && `${before} `,
          history: query.history,
          verb: 'keep',
          onEdit: (text) => query.set(text),
          onArrow(direction) {
            views.sync();
            cursor.move(direction);
          },
          onSubmit(text) {
            prompts.closeAll();
            query.keep(text);
          },
          onCancel() {
            prompts.closeAll();
            query.set(before);
          },
        }),
      );
    },
    pickFilter() {
      const options = fieldsWithChoices(store.index);
      return openPicker(
        { views, cards },
        { title: 'Filter by', options, onChoose: ({ value }) => pickValue(value) },
      );
    },
    toggleIssue() {
      const { selected } = focus;
      const { text } = query;
      const [issue] = selected?.card.step.issues ?? [];
      const narrowed = issue ? withTerm(text, 'issue', termFor('issue', issue)) : text;
      const widened = withTerm(text, 'issue', '');
      if (narrowed === text && widened === text) throw new Refusal('This entry has no issue');
      if (selected) cursor.select(selected.handle);
      views.closeAll();
      if (narrowed === text) query.set(widened);
      else trail.detour(narrowed);
    },
  };
}
