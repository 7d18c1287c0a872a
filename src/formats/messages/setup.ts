import { parseEmbedded } from '../../io/json/parse-record.ts';
import type { Setup, ToolSpec } from '../../model/step.ts';
import { asObjects, asText, isObject } from '../../text/json.ts';
import type { Message } from './message.ts';

export function toolsIn(value: unknown): ToolSpec[] {
  const listed = parseEmbedded(value);
  return asObjects(Array.isArray(listed) ? listed.map(parseEmbedded) : []).map((tool) => {
    const own = isObject(tool.function) ? tool.function : tool;
    return {
      name: asText(own.name ?? own.type),
      description: asText(own.description) || undefined,
      parameters: parseEmbedded(own.parameters ?? own.input_schema ?? own.inputSchema),
    };
  });
}

/** How many system messages a conversation starts with. */
export function countOfSetup(messages: readonly Message[]): number {
  const first = messages.findIndex(({ role }) => role !== 'system');
  return first < 0 ? messages.length : first;
}

export function setupOf(messages: readonly Message[], offered: unknown): Setup {
  const tools = toolsIn(offered);
  const system = messages.slice(0, countOfSetup(messages)).map(({ text }) => text);
  return { system: system.join('\n\n') || undefined, tools: tools.length > 0 ? tools : undefined };
}
