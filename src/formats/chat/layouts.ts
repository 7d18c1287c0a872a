import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asObject, asText, isBlank, type JsonObject } from '../../text/json.ts';
import { isMessage, readMessages, type Message } from '../messages/message.ts';
import { isRequest, requestIn } from './batch.ts';
import { prompted, type Conversation } from './conversation.ts';
import { pairOf } from './pairs.ts';

interface Layout {
  fits: (row: JsonObject) => boolean;
  read: (row: JsonObject) => Conversation;
}

/** A table that cannot hold a list has it as JSON in a text. */
const listIn = (value: unknown): unknown =>
  typeof value === 'string' && /^\[\s*\{/.test(value) ? parseEmbedded(value) : value;

function areMessages(value: unknown): boolean {
  const list = listIn(value);
  return Array.isArray(list) && list.some(isMessage);
}

const isSaid = (value: unknown): boolean =>
  typeof value === 'string' || isMessage(value) || areMessages(value);

const listing = (column: string): Layout => ({
  fits: (row) => areMessages(row[column]),
  read: ({ [column]: messages, ...details }) => ({
    messages: readMessages(listIn(messages), 'user'),
    details,
  }),
});

const PROMPT_COLUMNS = ['conversations', 'prompt', 'question', 'instruction', 'input'];

const instructed = (instruction: unknown, input: unknown): string =>
  [asText(instruction), asText(input)].filter(Boolean).join('\n');

function alpaca({ instruction, input, output, history, ...details }: JsonObject): Conversation {
  const earlier = (Array.isArray(history) ? history : []).flatMap((pair): Message[] =>
    Array.isArray(pair) ? [...readMessages(pair[0], 'user'), ...readMessages(pair[1], 'assistant')] : [],
  );
  const prompt = readMessages(instructed(instruction, input), 'user');
  return { messages: [...earlier, ...prompt, ...readMessages(output, 'assistant')], details };
}

/** The first that fits is taken, since a pair may also have a column of messages. */
const LAYOUTS: readonly Layout[] = [
  { fits: isRequest, read: requestIn },
  {
    fits: (row) => areMessages(row.preferred_output),
    read({ input, preferred_output, non_preferred_output, ...details }) {
      const { messages, tools, ...settings } = asObject(input);
      const pair = pairOf(messages, preferred_output, non_preferred_output);
      return { ...pair, tools, details: { ...details, ...settings } };
    },
  },
  {
    fits: (row) => isSaid(row.chosen) && isSaid(row.rejected),
    read({ chosen, rejected, ...others }) {
      const column = PROMPT_COLUMNS.find((name) => !isBlank(others[name])) ?? 'prompt';
      const { [column]: given, ...details } = others;
      const prompt = column === 'instruction' ? instructed(given, others.input) : listIn(given);
      return { ...pairOf(prompt, listIn(chosen), listIn(rejected)), details };
    },
  },
  {
    fits: (row) => isSaid(row.prompt) && (isSaid(row.completion) || Array.isArray(row.completions)),
    read({ prompt, completion, completions, ...details }) {
      const reply = readMessages(listIn(completion ?? completions), 'assistant');
      return { messages: prompted(readMessages(listIn(prompt), 'user'), reply), details };
    },
  },
  ...['messages', 'conversations', 'conversation', 'contents'].map(listing),
  // With a `response` or a `kind` beside it, a prompt is a field of a Beads entry.
  { ...listing('prompt'), fits: (row) => areMessages(row.prompt) && !('response' in row || 'kind' in row) },
  { fits: (row) => typeof row.instruction === 'string' && typeof row.output === 'string', read: alpaca },
];

export const isChatRow = (row: JsonObject): boolean => LAYOUTS.some(({ fits }) => fits(row));

/** A row's conversation, with what any layout may have in columns of its own. */
export function conversationIn(row: JsonObject): Conversation | undefined {
  const own = LAYOUTS.find(({ fits }) => fits(row))?.read(row);
  if (!own) return undefined;
  const { system, tools, functions, model, ...details } = own.details;
  const setup = own.messages[0]?.role === 'system' ? [] : readMessages(system, 'system');
  const verdict = details.label ?? details.kto_tag;
  return {
    ...own,
    messages: [...setup, ...own.messages],
    tools: own.tools ?? tools ?? functions,
    model: own.model ?? asText(model),
    outcome: { status: verdict === true ? 'desirable' : verdict === false ? 'undesirable' : undefined },
    details: setup.length > 0 || system === own.messages[0]?.text ? details : { ...details, system },
  };
}
