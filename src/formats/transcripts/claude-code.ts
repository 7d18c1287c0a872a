import { canonicalTime } from '../../model/time.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { AGENTS, textIn } from './calls.ts';
import { Conversation, type Moment } from './conversation.ts';
import type { Dialect } from './dialect.ts';

const BOOKKEEPING =
  /^(?:progress|summary|file-history-snapshot|last-prompt|mode|permission-mode|ai-title|custom-title|queue-operation|pr-link)$/;
const CONVERSATION = /^(?:user|assistant|system|attachment)$/;
/** A block of text that a machine wrote. */
const INJECTED =
  /^\s*(?:<(?:command-(?:name|message|args)|local-command-|task-notification|bash-(?:input|stdout|stderr)|teammate-message|user-(?:prompt-submit-hook|memory-input))|\[Request interrupted|Caveat: The messages below|Stop hook feedback:|This session is being continued from a previous)/;
/** What a machine puts before or after the words that were typed. */
const WRAPPED = /<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>[^]{0,200000}?<\/\1>/g;

export function isClaudeRecord(record: JsonObject): boolean {
  const type = asText(record.type);
  if ('kind' in record || 'payload' in record) return false;
  return CONVERSATION.test(type)
    ? 'uuid' in record || 'sessionId' in record
    : BOOKKEEPING.test(type) &&
        ['sessionId', 'leafUuid', 'messageId', 'mode', 'permissionMode'].some((key) => key in record);
}

function addInjected(conversation: Conversation, text: string): void {
  const [name, words = ''] = ['name', 'args'].map(
    (tag) => new RegExp(`<command-${tag}>([^<]*)<`).exec(text)?.[1],
  );
  if (text.startsWith('[Request interrupted')) conversation.interrupt();
  else if (name) conversation.interpose(`the command ${name} ${words}`.trim());
  // In the middle of a turn an injected line only steers it, as a hook's feedback always does.
  else if (conversation.hasAnswered && !/^(?:<local-command-|Stop hook|This session)/.test(text))
    conversation.interpose('a notification');
}

function addWords(conversation: Conversation, moment: Moment, record: JsonObject, content: unknown): void {
  if (record.isMeta || record.isCompactSummary) return;
  const isHuman =
    (asText(asObject(record.origin).kind) || 'human') === 'human' && record.promptSource !== 'system';
  const blocks = [content].flat().map((block) => textIn([block]).replace(WRAPPED, '').trim());
  const typed: string[] = [];
  for (const text of blocks.filter(Boolean)) {
    if (isHuman && !INJECTED.test(text)) typed.push(text);
    else addInjected(conversation, text);
  }
  if (typed.length > 0) conversation.prompt(moment, typed.join('\n'));
}

function addUser(conversation: Conversation, moment: Moment, record: JsonObject): void {
  const { content } = asObject(record.message);
  const results = asObjects(content).filter((block) => block.type === 'tool_result');
  if (results.length === 0) addWords(conversation, moment, record, content);
  for (const result of results) {
    const key = asText(result.tool_use_id);
    const output = textIn(result.content);
    const isFailure = result.is_error === true;
    const exitCode = isFailure ? /^Exit code (\d+)/.exec(output)?.[1] : undefined;
    const spawnedAgent = asText(asObject(record.toolUseResult).agentId);
    conversation.finish(
      { key, time: moment.time },
      { output, isFailure, exitCode: exitCode ? Number(exitCode) : undefined, spawnedAgent },
    );
    conversation.release(key);
  }
}

function addAssistant(conversation: Conversation, moment: Moment, record: JsonObject): void {
  const { id, model, content, stop_reason } = asObject(record.message);
  const isLocal = record.isApiErrorMessage || model === '<synthetic>';
  if (isLocal && (record.isApiErrorMessage || textIn(content).startsWith('API Error')))
    conversation.fail(moment, textIn(content));
  if (isLocal) return;
  const messageId = asText(id) || moment.key;
  conversation.model = asText(model);
  conversation.reply(moment, messageId);
  if (typeof content === 'string') conversation.say(moment, messageId, content);
  for (const block of asObjects(content)) {
    if (block.type === 'text')
      conversation.say(moment, messageId, asText(block.text), { isRemark: stop_reason === 'tool_use' });
    if (block.type === 'tool_use')
      conversation.call(
        { key: asText(block.id), time: moment.time },
        { name: asText(block.name), input: block.input, messageId: asText(id) },
      );
  }
}

export function claudeCode(): Dialect {
  const conversations = new Map<string, Conversation>();
  const seen = new Set<string>();
  return {
    conversations: () => conversations.values(),
    add(record) {
      const type = asText(record.type);
      if (!CONVERSATION.test(type)) return BOOKKEEPING.test(type);
      const time = canonicalTime(record.timestamp);
      const moment = { key: asText(record.uuid) || `${asText(record.sessionId)} ${time} ${seen.size}`, time };
      if (seen.has(moment.key)) return true;
      seen.add(moment.key);

      const agentId = asText(record.agentId) || (record.isSidechain === true ? 'sidechain' : '');
      const identity = {
        actor: AGENTS.claude,
        sessionId: asText(record.sessionId) || 'unknown',
        agentId,
        cwd: asText(record.cwd),
      };
      if (!conversations.has(agentId)) conversations.set(agentId, new Conversation(identity));
      const conversation = conversations.get(agentId)!;
      if (record.sessionId) conversation.identity = identity;

      const attachment = asObject(record.attachment);
      if (type === 'user') addUser(conversation, moment, record);
      else if (type === 'assistant') addAssistant(conversation, moment, record);
      else if (record.subtype === 'compact_boundary') conversation.compact();
      else if (attachment.type === 'queued_command' && attachment.commandMode === 'prompt')
        addWords(conversation, moment, attachment, attachment.prompt);
      return true;
    },
  };
}
