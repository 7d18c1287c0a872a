import { asObject, asText, isObject, type JsonObject } from '../../text/json.ts';
import { PLAIN_MEMBERS } from '../transcripts/content.ts';

const LEFT_OUT =
  'world_state|inter_agent_communication_metadata|security_risk_score|realtime_item|retained_context|session_state';
export const BOOKKEEPING = new RegExp(`^(?:${LEFT_OUT})$`);
const TOLD =
  /^(?:session_meta|turn_context|response_item|event_msg|compacted|token_usage_record|inter_agent_communication)$/;

/** The first rollouts have no envelopes: a header, and then bare items. */
export const isEarlyHeader = (record: JsonObject): boolean =>
  'instructions' in record && 'id' in record && 'timestamp' in record && !('type' in record);

export function isCodexRecord(record: JsonObject): boolean {
  if ('kind' in record) return false;
  const type = asText(record.type);
  if (isObject(record.payload)) return TOLD.test(type) || BOOKKEEPING.test(type);
  return isEarlyHeader(record) || record.record_type === 'state';
}

/** A record's item or event, which a paginated file wraps once more. */
export function itemOf(record: JsonObject): JsonObject {
  if (record.payload === undefined) return record;
  const outer = asObject(record.payload);
  return record.type === 'event_msg' && outer.type === 'item_completed' ? asObject(outer.item) : outer;
}

export function typeOf(record: JsonObject): string {
  const { type, role } = itemOf(record);
  const names = [record.payload === undefined ? record.record_type : record.type, type, role];
  return names.map(asText).filter(Boolean).join('/');
}

const PASSED_OVER = new RegExp(String.raw`^\{${PLAIN_MEMBERS}"type":"(${LEFT_OUT})"`);

const SEALED_THOUGHT = new RegExp(
  String.raw`^\{${PLAIN_MEMBERS}"payload":\{"type":"reasoning",${PLAIN_MEMBERS}"summary":\[\],(?:"content":null,)?"encrypted_content"`,
);

export const passesOver = (start: string): string | undefined =>
  PASSED_OVER.exec(start)?.[1] ?? (SEALED_THOUGHT.test(start) ? 'response_item/reasoning' : undefined);
