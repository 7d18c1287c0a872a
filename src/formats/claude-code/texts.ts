import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { textIn } from '../transcripts/content.ts';

/** A block of text that a machine wrote. */
const INJECTED =
  /^\s*(?:<(?:command-(?:name|message|args)|local-command-|task-notification|bash-(?:input|stdout|stderr)|teammate-message|user-(?:prompt-submit-hook|memory-input))|\[Request interrupted|Caveat: The messages below|Stop hook feedback:|This session is being continued from a previous)/;
/** What a machine puts before or after the words that were typed. */
const WRAPPED = /<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>[^]{0,200000}?<\/\1>/g;

/** A message's content as a list, which it is unless it is one text. */
export const blocksOf = ({ message }: JsonObject): unknown[] => [asObject(message).content].flat();

/** The blocks of what stands in a person's place, in a message or in a prompt that was queued. */
export function wordsOf(record: JsonObject): { text: string; isTyped: boolean }[] {
  const speaker = record.type === 'attachment' ? asObject(record.attachment) : record;
  if (speaker.isMeta || speaker.isCompactSummary) return [];
  const isHuman =
    (asText(asObject(speaker.origin).kind) || 'human') === 'human' && speaker.promptSource !== 'system';
  return (speaker === record ? blocksOf(record) : [speaker.prompt].flat())
    .map((block) => textIn([block]).replace(WRAPPED, '').trim())
    .filter(Boolean)
    .map((text) => ({ text, isTyped: isHuman && !INJECTED.test(text) }));
}

export const TEXTS = {
  typed: (record: JsonObject): string =>
    wordsOf(record)
      .flatMap(({ text, isTyped }) => (isTyped ? text : []))
      .join('\n'),
  command(record: JsonObject, part: number): string {
    const text = wordsOf(record)[part]?.text ?? '';
    const [name, words = ''] = ['name', 'args'].map(
      (tag) => new RegExp(`<command-${tag}>([^<]*)<`).exec(text)?.[1],
    );
    return name ? `the command ${name} ${words}`.trim() : '';
  },
  said: (record: JsonObject, part: number): string => textIn([blocksOf(record)[part]]).trim(),
  whole: (record: JsonObject): string => textIn(blocksOf(record)),
  input: (record: JsonObject, part: number): unknown => asObject(blocksOf(record)[part]).input,
  output: (record: JsonObject, part: number): string => textIn(asObject(blocksOf(record)[part]).content),
};
