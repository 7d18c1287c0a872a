import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { toolsIn } from '../messages/setup.ts';
import { textIn } from '../transcripts/content.ts';
import { commandsIn } from '../usual-action.ts';
import { outputText } from './output.ts';
import { itemOf } from './records.ts';

const AGENT_MAIL = /^(?:spawn_agent|send_message|send_input|followup_task)$/;
/** An editor puts what is open, selected or attached before this line. */
const REQUEST = /^#[^]*?\n## My request for Codex:\s*/;
/** What Codex itself puts in a person's place. */
const INJECTED = /^\s*(?:<([a-z][\w -]*)[^>]*>[^]*<\/\1>\s*$|# AGENTS\.md instructions|<\/?image\b[^>]*>$)/i;

/** Undefined for an item that does not say which of its blocks were typed. */
export function kindsOf(item: JsonObject): unknown[] | undefined {
  const kinds = asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds;
  return Array.isArray(kinds) ? kinds : undefined;
}

function said(record: JsonObject): string {
  const { message, content, text, last_agent_message } = itemOf(record);
  return textIn(message ?? content ?? text ?? last_agent_message).trim();
}

/** All that was sent as a person's words, with whatever an editor added. */
export function sent(record: JsonObject): string {
  const item = itemOf(record);
  if (item.type !== 'message') return said(record);
  const kinds = kindsOf(item);
  const isTyped = (block: JsonObject, at: number): boolean =>
    kinds ? kinds[at] === 'user.text' : !INJECTED.test(asText(block.text));
  return textIn(asObjects(item.content).filter(isTyped)).trim();
}

function inputOf(record: JsonObject): unknown {
  const item = itemOf(record);
  const input = item.input ?? item.action ?? parseEmbedded(item.arguments);
  // Mail between agents may be ciphertext, which has no spaces.
  const isCiphertext =
    AGENT_MAIL.test(asText(item.name)) && /^[\w+/=-]+$/.test(asText(asObject(input).message));
  return isCiphertext ? { ...asObject(input), message: '[encrypted]' } : input;
}

function outputOf(record: JsonObject): string {
  const { output, tools } = itemOf(record);
  if (tools === undefined) return outputText(output);
  const found = asObjects(tools).flatMap((tool) => [tool, ...asObjects(tool.tools)]);
  return found.map(({ name }) => asText(name)).join('\n');
}

export const TEXTS = {
  said,
  typed: (record: JsonObject): string => sent(record).replace(REQUEST, '') || sent(record),
  preamble: (record: JsonObject): string =>
    REQUEST.exec(sent(record))?.[0]
      .replace(/\n.*\s*$/, '')
      .trim() ?? '',
  block: (record: JsonObject, part: number): string =>
    textIn([asObjects(itemOf(record).content)[part]]).trim(),
  thinking(record: JsonObject, part: number): string {
    const { summary, summary_text, content, raw_content, text } = itemOf(record);
    return textIn([[summary, summary_text, content, raw_content, text].flat().filter(Boolean)[part]]).trim();
  },
  mail: (record: JsonObject): string =>
    said(record).replace(/^Message Type: .*\n(?:(?:Task name|Sender): .*\n)*Payload:\s*/, '') ||
    '[encrypted]',
  error(record: JsonObject): string {
    const { error, message } = itemOf(record);
    return asText(asObject(error).message ?? error ?? message).trim();
  },
  title: (record: JsonObject): string => asText(itemOf(record).thread_name).trim(),
  input: inputOf,
  command: (record: JsonObject): string => commandsIn(inputOf(record)).join('; '),
  output: outputOf,
  system(record: JsonObject): string {
    const { base_instructions: given } = itemOf(record);
    return asText(asObject(given).text ?? given);
  },
  tools: (record: JsonObject): unknown =>
    toolsIn(asObjects(itemOf(record).dynamic_tools).flatMap((tool) => tool.tools ?? tool)),
};
