import { parseEmbedded } from '../../io/json/parse-record.ts';
import { toJson } from '../../text/exact-json.ts';
import { asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';
import { withoutOpaque } from '../transcripts/content.ts';

/** A call that a model asked for. */
export interface Request {
  id: string;
  tool: string;
  input: unknown;
  /** Its input as the model wrote it, where that is JSON in a text. */
  written?: string;
}

export interface Result {
  id: string;
  tool: string;
  output: unknown;
  isError: boolean;
}

/** A message of a model's API, whichever vendor or library spelt it. */
export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  thinking: string;
  requests: Request[];
  results: Result[];
  /** It is there to be read by a model, not learnt. */
  isContext: boolean;
}

const ROLES: readonly (readonly [Message['role'], RegExp])[] = [
  ['system', /^(?:system|developer)$/],
  ['user', /^(?:user|human|prompter)$/],
  ['tool', /^(?:tool|function|observation|ipython|tool_response|function_response)$|_call_output$/],
];

const IS_REQUEST = /^(?:tool[_-]call|(?:server_|mcp_)?tool_use|function_call|custom_tool_call)$/;
const IS_RESULT = /tool[_-]result$|^tool_call_response$|_call_output$/;
const IS_TEXT = /^(?:|(?:\w+_)?text|refusal)$/;

const lines = (...texts: string[]): string => texts.filter(Boolean).join('\n');

export function requestOf(part: JsonObject): Request {
  const call = isObject(part.function) ? part.function : part;
  const given = call.arguments ?? call.input ?? call.args ?? call.parameters;
  const input = parseEmbedded(given);
  return {
    id: asText(part.call_id ?? part.toolCallId ?? part.id),
    tool: asText(call.name ?? call.toolName),
    input: withoutOpaque(input),
    written: typeof given === 'string' && isObject(input) && given !== toJson(input) ? given : undefined,
  };
}

const isParts = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((part) => /^(?:(?:input_)?(?:text|image)|image_url)$/.test(asText(asObject(part).type)));

const outputOf = (value: unknown): unknown =>
  isParts(value) ? readMessage({ content: value }).text : withoutOpaque(value);

function resultOf(part: JsonObject): Result {
  const { type, value } = asObject(part.type === 'tool-result' && part.output);
  return {
    id: asText(part.tool_use_id ?? part.toolCallId ?? part.call_id ?? part.id),
    tool: asText(part.toolName ?? part.name),
    output: outputOf(value ?? part.content ?? part.response ?? part.output ?? part.result),
    isError: part.is_error === true || part.isError === true || asText(type).startsWith('error'),
  };
}

const requestsIn = (value: unknown): Request[] => asObjects([parseEmbedded(value)].flat()).map(requestOf);

function addPart(message: Message, given: unknown): void {
  const part = isObject(given) ? given : { text: given };
  const type = asText(part.type);
  const text = asText(part.text ?? part.thinking ?? part.refusal ?? part.content ?? part.value);
  const [request, result] = [
    part.functionCall ?? part.function_call,
    part.functionResponse ?? part.function_response,
  ];
  if (IS_REQUEST.test(type)) message.requests.push(...requestsIn(part.value ?? part));
  else if (IS_RESULT.test(type)) message.results.push(resultOf(part));
  else if (isObject(request)) message.requests.push(requestOf(request));
  else if (isObject(result)) message.results.push(resultOf(result));
  else if (/thinking|reasoning/.test(type) || part.thought === true)
    message.thinking = lines(
      message.thinking,
      text,
      ...asObjects(part.summary).map((one) => asText(one.text)),
    );
  else if (IS_TEXT.test(type)) message.text = lines(message.text, withoutOpaque(text));
  else message.text = lines(message.text, `[${type.replace(/^input_|_url$/, '')}]`);
}

const speakerOf = ({ role, from }: JsonObject): string => asText(role ?? from).toLowerCase();

export const isMessage = (value: unknown): value is JsonObject =>
  isObject(value) &&
  (typeof value.role === 'string'
    ? 'content' in value || 'parts' in value || 'tool_calls' in value || 'function_call' in value
    : typeof value.from === 'string' && 'value' in value);

export function readMessage(given: JsonObject): Message {
  // OpenAI's Responses API lists calls, results and reasoning beside its messages.
  const isItem = speakerOf(given) === '' && typeof given.type === 'string' && given.type !== 'message';
  const speaker = isItem ? asText(given.type) : speakerOf(given);
  const content = isItem ? [given] : (given.content ?? given.parts ?? given.value ?? given.contents);
  const message: Message = {
    role: ROLES.find(([, names]) => names.test(speaker))?.[0] ?? 'assistant',
    text: asText(given.refusal),
    thinking: asText(given.reasoning_content ?? given.reasoning ?? given.thinking),
    requests: [],
    results: [],
    isContext: given.weight === 0,
  };
  const holdsResults = asObjects(content).some(
    (part) => IS_RESULT.test(asText(part.type)) || 'functionResponse' in part || 'function_response' in part,
  );
  const called = IS_REQUEST.test(speaker) && !isItem ? requestsIn(content) : [];
  if (called.length > 0) message.requests = called;
  else if (message.role === 'tool' && !holdsResults) {
    const output = given.parts ? readMessage({ parts: content }).text : content;
    message.results.push(resultOf({ ...given, id: given.tool_call_id, content: output }));
  } else for (const part of [content ?? []].flat()) addPart(message, typeless(part));
  if (message.requests.length === 0) message.requests = requestsIn(given.tool_calls ?? given.function_call);
  return message;
}

/** Content that is an object of no known kind, such as a structured answer, reads as its JSON. */
const typeless = (part: unknown): unknown =>
  isObject(part) && !Object.keys(part).some((key) => /^(?:type|text|function_?(?:call|response))$/i.test(key))
    ? toJson(withoutOpaque(part))
    : part;

/** A list of messages, one message, or the words of one that has this role. */
export function readMessages(value: unknown, role: Message['role']): Message[] {
  if (value === undefined || value === null || value === '') return [];
  const list = [value].flat();
  return list.length === 0 || list.some((item) => isObject(item) && speakerOf(item) !== '')
    ? asObjects(list).map(readMessage)
    : [readMessage({ role, content: value })];
}
