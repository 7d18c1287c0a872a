import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';
import { readMessage, readMessages, type Message } from '../messages/message.ts';
import { first, indexed } from './attributes.ts';
import type { Span } from './span.ts';

/** JSON that a limit on length has cut short stays text. */
function parsed(span: Span, ...names: string[]): unknown {
  const given = first(span, ...names);
  const value = parseEmbedded(given);
  return typeof value === 'object' ? (asObject(value).messages ?? value) : given;
}

/** Where a message had parts, its `content` holds them as JSON. */
function spelledOut(span: Span, ...prefixes: string[]): Message[] {
  const messages = prefixes.map((prefix) => indexed(span, prefix)).find((list) => list.length > 0) ?? [];
  return messages.map((message) =>
    readMessage(
      /^\[\{ ?"(?:type|text)"/.test(asText(message.content))
        ? { ...message, content: parseEmbedded(message.content) }
        : message,
    ),
  );
}

function bodyOf(attributes: JsonObject): JsonObject {
  const body = parseEmbedded(attributes['gen_ai.event.content']);
  return isObject(body) ? body : attributes;
}

const loggedInput = ({ events }: Span): Message[] =>
  events.flatMap(({ name, attributes }) => {
    const [, role] = /^gen_ai\.(\w+)\.message$/.exec(name) ?? [];
    const body = bodyOf(attributes);
    return role ? readMessage({ role, tool_call_id: body.id, ...body }) : [];
  });

const loggedOutput = ({ events }: Span): Message[] =>
  events.flatMap(({ name, attributes }) => {
    const message = parseEmbedded(bodyOf(attributes).message);
    return name === 'gen_ai.choice' ? readMessage(isObject(message) ? message : { content: message }) : [];
  });

const firstWithAny = (...ways: (() => Message[])[]): Message[] =>
  ways.reduce<Message[]>((found, read) => (found.length > 0 ? found : read()), []);

/** What a model was sent, with its system prompt first. */
export function inputOf(span: Span): Message[] {
  const messages = firstWithAny(
    () => readMessages(parsed(span, 'gen_ai.input.messages', 'ai.prompt.messages'), 'user'),
    () => spelledOut(span, 'gen_ai.prompt', 'llm.input_messages'),
    () => loggedInput(span),
    () => readMessages(parsed(span, 'gen_ai.prompt', 'llm.prompts'), 'user'),
  );
  const system = messages[0]?.role === 'system' ? undefined : parsed(span, 'gen_ai.system_instructions');
  return [...readMessages(system, 'system'), ...messages];
}

function vercelOutput(span: Span): Message[] {
  const message = {
    content: first(span, 'ai.response.text', 'ai.response.object'),
    reasoning: first(span, 'ai.response.reasoning'),
    tool_calls: first(span, 'ai.response.toolCalls'),
  };
  return Object.values(message).some(Boolean) ? [readMessage(message)] : [];
}

/** What a model said and asked for. */
export function outputOf(span: Span): Pick<Message, 'text' | 'thinking' | 'requests'> {
  const spelt = spelledOut(span, 'gen_ai.completion', 'llm.output_messages');
  const messages = firstWithAny(
    () => readMessages(parsed(span, 'gen_ai.output.messages'), 'assistant'),
    () => spelt,
    () => vercelOutput(span),
    () => loggedOutput(span),
    () => readMessages(parsed(span, 'gen_ai.completion'), 'assistant'),
  );
  const all = (part: 'text' | 'thinking'): string =>
    messages.flatMap((message) => message[part] || []).join('\n\n');
  // LiteLLM has its text in the current names, and its calls only in the older ones.
  const [requests, older] = [messages, spelt].map((list) => list.flatMap((message) => message.requests));
  return {
    text: all('text'),
    thinking: all('thinking'),
    requests: requests!.length > 0 ? requests! : older!,
  };
}

export const offeredBy = (span: Span): unknown =>
  first(span, 'gen_ai.tool.definitions', 'ai.prompt.tools') ??
  ['llm.tools', 'llm.request.functions'].flatMap((prefix) =>
    asObjects(indexed(span, prefix)).map(
      ({ json_schema, arguments: parameters, ...tool }) => json_schema ?? { parameters, ...tool },
    ),
  );
