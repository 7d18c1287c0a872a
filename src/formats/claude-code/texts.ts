import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { textIn } from '../transcripts/content.ts';
import { blocksOf, readable, wordsOf } from './words.ts';

const blockOf = (record: JsonObject, part: number): JsonObject => asObject(blocksOf(record)[part]);

/** What a hook had to say, in whichever kind of record. */
function hookText(record: JsonObject): string {
  if (record.type === 'system') return textIn(record.hookErrors ?? record.content).trim();
  const { content, blockingError, message, stderr, exitCode } = asObject(record.attachment);
  const error = asObject(blockingError).blockingError ?? blockingError;
  return textIn(error ?? message ?? (content || (exitCode ? stderr : ''))).trim();
}

export const TEXTS = {
  typed: (record: JsonObject): string =>
    wordsOf(record)
      .flatMap(({ text, voice }) => (voice === 'typed' ? text : []))
      .join('\n'),
  words(record: JsonObject, part: number): string {
    const words = wordsOf(record)[part];
    return words ? readable(words) : '';
  },
  said: (record: JsonObject, part: number): string => textIn([blocksOf(record)[part]]).trim(),
  thinking: (record: JsonObject, part: number): string => asText(blockOf(record, part).thinking).trim(),
  whole: (record: JsonObject): string => textIn(blocksOf(record)),
  input: (record: JsonObject, part: number): unknown => blockOf(record, part).input,
  command: (record: JsonObject, part: number): string =>
    asText(asObject(blockOf(record, part).input).command),
  output: (record: JsonObject, part: number): string => textIn(blockOf(record, part).content),
  hook: hookText,
  /** The one text of a record that is no message. */
  only: ({ customTitle, aiTitle, summary, prUrl, content }: JsonObject): string =>
    textIn(customTitle ?? aiTitle ?? summary ?? prUrl ?? content).trim(),
};
