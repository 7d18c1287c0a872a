import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { textIn } from '../transcripts/content.ts';
import { commandsIn } from '../usual-action.ts';
import { dataOf } from './events.ts';

/** The calls that a reply asks for, or the one that an event starts. */
export function requestsIn(record: JsonObject): JsonObject[] {
  const data = dataOf(record);
  return record.type === 'assistant.message' ? asObjects(data.toolRequests) : [data];
}

const inputOf = (record: JsonObject, part: number): unknown =>
  parseEmbedded(requestsIn(record)[part]?.arguments);

export const TEXTS = {
  said(record: JsonObject): string {
    const { content, message, error, summaryContent, summary, prompt, title } = dataOf(record);
    return textIn(
      content ?? message ?? summaryContent ?? summary ?? prompt ?? title ?? asObject(error).message ?? error,
    ).trim();
  },
  thinking: (record: JsonObject): string => asText(dataOf(record).reasoningText).trim(),
  input: inputOf,
  command: (record: JsonObject, part: number): string => commandsIn(inputOf(record, part)).join('; '),
  output(record: JsonObject): string {
    const { result, error } = dataOf(record);
    return textIn(asObject(result).content ?? asObject(error).message ?? error ?? result);
  },
};
