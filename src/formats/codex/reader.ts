import { canonicalTime } from '../../model/time.ts';
import { asNumber, asText, type JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Fate, TranscriptReader } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import type { Transcript } from '../transcripts/transcript.ts';
import { Prompts } from './prompts.ts';
import { BOOKKEEPING, isEarlyHeader, itemOf } from './records.ts';
import type { TEXTS } from './texts.ts';
import { Thread } from './thread.ts';
import { TokenCounts } from './tokens.ts';
import { ToolCalls } from './tool-calls.ts';

type Quoting = Quoter<typeof TEXTS>;

const ENDS_A_CALL =
  /^(?:(?:exec_command|patch_apply|mcp_tool_call)_end|dynamic_tool_call_response|CommandExecution|FileChange|(?:Mcp|Dynamic|CollabAgent)ToolCall)$/;
/** Events whose content an item has too. */
const REPEATS =
  /^(?:\w+_(?:begin|end)|context_compacted|ContextCompaction|WebSearch|ImageView|ImageGeneration|view_image_tool_call|dynamic_tool_call_request|item_started|(?:entered|exited)_review_mode|(?:Entered|Exited)ReviewMode|HookPrompt)$/;
const SETTINGS =
  /^(?:thread_settings_applied|thread_goal_updated|session_configured|undo_completed|guardian_assessment|Extension|ghost_snapshot|configuration_update)$/;

