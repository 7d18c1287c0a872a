import { anyTime } from '../../model/time.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Fate, TranscriptReader } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import type { Transcript } from '../transcripts/transcript.ts';
import { folderOf, infoOf, isHeader, partsOf, typeOf } from './records.ts';
import { addReply, usageOf, type Line } from './replies.ts';
import type { TEXTS } from './texts.ts';

const OWN_COMMAND = 'The following tool was executed by the user';
const REPEATS_COMMAND = 'The following shell command was executed by the user';

const createdAt = ({ time }: JsonObject): number => asNumber(asObject(time).created) ?? NaN;

/** Reads a session, and then those of its subagents: each a header and its messages. */
export class OpenCodeReader implements TranscriptReader<typeof TEXTS> {
  readonly #transcript: Transcript;
  #conversation: Conversation;
  #session: JsonObject = {};
  #root = '';
  /** How many turns stand, once the message that the person went back to has come. */
  #standing = Infinity;
  /** In 1.x the person's own command is stored as the agent's next reply. */
  #isPersonal = false;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#conversation = transcript.conversation();
  }

  add(record: JsonObject, quote: Quoter<typeof TEXTS>): Fate {
    const info = infoOf(record);
    if (isHeader(record)) return this.#addHeader(info, quote);
    const conversation = this.#conversation;
    // A fork's copies keep their times, and their tokens were spent in the original.
    const isInherited = createdAt(info) < createdAt(this.#session);
    const moment = {
      key: `${asText(this.#session.id)} ${asText(info.id)}`,
      time: anyTime(createdAt(info)),
      isInherited,
    };
    const { messageID, partID } = asObject(this.#session.revert);
    if (messageID && messageID === info.id)
      this.#standing =
        conversation.turnCount - Number(typeOf(record) === 'assistant' && !this.#isPersonal && !partID);
    if (typeOf(record) === 'assistant') conversation.model = asText(info.modelID ?? asObject(info.model).id);
    const fate = this.#addMessage({ record, quote, moment, conversation });
    if (!isInherited) conversation.spend(moment.key, usageOf(info, conversation.model));
    conversation.rewindTo(Math.max(0, this.#standing));
    return fate;
  }

  #addHeader(session: JsonObject, quote: Quoter<typeof TEXTS>): Fate {
    const [id, parent] = [asText(session.id), asText(session.parentID)];
    this.#root = parent ? this.#root || parent : id;
    this.#session = session;
    this.#standing = Infinity;
    this.#transcript.name ||= id;
    this.#conversation = this.#transcript.conversation(id);
    this.#conversation.identity = {
      sessionId: this.#root,
      agentId: parent && id,
      folder: folderOf(session) || undefined,
    };
    if (!parent) this.#transcript.sessions.entitle(quote('title'));
    return 'read';
  }

  #addMessage(line: Line): Fate {
    const { record, quote, moment, conversation } = line;
    const [type, isPersonal] = [typeOf(record), this.#isPersonal];
    this.#isPersonal = false;
    if (type === 'user') return this.#addWords(line);
    if (type === 'shell' || (type === 'assistant' && isPersonal)) {
      const part = partsOf(record).findIndex((one) => one.type === 'tool');
      if (!conversation.isWorking) conversation.interpose("the person's own command", moment.time);
      conversation.note('command', quote('command', part));
      conversation.note('output', quote('printed', part));
    } else if (type === 'compaction' || infoOf(record).summary === true) {
      if (infoOf(record).error) conversation.note('notification', quote('error'));
      else conversation.compact();
      conversation.note('summary', quote('summary'));
    } else if (type === 'assistant') return addReply(line);
    else if (type === 'idle') return this.#addEnd(line);
    else if (/^(?:synthetic|system|skill)$/.test(type)) {
      if (asText(record.text).startsWith(REPEATS_COMMAND)) return 'merged';
      return this.#addInjected(line, [0]);
    } else return /^(?:model|agent|location)[-_.]switched$/.test(type) ? 'left_out' : 'unknown';
    return 'read';
  }

  #addEnd({ record, quote, moment, conversation }: Line): Fate {
    if (record.outcome === 'interrupted') conversation.interrupt();
    else if (record.error && conversation.isWorking) conversation.fail(moment, quote('error'));
    else return 'merged';
    return 'read';
  }

  #addWords(line: Line): Fate {
    const { record, quote, moment, conversation } = line;
    const [parts, typed] = [partsOf(record), quote('typed')];
    this.#isPersonal = parts.some(({ synthetic, text }) => synthetic && text === OWN_COMMAND);
    const injected = parts.flatMap(({ synthetic }, at) => (synthetic && !this.#isPersonal ? at : []));
    if (typed.value === '') return injected.length > 0 ? this.#addInjected(line, injected) : 'merged';
    conversation.prompt(moment, typed);
    for (const part of injected) conversation.note('context', quote('part', part));
    return 'read';
  }

  #addInjected({ quote, moment, conversation }: Line, parts: readonly number[]): Fate {
    if (conversation.hasAnswered) conversation.interpose('a notification', moment.time);
    const noted = parts.map((part) => conversation.note('notification', quote('part', part)));
    return noted.includes(true) ? 'read' : 'left_out';
  }
}
