import { parseEmbedded } from '../../io/json/parse-record.ts';
import type { ToolSpec } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import { isObject, printableJson, type JsonObject } from '../../text/json.ts';
import { wellFormedJson } from '../messages.ts';
import { endsInRequest, textOf, type Call, type Message } from './telling.ts';

export interface Style {
  /** OpenAI's API takes a call's arguments as JSON text and pairs by id; chat templates take an object and a name. */
  convention: 'openai' | 'trl';
  serialCalls: boolean;
}

export const jsonOf = (value: unknown): string => wellFormedJson(printableJson(value));

/** A message, and whether a trainer is told to pass over it. */
export type Weighed = Message & { isMasked?: boolean };

/** Many chat templates refuse two messages of one side in a row. */
function merged(messages: readonly Weighed[]): Weighed[] {
  const joined: Weighed[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (last?.role !== message.role || last.calls) joined.push(message);
    else {
      const content = [last.content, message.content].filter(Boolean).join('\n\n');
      joined[joined.length - 1] = { ...message, content };
    }
  }
  return joined;
}

/** `datasets` refuses a whole file for one integer of over 64 bits. */
function loadable(value: unknown): unknown {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? value : String(value);
  if (Array.isArray(value)) return value.map(loadable);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, loadable(member)]));
}

/** A call's input in the model's own spelling, unless that no longer says the same. */
function asWritten(input: unknown, written: string | undefined): string {
  const json = toJson(input);
  return written !== undefined && toJson(parseEmbedded(written)) === json ? written : json;
}

function resultOf({ result, error = '' }: Call): string {
  const text = textOf(result);
  return text.includes(error) ? text : [text, error].filter(Boolean).join('\n');
}

/** Chat templates read a description and properties without asking whether there are any. */
export const toolsJson = (tools: readonly ToolSpec[]): string =>
  jsonOf(
    tools.map(({ name, description = '', parameters }) => ({
      type: 'function',
      function: {
        name,
        description,
        parameters: loadable({ type: 'object', properties: {}, ...(isObject(parameters) && parameters) }),
      },
    })),
  );

/** Writes the messages of one example, numbering its calls throughout. */
export class MessageWriter {
  readonly #style: Style;
  #callCount = 0;

  constructor(style: Style) {
    this.#style = style;
  }

  /** The JSON of each message. */
  write(messages: readonly Weighed[]): string[] {
    const written: JsonObject[] = [];
    for (const { role, content, calls, isMasked } of merged(messages)) {
      const weight = isMasked && role === 'assistant' ? 0 : undefined;
      const batches = this.#style.serialCalls ? calls?.map((call) => [call]) : calls && [calls];
      if (!batches) written.push({ role, content, weight });
      else
        for (const [at, batch] of batches.entries())
          written.push(...this.#calls(batch, at === 0 ? content : '', weight));
    }
    // The calls that end an example have no results, and one after another would need them.
    const last = endsInRequest(messages) ? merged(messages).at(-1)!.calls!.length : 0;
    const unanswered = this.#style.serialCalls && last > 0 ? last * 2 - 1 : last;
    return written.slice(0, written.length - unanswered).map(jsonOf);
  }

  #calls(calls: readonly Call[], remark: string, weight: number | undefined): JsonObject[] {
    const isTrl = this.#style.convention === 'trl';
    const ids = calls.map(({ sent }, at) => sent?.id ?? `call_${this.#callCount + at + 1}`);
    this.#callCount += calls.length;
    const requests = calls.map(({ name, input, sent }, at) => {
      const given = isObject(input) ? input : { input: input ?? undefined };
      const written = isTrl ? loadable(given) : wellFormedJson(asWritten(given, sent?.input));
      return { id: ids[at], type: 'function', function: { name, arguments: written } };
    });
    return [
      { role: 'assistant', content: remark || (isTrl ? '' : null), tool_calls: requests, weight },
      ...calls.map((call, at) => ({
        role: 'tool',
        tool_call_id: ids[at],
        name: isTrl ? call.name : undefined,
        content: resultOf(call),
      })),
    ];
  }
}