export class CodexReader implements TranscriptReader<typeof TEXTS> {
  readonly #transcript: Transcript;
  readonly #thread: Thread;
  readonly #conversation: Conversation;
  readonly #prompts: Prompts;
  readonly #calls: ToolCalls;
  readonly #tokens = new TokenCounts();
  /** The thread of each subagent, by the path that its mail comes from. */
  readonly #subagents = new Map<string, string>();
  /** Since the last token count. Each thought is stored as an event and in an item. */
  readonly #thoughts = new Set<string>();
  #replies = 0;
  #requests = 0;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#thread = new Thread(transcript);
    this.#conversation = this.#thread.conversation;
    this.#prompts = new Prompts(this.#thread);
    this.#calls = new ToolCalls(this.#thread);
  }

  add(record: JsonObject, quote: Quoting): Fate {
    const item = itemOf(record);
    const isOwn = this.#thread.advance(record, canonicalTime(record.timestamp));
    if (record.type === 'session_meta' || isEarlyHeader(record)) return this.#addMeta(item, quote);
    if (item.type === 'token_count') return this.#addTokens(item, isOwn);
    if (!isOwn || record.type === 'token_usage_record') return 'merged';
    if (record.record_type || BOOKKEEPING.test(asText(record.type))) return 'left_out';
    if (record.type === 'response_item' || item === record) return this.#addItem(record, item, quote);
    if (record.type === 'event_msg') return this.#addEvent(record, item, quote);
    if (record.type === 'inter_agent_communication') return this.#addMail(item, quote);
    if (record.type === 'turn_context') {
      this.#conversation.model = asText(item.model);
      if (item.cwd) this.#conversation.identity.folder = asText(item.cwd);
    } else if (record.type === 'compacted') {
      this.#conversation.compact();
      this.#conversation.note('summary', quote('said'));
    } else return 'unknown';
    return 'read';
  }

  #addMeta(meta: JsonObject, quote: Quoting): Fate {
    const fate = this.#thread.addMeta(meta);
    if (fate === 'read' && (meta.base_instructions || meta.dynamic_tools))
      this.#conversation.setUp({ system: quote('system'), tools: quote('tools') });
    return fate;
  }

  #addTokens(event: JsonObject, isOwn: boolean): Fate {
    const usage = this.#tokens.next(event, this.#conversation.model);
    if (!usage || !isOwn) return 'merged';
    this.#conversation.spend(String(this.#requests++), usage);
    this.#thoughts.clear();
    return 'read';
  }

  #say({ phase }: JsonObject, quote: Quoting): Fate {
    const text = quote('said');
    const message = `${this.#thread.time} ${text.value.length}`;
    this.#prompts.close();
    const isNew = this.#conversation.say(this.#thread.moment(), message, text, {
      isRemark: phase === 'commentary',
    });
    return isNew ? 'read' : 'merged';
  }

  #think(quote: Quoting): Fate {
    this.#prompts.close();
    let fate: Fate = 'left_out';
    for (let part = 0, text = quote('thinking'); text.value !== ''; text = quote('thinking', ++part)) {
      if (!this.#thoughts.has(text.value) && this.#conversation.note('thinking', text)) fate = 'read';
      else if (fate !== 'read') fate = 'merged';
      this.#thoughts.add(text.value);
    }
    return fate;
  }

  /** Mail to a subagent that is idle is its task. */
  #addMail({ author, content }: JsonObject, quote: Quoting): Fate {
    if (content === undefined) return 'left_out';
    const conversation = this.#conversation;
    const from = this.#subagents.get(asText(author));
    if (conversation.identity.agentId && !from && !conversation.isWorking)
      conversation.propose('notification', quote('mail'), this.#thread.time);
    else {
      const isReport = quote('said').value.startsWith('Message Type: FINAL_ANSWER');
      conversation.note(
        isReport ? 'report' : 'notification',
        quote('mail'),
        from ?? (asText(author) || undefined),
      );
    }
    return 'read';
  }

  #endTask(event: JsonObject, quote: Quoting): void {
    const conversation = this.#conversation;
    if (!conversation.hasAnswered) this.#say(event, quote);
    if (event.error) conversation.fail(this.#thread.moment(), quote('error'));
    this.#prompts.close();
    this.#thread.isInTask = false;
  }

  #addActivity({ kind, call_id, event_id, id, agent_path, agent_thread_id }: JsonObject): Fate {
    const [thread, spawned] = [this.#thread, asText(agent_thread_id)];
    if (kind !== 'started') return 'left_out';
    this.#subagents.set(asText(agent_path), spawned);
    this.#conversation.calls.finish(thread.keyOf(call_id ?? event_id ?? id), { time: thread.time, spawned });
    return 'read';
  }

  #addEvent(record: JsonObject, event: JsonObject, quote: Quoting): Fate {
    const [conversation, thread, type] = [this.#conversation, this.#thread, asText(event.type)];
    switch (type) {
      case 'user_message':
      case 'UserMessage':
        return this.#prompts.addEvent(record, quote);
      case 'agent_message':
      case 'AgentMessage':
        return this.#say(event, quote);
      case 'agent_reasoning':
      case 'agent_reasoning_raw_content':
      case 'Reasoning':
        return this.#think(quote);
      case 'sub_agent_activity':
      case 'SubAgentActivity':
        return this.#addActivity(event);
      case 'task_started':
      case 'turn_started':
        thread.startTask(event.turn_id);
        if (!conversation.isUnanswered) conversation.interpose('a task that nobody typed', thread.time);
        break;
      case 'task_complete':
      case 'turn_complete':
        this.#endTask(event, quote);
        break;
      case 'turn_aborted':
        this.#prompts.close();
        conversation.interrupt();
        thread.isInTask = false;
        break;
      case 'thread_rolled_back':
        conversation.takeBack(asNumber(event.num_turns) ?? 0);
        break;
      case 'thread_name_updated':
        this.#transcript.sessions.entitle(quote('title'));
        break;
      case 'Plan':
        conversation.note('remark', quote('said'));
        break;
      case 'error':
        conversation.fail(thread.moment(), quote('error'));
        break;
      default:
        if (ENDS_A_CALL.test(type)) return this.#calls.addEnd(event);
        return REPEATS.test(type) ? 'merged' : SETTINGS.test(type) ? 'left_out' : 'unknown';
    }
    return 'read';
  }

  #addItem(record: JsonObject, item: JsonObject, quote: Quoting): Fate {
    const type = asText(item.type);
    if (type.endsWith('_output')) return this.#calls.addOutput(item, quote);
    if (type === 'reasoning') return this.#think(quote);
    if (type === 'agent_message') return this.#addMail(item, quote);
    if (type.endsWith('_call')) {
      this.#prompts.close();
      return this.#calls.addCall(item, quote);
    }
    if (type !== 'message') return /compaction/.test(type) || SETTINGS.test(type) ? 'left_out' : 'unknown';
    if (item.role === 'user') return this.#prompts.addItem(record, quote);
    if (item.role !== 'assistant') return 'left_out';
    this.#conversation.reply(this.#thread.moment(), asText(item.id) || String(this.#replies++));
    return this.#say(item, quote);
  }
}
