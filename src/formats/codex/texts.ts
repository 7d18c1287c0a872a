import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { textIn } from '../transcripts/content.ts';
import { usualAction } from '../usual-action.ts';
import { outcomeOf } from './output.ts';

const AGENT_MAIL = /^(?:spawn_agent|send_message|send_input|followup_task)$/;

/** A record's item or event, which a paginated file wraps once more. */
export function itemOf({ type, payload }: JsonObject): JsonObject {
  const outer = asObject(payload);
  return type === 'event_msg' && outer.type === 'item_completed' ? asObject(outer.item) : outer;
}

/** Undefined for an item that does not say which of its blocks were typed. */
function typedBlocksOf(item: JsonObject): JsonObject[] | undefined {
  const kinds = asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds;
  return Array.isArray(kinds)
    ? asObjects(item.content).filter((_, at) => kinds[at] === 'user.text')
    : undefined;
}

function inputOf(record: JsonObject): unknown {
  const item = itemOf(record);
  const input = item.input ?? item.action ?? parseEmbedded(item.arguments);
  // Mail between agents may be ciphertext, which has no spaces.
  const isCiphertext =
    AGENT_MAIL.test(asText(item.name)) && /^[\w+/=-]+$/.test(asText(asObject(input).message));
  return isCiphertext ? { ...asObject(input), message: '[encrypted]' } : input;
}

export const TEXTS = {
  said(record: JsonObject): string {
    const { message, content, last_agent_message } = itemOf(record);
    return textIn(message ?? content ?? last_agent_message).trim();
  },
  typed: (record: JsonObject): string => textIn(typedBlocksOf(itemOf(record))).trim(),
  input: inputOf,
  command: (record: JsonObject): string => usualAction(inputOf(record)).commands.join('; '),
  output: (record: JsonObject): string => outcomeOf(itemOf(record).output).output,
};
