// The CLI's own loader replays a file to get the model's context. This keeps what happened, so nothing is removed.

import { basename, dirname } from 'node:path';
import { canonicalTime } from '../../model/time.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Fate, TranscriptReader } from '../transcripts/format.ts';
import type { Quote, Quoter } from '../transcripts/quote.ts';
import type { Transcript } from '../transcripts/transcript.ts';
import { workplaceIn } from './project.ts';
import { Replies } from './replies.ts';
import { isAcknowledgement, type TEXTS } from './texts.ts';

type Quoting = Quoter<typeof TEXTS>;

interface Prompt {
  moment: Moment;
  typed: Quote;
  attached: Quote;
}

/** After a compaction the turns that it kept are written again under new ids, with no model or tokens. */
const isCopiedReply = ({ type, content, model, tokens }: JsonObject): boolean =>
  type === 'gemini' && Array.isArray(content) && !model && !tokens;

const repeatsResults = ({ content }: JsonObject): boolean =>
  asObjects(content).some((part) => part.functionResponse);

export class GeminiReader implements TranscriptReader<typeof TEXTS> {
  readonly #transcript: Transcript;
  readonly #conversation: Conversation;
  readonly #replies: Replies;
  /** For each message, how many turns stood before its own. */
  readonly #turnsBefore = new Map<string, number>();
  /** The chat was started afresh, so only the reply to a message tells a prompt from a summary or a copy. */
  #isRestarted = false;
  #doubtful: Prompt | undefined;
  #summary = '';

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#conversation = transcript.conversation();
    this.#replies = new Replies(this.#conversation);
  }

  add(record: JsonObject, quote: Quoting): Fate {
    if ('projectHash' in record) return this.#addHeader(record, quote);
    if ('$set' in record) return this.#addSettings(asObject(record.$set), quote);
    if ('$patch' in record) return 'left_out';
    if ('$rewindTo' in record) {
      const turns = this.#turnsBefore.get(asText(record.$rewindTo));
      this.#conversation.rewindTo(turns ?? Infinity);
      return turns === undefined ? 'left_out' : 'read';
    }
    const [id, time] = [asText(record.id), canonicalTime(record.timestamp)];
    if (this.#turnsBefore.has(id) && record.type !== 'gemini') return 'merged';
    const { sessionId, agentId = sessionId } = this.#conversation.identity;
    const fate = this.#addMessage(record, { key: `${agentId} ${id || time}`, time }, quote);
    const turns = this.#conversation.turnCount - (this.#doubtful ? 0 : 1);
    if (id && !this.#turnsBefore.has(id)) this.#turnsBefore.set(id, Math.max(0, turns));
    return fate;
  }

  #addHeader(header: JsonObject, quote: Quoting): Fate {
    if (this.#transcript.name) return 'merged';
    const { path } = this.#transcript;
    const id = (this.#transcript.name = asText(header.sessionId));
    const isSubagent = header.kind === 'subagent';
    // A subagent's file stands in a folder that is named after its parent.
    const parent = isSubagent && basename(dirname(dirname(path))) === 'chats' ? basename(dirname(path)) : id;
    this.#conversation.identity = {
      sessionId: parent,
      agentId: isSubagent ? id : undefined,
      folder: workplaceIn(header, path)?.folder || undefined,
    };
    this.#transcript.sessions.entitle(quote('title'));
    return 'read';
  }

  #addSettings({ sessionId, messages }: JsonObject, quote: Quoting): Fate {
    if (sessionId) this.#isRestarted = true;
    if (messages) return this.#summarise(quote('summary')) ? 'read' : 'merged';
    return this.#transcript.sessions.entitle(quote('title')) ? 'read' : 'left_out';
  }

  /** False unless it is a new one. */
  #summarise(summary: Quote | undefined): boolean {
    if (!summary?.value || summary.value === this.#summary) return false;
    this.#summary = summary.value;
    this.#conversation.compact();
    return this.#conversation.note('summary', summary);
  }

  #addMessage(record: JsonObject, moment: Moment, quote: Quoting): Fate {
    if (record.type === 'user') return repeatsResults(record) ? 'merged' : this.#addWords(moment, quote);
    const doubtful = this.#settle(isCopiedReply(record));
    if (isCopiedReply(record))
      return isAcknowledgement(record) && this.#summarise(doubtful?.typed) ? 'read' : 'merged';
    const conversation = this.#conversation;
    if (record.type === 'gemini') {
      this.#isRestarted = false;
      return this.#replies.add(record, moment, quote);
    }
    if (!/^(?:info|warning|error)$/.test(asText(record.type))) return 'unknown';
    const said = quote('said');
    if (said.value.startsWith('[API Error')) conversation.fail(moment, said);
    else if (said.value === 'Request cancelled.') conversation.interrupt();
    // A compaction is shown as a message with no text.
    else if (said.value === '') conversation.compact();
    else conversation.note('notification', said);
    return 'read';
  }

  #addWords(moment: Moment, quote: Quoting): Fate {
    const [conversation, typed] = [this.#conversation, quote('typed')];
    if (typed.value === '' || typed.value.startsWith('<session_context>')) return 'left_out';
    if (typed.value.startsWith('<hook_context>')) conversation.note('hook', typed);
    else if (typed.value.startsWith('I ran the following shell command:'))
      conversation.note('command', typed);
    else if (typed.value.startsWith('System: ')) conversation.note('notification', typed);
    else {
      this.#settle(false);
      this.#doubtful = { moment, typed, attached: quote('attached') };
      if (this.#isRestarted) conversation.propose('prompt', typed, moment.time);
      else this.#settle(false);
    }
    return 'read';
  }

  /** Tells the message that was in doubt as a prompt, unless it is a copy. */
  #settle(isCopy: boolean): Prompt | undefined {
    const [conversation, doubtful] = [this.#conversation, this.#doubtful];
    if (!doubtful) return undefined;
    this.#doubtful = undefined;
    conversation.dismiss();
    if (isCopy) return doubtful;
    conversation.prompt(doubtful.moment, doubtful.typed);
    conversation.note('context', doubtful.attached);
    return doubtful;
  }
}
