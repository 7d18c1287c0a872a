import { canonicalTime } from '../../model/time.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { turnIdFor, type Conversation } from '../transcripts/conversation.ts';
import type { Fate, TranscriptReader } from '../transcripts/format.ts';
import type { Quote, Quoter } from '../transcripts/quote.ts';
import type { Transcript } from '../transcripts/transcript.ts';
import { addAssistant } from './assistant.ts';
import type { Line } from './line.ts';
import { Queue } from './queue.ts';
import { BOOKKEEPING, CONVERSATION } from './records.ts';
import type { TEXTS } from './texts.ts';
import { addResults, addWords, holdsResults } from './user.ts';

const TITLE_RANKS = { summary: 0, 'ai-title': 1, 'custom-title': 2 };

const fateOf = (isNew: boolean, otherwise: Fate): Fate => (isNew ? 'read' : otherwise);

export class ClaudeReader implements TranscriptReader<typeof TEXTS> {
  readonly #transcript: Transcript;
  readonly #seen = new Set<string>();
  readonly #links = new Set<string>();
  readonly #queue = new Queue();
  /** Titles by the last record that they sum up, which is often another session's. */
  readonly #summaries = new Map<string, Quote>();
  /** For each record that a person has spoken after, how many turns there were then. */
  readonly #branchings = new Map<unknown, number>();
  #userRecords = 0;
  #isInherited = false;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  add(record: JsonObject, quote: Quoter<typeof TEXTS>): Fate {
    const type = asText(record.type);
    if (!CONVERSATION.test(type)) return BOOKKEEPING.test(type) ? 'left_out' : this.#addOther(record, quote);
    const time = canonicalTime(record.timestamp);
    const key = asText(record.uuid) || `${asText(record.sessionId)} ${time} ${this.#seen.size}`;
    if (this.#seen.has(key)) return 'merged';
    this.#seen.add(key);
    const summary = this.#summaries.get(key);
    if (summary) this.#transcript.sessions.entitle(summary, TITLE_RANKS.summary);

    const line: Line = { record, quote, moment: { key, time }, conversation: this.#conversationOf(record) };
    this.#noteFork(line);
    if (type === 'user') return this.#addUser(line);
    if (type === 'system') return this.#addSystem(line);
    if (type === 'attachment') return this.#addAttachment(line);
    const id = asText(asObject(record.message).id) || key;
    return addAssistant(line, /\d/.test(id) ? id : `${id} ${this.#userRecords}`);
  }

  #conversationOf({ sessionId, agentId: agent, isSidechain, cwd, gitBranch }: JsonObject): Conversation {
    const agentId = asText(agent) || (isSidechain === true ? 'sidechain' : '');
    const conversation = this.#transcript.conversation(agentId);
    const known = conversation.identity;
    conversation.identity = {
      sessionId: asText(sessionId) || known.sessionId,
      agentId,
      folder: asText(cwd) || known.folder,
      branch: asText(gitBranch) || known.branch,
    };
    this.#transcript.name = conversation.identity.sessionId;
    if (conversation.identity.branch !== known.branch)
      this.#transcript.sessions.noteBranch(conversation.identity);
    return conversation;
  }

  /** A fork that takes up a turn in its middle goes on in a turn of its own, and leaves the original whole. */
  #noteFork({ record, moment, conversation }: Line): void {
    if (record.forkedFrom) {
      const { sessionId, messageUuid } = asObject(record.forkedFrom);
      this.#transcript.ancestors.add(asText(sessionId));
      moment.likeness = turnIdFor(asText(messageUuid) || moment.key);
      moment.isInherited = true;
    } else if (this.#isInherited) conversation.interpose('a fork of the session', moment.time);
    this.#isInherited = Boolean(record.forkedFrom);
  }

  #addUser(line: Line): Fate {
    const { record, quote, moment, conversation } = line;
    this.#userRecords++;
    if (holdsResults(line)) return addResults(line);
    if (record.parentUuid) this.#turnCountAt(line);
    return addWords(line, () => {
      // A second prompt after the same record is a rewind. A command is not: some versions misplace those.
      if (record.parentUuid !== undefined && !conversation.identity.agentId)
        conversation.rewindTo(this.#turnCountAt(line));
      conversation.prompt(moment, quote('typed'));
    });
  }

  /** How many turns there were when a person first spoke at this place in the chain of records. */
  #turnCountAt({ record, conversation }: Line): number {
    const place = record.parentUuid ?? `start of ${conversation.identity.sessionId}`;
    if (!this.#branchings.has(place)) this.#branchings.set(place, conversation.turnCount);
    return this.#branchings.get(place)!;
  }

  #addSystem(line: Line): Fate {
    const { record, quote, moment, conversation } = line;
    switch (record.subtype) {
      case 'compact_boundary':
        conversation.compact();
        return 'read';
      case 'scheduled_task_fire':
        if (!conversation.isWorking) conversation.interpose('a scheduled task', moment.time);
        conversation.note('notification', quote('only'));
        return 'read';
      case 'local_command':
        return addWords(line, () => conversation.note('command', quote('typed')));
      case 'away_summary':
        return fateOf(conversation.note('remark', quote('only')), 'left_out');
      case 'stop_hook_summary':
        return fateOf(conversation.note('hook', quote('hook')), 'left_out');
      default: {
        const isWarning = record.level === 'warning' || record.level === 'error';
        return fateOf(isWarning && conversation.note('hook', quote('hook')), 'left_out');
      }
    }
  }

  #addAttachment(line: Line): Fate {
    const { record, quote, moment, conversation } = line;
    const type = asText(asObject(record.attachment).type);
    if (type.startsWith('hook_')) return fateOf(conversation.note('hook', quote('hook')), 'left_out');
    if (type !== 'queued_command') return 'left_out';
    return addWords(line, () => {
      const typed = quote('typed');
      if (this.#queue.isNew(typed, 'attachment')) conversation.steer(moment, typed);
      else conversation.absorb(moment);
    });
  }

  #addOther(record: JsonObject, quote: Quoter<typeof TEXTS>): Fate {
    const conversation = this.#transcript.conversation();
    switch (record.type) {
      case 'ai-title':
      case 'custom-title':
        return fateOf(this.#transcript.sessions.entitle(quote('only'), TITLE_RANKS[record.type]), 'merged');
      case 'summary':
        if (this.#seen.has(asText(record.leafUuid)))
          return fateOf(this.#transcript.sessions.entitle(quote('only'), TITLE_RANKS.summary), 'merged');
        this.#summaries.set(asText(record.leafUuid), quote('only'));
        return 'left_out';
      case 'pr-link':
        if (this.#links.has(asText(record.prUrl))) return 'merged';
        this.#links.add(asText(record.prUrl));
        return fateOf(conversation.note('link', quote('only')), 'left_out');
      case 'queue-operation': {
        const typed = this.#queue.apply(record, quote('typed'));
        return fateOf(typed !== undefined && conversation.note('prompt', typed), 'merged');
      }
      default:
        return record.type === 'last-prompt' ? 'merged' : 'unknown';
    }
  }
}
