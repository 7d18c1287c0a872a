import { basename, dirname } from 'node:path';
import type { Aside } from '../../model/step.ts';
import { canonicalTime } from '../../model/time.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Identity } from '../transcripts/draft.ts';
import type { Fate, TranscriptReader } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import type { Transcript } from '../transcripts/transcript.ts';
import { BOOKKEEPING, contextIn, dataOf } from './events.ts';
import type { TEXTS } from './texts.ts';
import { TokenCounts } from './tokens.ts';
import { ToolCalls, type Line } from './tool-calls.ts';

const ASIDES = new Map<unknown, Aside['kind']>([
  ['skill.invoked', 'context'],
  ['session.warning', 'notification'],
  ['session.handoff', 'summary'],
  ['session.schedule_created', 'notification'],
  ['session.task_complete', 'remark'],
]);

const isInjected = ({ source, isAutopilotContinuation }: JsonObject): boolean =>
  Boolean(isAutopilotContinuation || (source && source !== 'user'));

export class CopilotReader implements TranscriptReader<typeof TEXTS> {
  readonly #transcript: Transcript;
  readonly #calls = new ToolCalls();
  readonly #tokens = new TokenCounts();
  readonly #seen = new Set<string>();
  /** Each conversation's latest, since a thought may have an event of its own as well. */
  readonly #thoughts = new Map<Conversation, string>();
  #identity: Identity;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#identity = { sessionId: basename(dirname(transcript.path)) };
  }

  add(record: JsonObject, quote: Quoter<typeof TEXTS>): Fate {
    const time = canonicalTime(record.timestamp);
    const id = asText(record.id) || `${time} ${this.#seen.size}`;
    if (this.#seen.has(id)) return 'merged';
    this.#seen.add(id);
    const data = dataOf(record);
    this.#noteContext(record);
    const agentId = asText(record.agentId ?? data.parentToolCallId);
    const conversation = this.#transcript.conversation(agentId);
    conversation.identity = { ...this.#identity, agentId };
    // A UUID is enough by itself, so an event that is copied to another session counts once.
    const key = id.length === 36 ? id : `${this.#identity.sessionId} ${id}`;
    return this.#addEvent({ record, quote, conversation, moment: { key, time } }, data);
  }

  #noteContext(record: JsonObject): void {
    const { cwd, branch } = contextIn(record);
    if (record.type === 'session.start' && !this.#transcript.name)
      this.#transcript.name = this.#identity.sessionId = asText(dataOf(record).sessionId);
    if (!cwd) return;
    this.#identity = { ...this.#identity, folder: asText(cwd), branch: asText(branch) || undefined };
    this.#transcript.sessions.noteBranch(this.#identity);
  }

  #addEvent(line: Line, data: JsonObject): Fate {
    const { record, quote, moment, conversation } = line;
    switch (record.type) {
      case 'session.start':
      case 'session.resume':
      case 'session.model_change':
      case 'session.context_changed':
        conversation.model = asText(data.selectedModel ?? data.newModel) || conversation.model;
        break;
      case 'session.title_changed':
        return this.#transcript.sessions.entitle(quote('said')) ? 'read' : 'merged';
      case 'system.message':
        if (data.role !== 'system') return conversation.note('context', quote('said')) ? 'read' : 'left_out';
        conversation.setUp({ system: quote('said') });
        break;
      case 'user.message':
        if (isInjected(data) && !conversation.identity.agentId) this.#notify(line);
        else if (data.delivery === 'steering') conversation.steer(moment, quote('said'));
        else conversation.prompt(moment, quote('said'));
        break;
      case 'system.notification':
        this.#notify(line);
        break;
      case 'assistant.message':
        this.#addReply(line, data);
        break;
      case 'assistant.reasoning':
        return this.#think(line, 'said') ? 'read' : 'merged';
      case 'tool.execution_start':
        return this.#calls.addRequests(line) ? 'read' : 'merged';
      case 'tool.execution_complete':
        return this.#calls.addResult(line);
      case 'tool.user_requested':
        this.#calls.addPersonal(line);
        break;
      case 'subagent.started':
        this.#calls.addSubagent(record);
        break;
      case 'session.usage_record': {
        const usage = asObject(data.usage);
        conversation.spend(moment.key, this.#tokens.ofRequest(asText(usage.model), usage));
        break;
      }
      case 'session.shutdown': {
        const rest = this.#tokens.ofShutdown(data);
        for (const usage of rest) conversation.spend(`${moment.key} ${usage.model}`, usage);
        conversation.calls.abandon();
        return rest.length > 0 ? 'read' : 'merged';
      }
      case 'session.context_cleared':
      case 'session.compaction_complete':
        if (data.success !== false) conversation.compact();
        conversation.note(data.success === false ? 'notification' : 'summary', quote('said'));
        break;
      case 'session.error':
        if (conversation.turnCount === 0 || conversation.hasAnswered)
          conversation.note('notification', quote('said'));
        else conversation.fail(moment, quote('said'));
        break;
      case 'subagent.failed':
        this.#transcript
          .conversation(asText(record.agentId ?? data.toolCallId))
          .note('notification', quote('said'));
        break;
      case 'abort':
        conversation.interrupt();
        break;
      default: {
        const kind = ASIDES.get(record.type);
        if (kind) return conversation.note(kind, quote('said')) ? 'read' : 'left_out';
        return BOOKKEEPING.test(asText(record.type)) ? 'left_out' : 'unknown';
      }
    }
    return 'read';
  }

  #notify({ quote, moment, conversation }: Line): void {
    if (!conversation.isWorking) conversation.interpose('a notification', moment.time);
    conversation.note('notification', quote('said'));
  }

  #think({ quote, conversation }: Line, where: 'said' | 'thinking'): boolean {
    const thought = quote(where);
    if (thought.value === '' || thought.value === this.#thoughts.get(conversation)) return false;
    this.#thoughts.set(conversation, thought.value);
    return conversation.note('thinking', thought);
  }

  #addReply(line: Line, data: JsonObject): void {
    const { quote, moment, conversation } = line;
    conversation.model = asText(data.model) || conversation.model;
    conversation.reply(moment, moment.key);
    conversation.spend(moment.key, this.#tokens.ofReply(data));
    this.#think(line, 'thinking');
    conversation.say(moment, moment.key, quote('said'), { isRemark: data.phase === 'commentary' });
    this.#calls.addRequests(line);
  }
}
