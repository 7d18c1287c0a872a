import { millisBetween } from '../../model/time.ts';
import { asNumber, asObject, asText, isObject, type JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Transcript } from '../transcripts/transcript.ts';

/** A fork's history is copied in one go, with the time of the copying. */
const COPYING_MS = 1000;

/** Which thread a rollout is, which task it is at, and how its steps are known again in a fork. */
export class Thread {
  readonly conversation: Conversation;
  /** The time of the record at hand, or of the last that had one. */
  time: string | undefined;
  isInTask = false;
  readonly #transcript: Transcript;
  #id = '';
  #firstOwnOrdinal = 0;
  #isCopying = false;
  #task = { id: '', turnCount: 0 };

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.conversation = transcript.conversation();
  }

  /** False for a record that a subagent's file is known to repeat from its parent's. */
  advance({ ordinal }: JsonObject, time: string | undefined): boolean {
    this.#isCopying &&= (millisBetween(this.time, time) ?? 0) < COPYING_MS;
    this.time = time ?? this.time;
    return (asNumber(ordinal) ?? Infinity) >= this.#firstOwnOrdinal;
  }

  /** Only the first is this thread's. A resumed thread repeats its own, and a fork those of its ancestors. */
  addMeta(meta: JsonObject): Fate {
    const { id, session_id, cwd, git, source, forked_from_id } = meta;
    const { ancestors } = this.#transcript;
    if (forked_from_id) ancestors.add(asText(forked_from_id));
    if (this.#id) {
      if (id !== this.#id) ancestors.add(asText(id));
      return 'merged';
    }
    this.#transcript.name = this.#id = asText(id);
    this.#isCopying = ancestors.size > 0;
    this.#firstOwnOrdinal = asNumber(meta.subagent_history_start_ordinal) ?? 0;
    const isSubagent = isObject(source) && !('custom' in source);
    const spawn = asObject(asObject(asObject(source).subagent).thread_spawn);
    const parent = spawn.parent_thread_id ?? (isSubagent ? meta.parent_thread_id : undefined);
    this.conversation.identity = {
      sessionId: asText(session_id ?? parent ?? id) || 'unknown',
      agentId: isSubagent ? this.#id : undefined,
      folder: asText(cwd) || undefined,
      branch: asText(asObject(git).branch) || undefined,
    };
    return 'read';
  }

  startTask(id: unknown): void {
    this.isInTask = true;
    this.#task = { id: asText(id), turnCount: this.conversation.turnCount };
  }

  /** Whether a turn of the present task is under way, so that a prompt only steers it. */
  get isMidTask(): boolean {
    return this.isInTask && this.conversation.turnCount > this.#task.turnCount && this.conversation.isWorking;
  }

  keyOf(name: unknown): string {
    return `${this.#id} ${asText(name)}`;
  }

  /** A copy has new times, so a turn is known by its task. Without one, only its prompt and its place can tell. */
  moment(name: unknown = this.time, prompt?: string): Moment {
    const { id, turnCount } = this.#task;
    const place = this.conversation.turnCount - turnCount;
    const mayBeShared = this.#isCopying || this.#transcript.ancestors.size === 0;
    const byPrompt = prompt !== undefined && mayBeShared ? `${this.#root} ${place} ${prompt}` : undefined;
    return {
      key: this.keyOf(name),
      time: this.time,
      likeness: id ? `${id.length < 16 ? this.#root : ''} ${id} ${place}` : byPrompt,
      isInherited: this.#isCopying,
    };
  }

  /** A fork's own calls come after the copying, in tasks of its own. */
  likenessOfCall(callId: string, ordinal: number): string | undefined {
    const task = this.#task.id;
    if (task) return `${task.length < 16 ? this.#root : ''} ${task} call ${callId || ordinal}`;
    return this.#isCopying || this.#transcript.ancestors.size === 0
      ? `${this.#root} call ${callId || ordinal}`
      : undefined;
  }

  get #root(): string {
    return [...this.#transcript.ancestors].at(-1) ?? this.#id;
  }
}
