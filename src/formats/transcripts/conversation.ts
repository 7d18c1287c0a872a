import { digest } from '../../model/hash.ts';
import type { Action, ToolCall, Turn } from '../../model/step.ts';
import { millisBetween } from '../../model/time.ts';
import { bdActionsIn, issuesCreatedBy } from './bd-commands.ts';
import { Quote, type Draft } from './quote.ts';

/** Where and when something stands in a transcript. `key` never changes as the file grows, so ids are made from it. */
export interface Moment {
  key: string;
  time: string | undefined;
}

export interface Outcome {
  output?: Quote;
  exitCode?: number;
  isFailure?: boolean;
  spawnedAgent?: string;
  /** The command goes on, and a later call reports its end. */
  goesOn?: boolean;
}

export interface Request {
  name: string;
  input: Quote<unknown>;
  action: Action;
  messageId?: string;
  /** The command of an earlier call that this one waits for. */
  continues?: Quote;
}

export interface Identity {
  format: string;
  sessionId: string;
  /** Set for a subagent. */
  agentId?: string;
  cwd?: string;
}

interface OpenTurn {
  draft: Draft<Turn>;
  replies: Set<string>;
  /** What the agent has said since its last call, by message. */
  said: Map<string, Quote>;
  /** The transcript says that more is to come after those words. */
  isMidway?: boolean;
}

interface OpenCall {
  draft: Draft<ToolCall>;
  commands: readonly string[];
  turn: OpenTurn;
}

function addIssues({ draft, turn }: OpenCall, issues: readonly string[]): void {
  if (issues.length === 0) return;
  for (const step of [draft, turn.draft]) step.issues = [...new Set([...(step.issues ?? []), ...issues])];
}

/** Builds turns and calls from what one agent said and did, whichever program recorded it. */
export class Conversation {
  identity: Identity;
  model = '';
  #turn: OpenTurn | undefined;
  /** Why the next thing the agent does starts a turn that nobody typed. */
  #trigger: string | Quote | undefined;
  #isCompacted = false;
  readonly #calls = new Map<string, OpenCall>();
  readonly #seenCalls = new Set<string>();
  /** In the order in which they began, as far as they are new. */
  readonly #changed = new Set<Draft>();

  constructor(identity: Identity) {
    this.identity = identity;
  }

  /** Whether the agent has yet to react to the last prompt. */
  get isUnanswered(): boolean {
    const turn = this.#turn;
    return (
      turn !== undefined && !turn.draft.body.callCount && turn.said.size === 0 && this.#trigger === undefined
    );
  }

  get hasAnswered(): boolean {
    return this.#turn !== undefined && this.#turn.said.size > 0 && !this.#turn.isMidway;
  }

  prompt(moment: Moment, text: Quote): void {
    this.#start(moment);
    this.reword(text);
  }

  /** A subagent's instructions were written by its parent, so they are a task and not a person's prompt. */
  reword(text: Quote): void {
    const draft = this.#touch(this.#turn!.draft);
    if (this.identity.agentId) draft.body.task = text;
    else draft.prompt = text;
  }

  /** Says that a machine spoke. If the agent answers, that must not pass for its answer to the person. */
  interpose(trigger: string | Quote): void {
    this.#trigger = trigger;
  }

  reply(moment: Moment, messageId: string): void {
    const { draft, replies } = this.#current(moment);
    draft.body.replyCount = replies.add(messageId).size;
    // A request that failed was tried again.
    draft.error = undefined;
  }

  say(moment: Moment, messageId: string, text: Quote, { isRemark = false } = {}): void {
    if (text.value === '') return;
    const turn = this.#current(moment);
    const { draft, said } = turn;
    turn.isMidway = isRemark;
    draft.body.isUnfinished = isRemark || undefined;
    const before = said.get(messageId);
    if (before?.value.endsWith(text.value) || [...said.values()].at(-1)?.value === text.value) return;
    said.set(messageId, (draft.response = before ? Quote.join([before, text])! : text));
    draft.body.remark = Quote.join([...said.values()].slice(0, -1));
  }

  fail(moment: Moment, error: Quote): void {
    this.#current(moment).draft.error = error;
  }

