import type { Step, ToolCall } from '../model/step.ts';
import { toJson } from '../text/exact-json.ts';
import { asText, isObject, type JsonObject } from '../text/json.ts';

/** OpenAI's API takes a call's arguments as JSON text and pairs by id; TRL's chat templates take an object and a name. */
export type Convention = 'openai' | 'trl';

/** `JSON.stringify` keeps half of a surrogate pair as an escape, which Python and Arrow cannot load. */
export function wellFormedJson(json: string): string {
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud[89a-f][\da-f]{2})/g, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

export const userMessage = (content: string): JsonObject => ({ role: 'user', content });
export const assistantMessage = (content: string): JsonObject => ({ role: 'assistant', content });

/** Each call of a turn as the assistant's request, followed by the tool's result. */
export function toolMessages(calls: readonly Step<ToolCall>[], convention: Convention): JsonObject[] {
  return calls.flatMap(({ error, body: { tool: name, remark, input = {}, output } }, at) => {
    const id = `call_${at + 1}`;
    const given = isObject(input) ? input : { input };
    const call = {
      id,
      type: 'function',
      function: { name, arguments: convention === 'openai' ? wellFormedJson(toJson(given)) : given },
    };
    return [
      {
        role: 'assistant',
        content: remark || (convention === 'openai' ? null : ''),
        tool_calls: [call],
      },
      {
        role: 'tool',
        tool_call_id: id,
        ...(convention === 'trl' && { name }),
        content: asText(output ?? error),
      },
    ];
  });
}
