import { fieldsWithChoices, type ChoiceField } from '../../query/choices.ts';
import { withTerm } from '../../query/parse.ts';
import { termFor } from '../../query/terms.ts';
import { QueryPrompt, type QueryPromptNeeds } from '../prompts/query-prompt.ts';
import { choicesAmong } from '../state/choosing.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { openPicker } from '../views/picker.ts';
import type { Actions } from './action.ts';
import { keepQuery, savingActions, type SavingNeeds } from './saving.ts';

type Needs = QueryPromptNeeds & SavingNeeds & Uses<'focus' | 'trail'>;

/** Goes back to the list, with another query. */
export function showList({ views, query }: Uses<'views' | 'query'>, text: string): void {
  views.closeAll();
  query.set(text);
}

export function findingActions(
  needs: Needs,
): Actions<'editQuery' | 'pickFilter' | 'toggleIssue' | 'pickSavedQuery'> {
  const { store, query, cursor, focus, views, prompts, cards, trail } = needs;

  /** Values are counted among the rows that the rest of the query matches, so that another can be chosen in place of one. */
  async function pickValue(field: ChoiceField): Promise<void> {
    const { text } = query;
    const rest = withTerm(text, field, '');
    const wider = rest === text ? undefined : query.search(rest);
    const options = await choicesAmong(query, wider ?? query.matches, rest, field).finally(() =>
      wider?.close(),
    );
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
    ...savingActions(needs),
    editQuery() {
      views.closeAll();
      prompts.open(new QueryPrompt(needs, (text) => keepQuery(needs, text)));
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