  interrupt(): void {
    if (this.#turn) this.#touch(this.#turn.draft).status = 'interrupted';
    this.#abandonCalls();
  }

  compact(): void {
    this.#isCompacted = true;
    if (this.#turn) this.#touch(this.#turn.draft).body.endsCompacted = true;
  }

  /** Some backends number calls afresh in each message, so the message is part of a call's id. */
  call(moment: Moment, { name, input, action: { commands }, messageId = '', continues }: Request): void {
    const id = `call-${digest(`${messageId} ${moment.key}`)}`;
    if (this.#seenCalls.has(id)) return;
    this.#seenCalls.add(id);
    const turn = this.#current(moment);
    const ordinal = (turn.draft.body.callCount ?? 0) + 1;
    const remark = Quote.join([...turn.said.values()]);
    const draft = this.#draft<ToolCall>(id, moment, {
      type: 'tool-call',
      tool: name,
      remark,
      continues,
      input,
      ordinal,
    });
    Object.assign(draft, { parent: turn.draft.id, status: 'running' });
    Object.assign(turn.draft.body, { callCount: ordinal, remark: undefined, isUnfinished: true });
    turn.said.clear();
    const call = { draft, commands, turn };
    this.#calls.set(moment.key, call);
    addIssues(
      call,
      commands.flatMap(bdActionsIn).map(({ issue }) => issue),
    );
  }

  /** Adds to what is known of a call's end. A failure, once seen, stays. */
  finish({ key, time }: Moment, { output, exitCode, isFailure, spawnedAgent, goesOn }: Outcome): void {
    const call = this.#calls.get(key);
    if (!call) return;
    const [draft, turn] = [this.#touch(call.draft), this.#touch(call.turn.draft).body];
    if (output) draft.body.output = output;
    if (exitCode !== undefined) draft.exitCode ||= exitCode;
    if (spawnedAgent) draft.body.spawned = spawnedAgent;
    draft.durationMs = millisBetween(draft.at, time);
    const hasFailed = draft.status === 'failed' || Boolean(isFailure) || Boolean(exitCode);
    if (hasFailed && draft.status !== 'failed') turn.failedCallCount = (turn.failedCallCount ?? 0) + 1;
    draft.status = hasFailed ? 'failed' : goesOn ? 'continued' : 'succeeded';
    addIssues(call, issuesCreatedBy(call.commands, output?.value));
  }

  /** A script went on after one of its commands failed, which is not a failure of the call. */
  noteFailedCommand(key: string): void {
    const draft = this.#calls.get(key)?.draft;
    if (draft) this.#touch(draft).body.failedCommands = (draft.body.failedCommands ?? 0) + 1;
  }

  /** Says that nothing more will be heard of a call, so that its text need not stay in memory. */
  release(key: string): void {
    this.#calls.delete(key);
  }

  /** The steps that are new or have changed since the last call. */
  take(): Draft[] {
    const drafts = [...this.#changed];
    this.#changed.clear();
    return drafts;
  }

  #draft<Kind extends Turn | ToolCall>(id: string, { time }: Moment, body: Draft<Kind>['body']): Draft<Kind> {
    const { format, sessionId, agentId } = this.identity;
    const draft = {
      id,
      format,
      at: time,
      actor: format,
      session: sessionId,
      subagent: agentId || undefined,
      body,
    } as Draft<Kind>;
    if (this.#isCompacted) {
      (draft as Draft).body.followsCompaction = true;
      if (this.#turn) this.#touch(this.#turn.draft).body.endsCompacted = undefined;
    }
    this.#isCompacted = false;
    this.#changed.add(draft as Draft);
    return draft;
  }

  #abandonCalls(): void {
    for (const { draft } of this.#calls.values())
      if (draft.status === 'running') this.#touch(draft).status = 'no result';
  }

  #start(moment: Moment): OpenTurn {
    this.#abandonCalls();
    const draft = this.#draft<Turn>(`turn-${digest(moment.key)}`, moment, {
      type: 'turn',
      folder: this.identity.cwd || undefined,
    });
    this.#trigger = undefined;
    return (this.#turn = { draft, replies: new Set(), said: new Map() });
  }

  #current(moment: Moment): OpenTurn {
    const trigger = this.#trigger;
    const turn = this.#turn && trigger === undefined ? this.#turn : this.#start(moment);
    const draft = this.#touch(turn.draft);
    if (trigger) draft.body.trigger = trigger;
    if (this.model) draft.model = this.model;
    draft.durationMs = millisBetween(draft.at, moment.time);
    return turn;
  }

  #touch<Changed extends Draft>(draft: Changed): Changed {
    this.#changed.add(draft);
    return draft;
  }
}
