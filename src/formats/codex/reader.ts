import { canonicalTime } from '../../model/time.ts';
import { asNumber, asObject, asText, isObject, type JsonObject } from '../../text/json.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import type { TranscriptReader } from '../transcripts/format.ts';
import { Quote, type Quoter } from '../transcripts/quote.ts';
import { usualAction } from '../usual-action.ts';
import { outcomeOf } from './output.ts';
import { Conversation, type Moment } from '../transcripts/conversation.ts';
import { itemOf, type TEXTS } from './texts.ts';

export const CODEX = 'codex';

type Quoting = Quoter<typeof TEXTS>;

const KNOWN =
  /^(?:session_meta|turn_context|response_item|event_msg|compacted|world_state|token_usage_record|inter_agent_communication_metadata)$/;
const KNOWN_ITEM = /^(?:message|reasoning|agent_message|compaction|ghost_snapshot)$|_call(?:_output)?$/;

export const isCodexRecord = (record: JsonObject): boolean =>
  KNOWN.test(asText(record.type)) && isObject(record.payload) && !('kind' in record);

export class CodexReader implements TranscriptReader<typeof TEXTS> {
  readonly #conversation = new Conversation({ format: CODEX, sessionId: 'unknown' });
  #threadId = '';
  /** A subagent's file starts with its parent's history, which is not its own. */
  #firstOwnOrdinal = 0;
  #lastPrompt: { channel: string; text: string; time: string | undefined } | undefined;
  #replies = 0;
  /** The `exec` call whose script is running. */
  #script = '';
  readonly #commands = new Map<string, Quote>();
  /** The command of each process that outlived its call. */
  readonly #processes = new Map<string, Quote>();

  conversations(): Conversation[] {
    return [this.#conversation];
  }

  add(record: JsonObject, quote: Quoting): boolean {
    const payload = itemOf(record);
    const time = canonicalTime(record.timestamp);
    if (record.type === 'session_meta') this.#addMeta(payload);
    else if ((asNumber(record.ordinal) ?? Infinity) < this.#firstOwnOrdinal) return true;
    else if (record.type === 'turn_context') this.#conversation.model = asText(payload.model);
    else if (record.type === 'compacted') this.#conversation.compact();
    else if (record.type === 'event_msg') this.#addEvent(payload, time, quote);
    else if (record.type === 'response_item') return this.#addItem(payload, time, quote);
    return KNOWN.test(asText(record.type));
  }

  #moment(key: unknown, time: string | undefined): Moment {
    return { key: `${this.#threadId} ${asText(key)}`, time };
  }

  #addMeta({ id, session_id, cwd, source, subagent_history_start_ordinal }: JsonObject): void {
    if (this.#threadId) return;
    this.#threadId = asText(id);
    this.#firstOwnOrdinal = asNumber(subagent_history_start_ordinal) ?? 0;
    const parent = asObject(asObject(asObject(source).subagent).thread_spawn).parent_thread_id;
    const sessionId = asText(session_id ?? parent ?? id) || 'unknown';
    this.#conversation.identity = {
      format: CODEX,
      sessionId,
      cwd: asText(cwd),
      agentId: isObject(source) && !('custom' in source) ? this.#threadId : undefined,
    };
  }

  /** A prompt is stored twice, once in each channel. The event has exactly what was typed. */
  #addPrompt(channel: 'item' | 'event', quoted: Quote, time: string | undefined): void {
    const text = quoted.value;
    const last = this.#lastPrompt;
    if (text === '' || (last?.text === text && last.time === time)) return;
    const isSecondCopy =
      last !== undefined &&
      last.channel !== channel &&
      last.channel !== 'both' &&
      this.#conversation.isUnanswered;
    this.#lastPrompt = { channel: isSecondCopy ? 'both' : channel, text, time };
    if (!isSecondCopy) this.#conversation.prompt(this.#moment(`${time} ${text}`, time), quoted);
    else if (channel === 'event') this.#conversation.reword(quoted);
  }

  #say({ phase }: JsonObject, time: string | undefined, quote: Quoting): void {
    const text = quote('said');
    this.#conversation.say(this.#moment(time, time), `${time} ${text.value.length}`, text, {
      isRemark: phase === 'commentary',
    });
  }

  #addEvent(event: JsonObject, time: string | undefined, quote: Quoting): void {
    const conversation = this.#conversation;
    const call = this.#moment(event.call_id ?? event.id, time);
    switch (event.type) {
      case 'task_started':
        if (!conversation.isUnanswered) conversation.interpose('a task that nobody typed');
        return;
      case 'turn_aborted':
        return conversation.interrupt();
      case 'user_message':
      case 'UserMessage':
        return this.#addPrompt('event', quote('said'), time);
      case 'agent_message':
      case 'AgentMessage':
        return this.#say(event, time, quote);
      case 'task_complete':
        return conversation.hasAnswered ? undefined : this.#say(event, time, quote);
      case 'error':
        return conversation.fail(this.#moment(time, time), quote('said'));
      case 'exec_command_end':
      case 'patch_apply_end':
      case 'CommandExecution':
      case 'FileChange':
        if (asText(event.id).startsWith('exec-') && event.exit_code)
          conversation.noteFailedCommand(this.#script);
        return conversation.finish(call, {
          exitCode: asNumber(event.exit_code),
          isFailure: event.success === false || event.status === 'failed' || event.status === 'declined',
        });
      case 'SubAgentActivity':
        if (event.kind === 'started')
          conversation.finish(call, { spawnedAgent: asText(event.agent_thread_id) });
    }
  }

  #addMessage(item: JsonObject, time: string | undefined, quote: Quoting): void {
    if (item.role === 'assistant') {
      this.#conversation.reply(this.#moment(time, time), asText(item.id) || String(this.#replies++));
      this.#say(item, time, quote);
    }
    if (item.role === 'user') this.#addPrompt('item', quote('typed'), time);
  }

  #addItem(item: JsonObject, time: string | undefined, quote: Quoting): boolean {
    const type = asText(item.type);
    const call = this.#moment(item.call_id ?? item.id ?? `${type} ${time}`, time);
    if (type === 'message') this.#addMessage(item, time, quote);
    else if (type.endsWith('_output')) {
      const outcome = outcomeOf(item.output);
      const spawnedAgent = outcome.output.startsWith('{"agent_id"')
        ? asText(asObject(parseEmbedded(outcome.output)).agent_id)
        : undefined;
      this.#conversation.finish(call, {
        ...outcome,
        output: quote('output'),
        spawnedAgent,
        goesOn: Boolean(outcome.process),
      });
      // The end of a command that is still running comes later, as an event.
      const command = this.#commands.get(call.key);
      if (outcome.process && command) this.#processes.set(outcome.process, command);
      if (!outcome.process) this.#conversation.release(call.key);
      this.#commands.delete(call.key);
    } else if (type.endsWith('_call')) {
      const [name, input] = [asText(item.name) || type.replace(/_call$/, ''), quote('input')];
      const continues = this.#processes.get(asText(asObject(input.value).session_id));
      this.#conversation.call(call, { name, input, action: usualAction(input.value), continues });
      this.#commands.set(call.key, continues ?? quote('command'));
      if (name === 'exec') this.#script = call.key;
      if (!item.call_id) this.#conversation.finish(call, { isFailure: item.status === 'failed' });
    }
    return KNOWN_ITEM.test(type) || type.endsWith('_output');
  }
}
