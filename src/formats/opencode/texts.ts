import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { textIn } from '../transcripts/content.ts';
import { infoOf, partsOf } from './records.ts';

const stateOf = (record: JsonObject, part: number): JsonObject => asObject(partsOf(record)[part]?.state);

/** Never the rest of it, which holds the response's headers. */
function messageIn(error: unknown): string {
  const { message, data, name, type } = asObject(error);
  return asText(message ?? asObject(data).message ?? name ?? type ?? error);
}

function typedIn(part: JsonObject): string {
  if (part.synthetic) return '';
  if (part.type === 'file') return asText(part.mime).startsWith('image/') ? '[image]' : '';
  return asText(part.type === 'subtask' ? part.prompt : part.text).trim();
}

export const TEXTS = {
  typed: (record: JsonObject): string =>
    [...partsOf(record), ...asObjects(record.files).map(({ mime }) => ({ type: 'file', mime }))]
      .map(typedIn)
      .filter(Boolean)
      .join('\n'),
  part: (record: JsonObject, part: number): string => asText(partsOf(record)[part]?.text).trim(),
  input: (record: JsonObject, part: number): unknown => parseEmbedded(stateOf(record, part).input),
  result(record: JsonObject, part: number): string {
    const { output, content, error } = stateOf(record, part);
    return [textIn(output ?? content), messageIn(error)].filter(Boolean).join('\n');
  },
  error: (record: JsonObject): string => messageIn(infoOf(record).error),
  /** The person's own, and what it printed. */
  command: (record: JsonObject, part: number): string =>
    asText(record.command ?? asObject(stateOf(record, part).input).command),
  printed(record: JsonObject, part: number): string {
    const output = record.output ?? stateOf(record, part).output;
    return asText(asObject(output).output ?? output).trimEnd();
  },
  summary: (record: JsonObject): string =>
    asText(record.summary ?? textIn(partsOf(record).filter(({ type }) => type === 'text'))).trim(),
  /** Until the agent names a session, it has the time that it began. */
  title: (record: JsonObject): string =>
    asText(infoOf(record).title).replace(/^(?:New|Child) session - \d{4}-.*Z$/, ''),
};
