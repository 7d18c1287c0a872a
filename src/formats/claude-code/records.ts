import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { PLAIN_MEMBERS } from '../transcripts/content.ts';

export const CONVERSATION = /^(?:user|assistant|system|attachment)$/;
const LEFT_OUT =
  'progress|file-history-(?:snapshot|delta)|mode|permission-mode|bridge-session|agent-(?:name|color|setting)|tag|attribution-snapshot|worktree-state|content-replacement';
export const BOOKKEEPING = new RegExp(`^(?:${LEFT_OUT})$`);
const ABOUT_THE_SESSION = /^(?:summary|last-prompt|ai-title|custom-title|queue-operation|pr-link)$/;

export function isClaudeRecord(record: JsonObject): boolean {
  const type = asText(record.type);
  if ('kind' in record || 'payload' in record) return false;
  return CONVERSATION.test(type)
    ? 'uuid' in record || 'sessionId' in record
    : (BOOKKEEPING.test(type) || ABOUT_THE_SESSION.test(type)) &&
        ['sessionId', 'leafUuid', 'messageId', 'mode', 'permissionMode'].some((key) => key in record);
}

export function typeOf({ type, subtype, attachment }: JsonObject): string {
  const detail = asText(subtype ?? asObject(attachment).type);
  return detail ? `${asText(type)}/${detail}` : asText(type);
}

const PASSED_OVER = new RegExp(String.raw`^\{${PLAIN_MEMBERS}"type":"(${LEFT_OUT})"`);

const SILENT_HOOK = new RegExp(
  String.raw`^\{${PLAIN_MEMBERS}"attachment":\{"type":"hook_success",${PLAIN_MEMBERS}"content":""`,
);

export const passesOver = (start: string): string | undefined =>
  PASSED_OVER.exec(start)?.[1] ?? (SILENT_HOOK.test(start) ? 'attachment/hook_success' : undefined);
