import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { toolsIn } from '../messages/setup.ts';
import { textIn } from '../transcripts/content.ts';

/** An entry that is no message has the same members itself. */
export const messageOf = (record: JsonObject): JsonObject => asObject(record.message ?? record);

export function blocksOf(record: JsonObject): JsonObject[] {
  const { content } = messageOf(record);
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
}

const whole = (record: JsonObject): string => textIn(messageOf(record).content);

export const TEXTS = {
  typed: (record: JsonObject): string => whole(record).trim(),
  block(record: JsonObject, part: number): string {
    const { text, thinking, redacted } = asObject(blocksOf(record)[part]);
    return redacted ? '' : asText(text ?? thinking).trim();
  },
  input: (record: JsonObject, part: number): unknown => blocksOf(record)[part]?.arguments,
  output: whole,
  error: (record: JsonObject): string => asText(messageOf(record).errorMessage) || 'the request failed',
  command: (record: JsonObject): string => asText(messageOf(record).command),
  printed: (record: JsonObject): string => asText(messageOf(record).output).trimEnd(),
  summary: (record: JsonObject): string => asText(messageOf(record).summary).trim(),
  title: ({ name }: JsonObject): string => asText(name).trim(),
  system: (record: JsonObject): string =>
    [whole(record), ...Object.values(asObject(messageOf(record).sections)).map(asText)]
      .filter(Boolean)
      .join('\n\n'),
  tools: (record: JsonObject): unknown => toolsIn(messageOf(record).toolsAdded),
};
