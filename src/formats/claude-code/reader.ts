import { canonicalTime } from '../../model/time.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { Conversation, type Moment } from '../transcripts/conversation.ts';
import type { TranscriptReader } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import { usualAction } from '../usual-action.ts';
import { blocksOf, wordsOf, type TEXTS } from './texts.ts';

export const CLAUDE_CODE = 'claude-code';

const BOOKKEEPING =
  /^(?:progress|summary|file-history-snapshot|last-prompt|mode|permission-mode|ai-title|custom-title|queue-operation|pr-link)$/;
const CONVERSATION = /^(?:user|assistant|system|attachment)$/;

export function isClaudeRecord(record: JsonObject): boolean {
  const type = asText(record.type);
  if ('kind' in record || 'payload' in record) return false;
  return CONVERSATION.test(type)
    ? 'uuid' in record || 'sessionId' in record
    : BOOKKEEPING.test(type) &&
        ['sessionId', 'leafUuid', 'messageId', 'mode', 'permissionMode'].some((key) => key in record);
}

/** A record, with where it stands and the conversation that it adds to. */
interface Line {
  record: JsonObject;
  quote: Quoter<typeof TEXTS>;
  moment: Moment;
  conversation: Conversation;
}

function addWords({ record, quote, moment, conversation }: Line): void {
  const words = wordsOf(record);
  for (const [part, { text, isTyped }] of words.entries()) {
    if (isTyped) continue;
    const command = quote('command', part);
    if (text.startsWith('[Request interrupted')) conversation.interrupt();
    else if (command.value) conversation.interpose(command);
    // In the middle of a turn an injected line only steers it, as a hook's feedback always does.
    else if (conversation.hasAnswered && !/^(?:<local-command-|Stop hook|This session)/.test(text))
      conversation.interpose('a notification');
  }
  if (words.some(({ isTyped }) => isTyped)) conversation.prompt(moment, quote('typed'));
}

function addUser(line: Line): void {
  const { record, quote, moment, conversation } = line;
  const blocks = blocksOf(record).map(asObject);
  if (!blocks.some(({ type }) => type === 'tool_result')) return addWords(line);
  for (const [part, { type, tool_use_id, is_error }] of blocks.entries()) {
    if (type !== 'tool_result') continue;
    const [key, output, isFailure] = [asText(tool_use_id), quote('output', part), is_error === true];
    const exitCode = isFailure ? asNumber(/^Exit code (\d+)/.exec(output.value)?.[1]) : undefined;
    const spawnedAgent = asText(asObject(record.toolUseResult).agentId);
    conversation.finish({ key, time: moment.time }, { output, isFailure, exitCode, spawnedAgent });
    conversation.release(key);
  }
}

function addAssistant({ record, quote, moment, conversation }: Line): void {
  const { id, model, stop_reason } = asObject(record.message);
  if (record.isApiErrorMessage || model === '<synthetic>') {
    const text = quote('whole');
    if (record.isApiErrorMessage || text.value.startsWith('API Error')) conversation.fail(moment, text);
    return;
  }
  const messageId = asText(id) || moment.key;
  conversation.model = asText(model);
  conversation.reply(moment, messageId);
  for (const [part, given] of blocksOf(record).entries()) {
    const block = asObject(given);
    if (typeof given === 'string' || block.type === 'text')
      conversation.say(moment, messageId, quote('said', part), {
        isRemark: block.type === 'text' && stop_reason === 'tool_use',
      });
    if (block.type === 'tool_use') {
      const request = {
        name: asText(block.name),
        input: quote('input', part),
        action: usualAction(block.input),
      };
      conversation.call({ key: asText(block.id), time: moment.time }, { ...request, messageId: asText(id) });
    }
  }
}

export function claudeReader(): TranscriptReader<typeof TEXTS> {
  const conversations = new Map<string, Conversation>();
  const seen = new Set<string>();
  return {
    conversations: () => conversations.values(),
    add(record, quote) {
      const type = asText(record.type);
      if (!CONVERSATION.test(type)) return BOOKKEEPING.test(type);
      const time = canonicalTime(record.timestamp);
      const moment = { key: asText(record.uuid) || `${asText(record.sessionId)} ${time} ${seen.size}`, time };
      if (seen.has(moment.key)) return true;
      seen.add(moment.key);

      const agentId = asText(record.agentId) || (record.isSidechain === true ? 'sidechain' : '');
      const identity = {
        format: CLAUDE_CODE,
        sessionId: asText(record.sessionId) || 'unknown',
        agentId,
        cwd: asText(record.cwd),
      };
      if (!conversations.has(agentId)) conversations.set(agentId, new Conversation(identity));
      const conversation = conversations.get(agentId)!;
      if (record.sessionId) conversation.identity = identity;

      const attachment = asObject(record.attachment);
      const line = { record, quote, moment, conversation };
      if (type === 'user') addUser(line);
      else if (type === 'assistant') addAssistant(line);
      else if (record.subtype === 'compact_boundary') conversation.compact();
      else if (attachment.type === 'queued_command' && attachment.commandMode === 'prompt') addWords(line);
      return true;
    },
  };
}
