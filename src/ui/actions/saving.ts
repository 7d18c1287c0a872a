import { forgetQuery, savedQueries, saveQuery } from '../../query/saved.ts';
import { redact } from '../../secrets/redact.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome } from '../state/press.ts';
import { openPicker, type Option } from '../views/picker.ts';
import type { Actions } from './action.ts';

export type SavingNeeds = Uses<'store' | 'query' | 'views' | 'cards' | 'prompts' | 'messages' | 'memory'>;

const MOST_REMEMBERED = 100;

const holdsSecret = (text: string): boolean => redact(text) !== text;

/** Sets the query, and adds it to the history of this log, with what other sittings have added meanwhile. */
export function keepQuery({ query, memory, messages }: SavingNeeds, text: string): void {
  query.keep(text);
  if (text === '' || holdsSecret(text)) return;
  messages.attempt(() =>
    memory.write({ queries: [...new Set([text, ...memory.read().queries])].slice(0, MOST_REMEMBERED) }),
  );
}

export function savingActions(needs: SavingNeeds): Actions<'pickSavedQuery'> {
  const { store, query, views, prompts, messages } = needs;
  const { env } = store.options;

  function askForName(text: string): void {
    if (holdsSecret(text)) throw new Refusal('This query holds a secret, so it is not saved');
    prompts.open(
      new TextPrompt({
        label: 'Save the query as',
        verb: 'save',
        onCancel: () => prompts.closeAll(),
        onSubmit(name) {
          const former = savedQueries(env).get(name.toLowerCase());
          saveQuery(env, name, text);
          prompts.closeAll();
          messages.say(
            `Saved as saved:${name}${former && former !== text ? `, in place of: ${former}` : ''}`,
          );
        },
      }),
    );
  }

  const askWhichToDelete = (options: readonly Option[]): Outcome =>
    openPicker(needs, {
      title: 'Delete the saved query',
      options,
      onChoose({ value, note }) {
        forgetQuery(env, value);
        messages.say(`Deleted saved:${value}, which was: ${note}`);
      },
    });

  function run({ note }: Option): void {
    views.closeAll();
    keepQuery(needs, note);
  }

  return {
    pickSavedQuery() {
      const { text } = query;
      const saved = Array.from(savedQueries(env), ([value, note]) => ({ value, note }));
      const isNew = text !== '' && !saved.some(({ note }) => note === text);
      const options = [
        ...(isNew ? [{ value: '+ save this query', note: text, act: () => askForName(text) }] : []),
        ...saved.map((option) => ({ ...option, act: () => run(option) })),
        ...(saved.length > 0
          ? [{ value: '- delete one', note: '', act: () => askWhichToDelete(saved) }]
          : []),
      ];
      if (options.length === 0) throw new Refusal('No query is saved yet; type one with /, then press Q');
      return openPicker(needs, { title: 'Saved queries', options, onChoose: ({ act }) => act() });
    },
  };
}
