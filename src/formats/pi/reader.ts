import { canonicalTime, millisBetween, millisOf } from '../../model/time.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { callIdFor, type End } from '../transcripts/calls.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Fate, TranscriptReader } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import type { Transcript } from '../transcripts/transcript.ts';
import { commandsIn } from '../usual-action.ts';
import { blocksOf, messageOf, type TEXTS } from './texts.ts';
import { Tree } from './tree.ts';

type Quoting = Quoter<typeof TEXTS>;

const SETTINGS = /^(?:model_change|thinking_level_change|label|custom|context_edit)$/;
/** A file is named after its time and its session. */
const sessionOfFile = (path: string): string => /([^_/\\]*?)(?:\.jsonl[.\w]*)?$/.exec(path)![1]!;

function endOf(error: string): End {
  if (/(?:^|\n)(?:(?:Command|Operation) aborted|Skipped due to queued user message\.)$/.test(error))
    return 'interrupted';
  return /^(?:Tool execution was blocked|Blocked by user)/.test(error) ? 'refused' : 'failed';
}

export class PiReader implements TranscriptReader<typeof TEXTS> {
  readonly #transcript: Transcript;
  readonly #conversation: Conversation;
  readonly #tree: Tree;
  /** How many messages of each role have had each time. */
  readonly #times = new Map<string, number>();
  #forkedAt: string | undefined;
  /** The last entry, if it is a result. */
  #result: JsonObject | undefined;
  #hasSetup = false;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#conversation = transcript.conversation();
    this.#conversation.identity = { sessionId: sessionOfFile(transcript.path) };
    this.#tree = new Tree(this.#conversation);
  }

  add(record: JsonObject, quote: Quoting): Fate {
    if (record.type === 'session') return this.#addHeader(record);
    if (this.#tree.has(record)) return 'merged';
    const message = messageOf(record);
    const role = asText(message.role ?? record.type);
    const moment = this.#momentOf(role, canonicalTime(record.timestamp));
    if (this.#forkedAt && !moment.isInherited) this.#part('a fork of the session', moment);
    if (this.#tree.branches(record)) this.#part('a return to an earlier point', moment);
    const fate = this.#addEntry(role, record, moment, quote);
    this.#spend(asObject(message.usage), moment);
    this.#tree.add(record);
    this.#result = role === 'toolResult' ? record : undefined;
    return fate;
  }

  #addHeader({ id, cwd, timestamp, parentSession, branchedFrom }: JsonObject): Fate {
    if (this.#transcript.name) return 'merged';
    this.#transcript.name = asText(id);
    this.#conversation.identity = { sessionId: asText(id), folder: asText(cwd) || undefined };
    const parent = asText(parentSession ?? branchedFrom);
    if (parent) this.#transcript.ancestors.add(sessionOfFile(parent));
    if (parent) this.#forkedAt = canonicalTime(timestamp);
    return 'read';
  }

  /** pi gives an old file's entries their ids when it loads it, so only their times last. */
  #momentOf(role: string, time: string | undefined): Moment {
    const name = `pi ${role} ${millisOf(time)}`;
    const count = this.#times.get(name) ?? 0;
    this.#times.set(name, count + 1);
    const likeness = `${name} ${count}`;
    const isInherited = (millisBetween(time, this.#forkedAt) ?? 0) > 0;
    return { key: `${this.#conversation.identity.sessionId} ${likeness}`, time, likeness, isInherited };
  }

  /** What follows is no part of the turn before it. */
  #part(trigger: string, { time, isInherited }: Moment): void {
    if (!isInherited) this.#forkedAt = undefined;
    if (this.#conversation.turnCount > 0) this.#conversation.interpose(trigger, time);
  }

  #spend({ input, output, cacheRead, cacheWrite, cost }: JsonObject, { key }: Moment): void {
    this.#conversation.spend(key, {
      model: this.#conversation.model,
      input: asNumber(input) ?? 0,
      output: asNumber(output) ?? 0,
      cacheRead: asNumber(cacheRead),
      cacheWrite: asNumber(cacheWrite),
      cost: asNumber(asObject(cost).total),
    });
  }

  #addEntry(role: string, record: JsonObject, moment: Moment, quote: Quoting): Fate {
    const conversation = this.#conversation;
    switch (role) {
      case 'user':
        // pi hands over what was typed meanwhile once the running calls have ended.
        if (this.#result && this.#result.id === record.parentId) conversation.steer(moment, quote('typed'));
        else conversation.prompt(moment, quote('typed'));
        break;
      case 'assistant':
        return this.#addReply(record, moment, quote);
      case 'toolResult':
        this.#addResult(messageOf(record), moment, quote);
        break;
      case 'bashExecution':
        conversation.note('command', quote('command'));
        conversation.note('output', quote('printed'));
        break;
      case 'system':
        // Later ones hold only what has changed.
        if (this.#hasSetup) return 'left_out';
        this.#hasSetup = true;
        conversation.setUp({ system: quote('system'), tools: quote('tools') });
        break;
      case 'compaction':
      case 'branch_summary':
        if (role === 'compaction') conversation.compact();
        conversation.note('summary', quote('summary'));
        break;
      case 'session_info':
        return this.#transcript.sessions.entitle(quote('title')) ? 'read' : 'merged';
      case 'usage':
        break;
      default:
        if (!/^(?:custom(?:_message)?|hookMessage)$/.test(role) || blocksOf(record).length === 0)
          return SETTINGS.test(role) ? 'left_out' : 'unknown';
        if (conversation.hasAnswered) conversation.interpose('an extension', moment.time);
        conversation.note('notification', quote('typed'));
    }
    return 'read';
  }

  #addReply(record: JsonObject, moment: Moment, quote: Quoting): Fate {
    const conversation = this.#conversation;
    const { model, stopReason } = messageOf(record);
    conversation.model = asText(model);
    conversation.reply(moment, moment.key);
    let fate: Fate = 'read';
    for (const [part, { type, id, name, arguments: input }] of blocksOf(record).entries()) {
      if (type === 'text')
        conversation.say(moment, moment.key, quote('block', part), { isRemark: stopReason === 'toolUse' });
      else if (type === 'thinking') conversation.note('thinking', quote('block', part));
      else if (type === 'toolCall')
        conversation.call(moment, {
          id: callIdFor(`${moment.key} ${part}`),
          likeness: `${moment.likeness} ${part}`,
          key: asText(id),
          message: moment.key,
          name: asText(name),
          input: quote('input', part),
          commands: commandsIn(input),
        });
      else fate = 'unknown';
    }
    if (stopReason === 'aborted') conversation.interrupt();
    if (stopReason === 'error') {
      conversation.fail(moment, quote('error'));
      conversation.calls.abandon();
    }
    return fate;
  }

  #addResult({ toolCallId, isError }: JsonObject, { time }: Moment, quote: Quoting): void {
    const output = quote('output');
    const error = isError === true ? output.value.slice(-200) : undefined;
    this.#conversation.calls.answer(asText(toolCallId), {
      time,
      output,
      end: error === undefined ? 'succeeded' : endOf(error),
      exitCode: asNumber(/Command exited with code (-?\d+)$/.exec(error ?? '')?.[1]),
    });
  }
}
