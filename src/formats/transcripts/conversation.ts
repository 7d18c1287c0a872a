import type { Entry } from '../../model/entry.ts';
import { issuesOf } from '../../model/facts.ts';
import { digest } from '../../model/hash.ts';
import { millisBetween } from '../../model/time.ts';
import { withoutBlanks, type JsonObject } from '../../text/json.ts';
import { bdActionsIn, issuesCreatedBy } from './bd-commands.ts';
import { commandsIn, withoutOpaque } from './calls.ts';

/** Where and when something stands in a transcript. `key` never changes as the file grows, so ids are made from it. */
export interface Moment {
  key: string;
  time: string | undefined;
}

export interface Outcome {
  output?: string;
  exitCode?: number;
  isFailure?: boolean;
  spawnedAgent?: string;
  /** The command goes on, and a later call reports its end. */
  goesOn?: boolean;
}

export interface Request {
  name: string;
  input: unknown;
  messageId?: string;
  /** The command of an earlier call that this one waits for. */
  continues?: string;
}

export interface Identity {
  actor: string;
  sessionId: string;
  /** Set for a subagent. */
  agentId?: string;
  cwd?: string;
}

type Draft = Entry & { extra: JsonObject };

interface Turn {
  entry: Draft;
  issues: Set<string>;
  replies: Set<string>;
  calls: number;
  failures: number;
  /** What the agent has said since its last call, by message. */
  said: Map<string, string>;
  /** The transcript says that more is to come after those words. */
  isMidway?: boolean;
}

const LONGEST_ERROR = 300;

function errorIn(output: string): string {
  const lines = output
    .slice(0, 4000)
    .replace(/<\/?tool_use_error>|^Exit code \d+/g, '')
    .split('\n');
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  return (
    filled.find((line) => /error|fail|fatal|denied|not found/i.test(line)) ??
    filled[0] ??
    'failed'
  ).slice(0, LONGEST_ERROR);
}

/** Builds turns and calls from what one agent said and did, whichever program recorded it. */
export class Conversation {
  identity: Identity;
  model = '';
  #turn: Turn | undefined;
  /** Why the next thing the agent does starts a turn that nobody typed. */
  #trigger: string | undefined;
  #isCompacted = false;
  readonly #calls = new Map<string, { entry: Draft; turn: Turn }>();
  readonly #seenCalls = new Set<string>();
  readonly #changedTurns = new Set<Turn>();
  readonly #changedCalls = new Set<Draft>();

  constructor(identity: Identity) {
    this.identity = identity;
  }

  /** Whether the agent has yet to react to the last prompt. */
  get isUnanswered(): boolean {
    return (
      this.#turn !== undefined &&
      this.#turn.calls === 0 &&
      this.#turn.said.size === 0 &&
      this.#trigger === undefined
    );
  }

  /** A subagent's instructions were written by its parent, so they are a task and not a person's prompt. */
  prompt(moment: Moment, text: string): void {
    this.#start(moment);
    this.reword(text);
  }

  reword(text: string): void {
    const { entry } = this.#touch(this.#turn!);
    if (this.identity.agentId) entry.extra.task = withoutOpaque(text);
    else entry.prompt = withoutOpaque(text);
  }

  /** Says that a machine spoke. If the agent answers, that must not pass for its answer to the person. */
  interpose(trigger: string): void {
    this.#trigger = trigger;
  }

  get hasAnswered(): boolean {
    return this.#turn !== undefined && this.#turn.said.size > 0 && !this.#turn.isMidway;
  }

  reply(moment: Moment, messageId: string): void {
    const turn = this.#current(moment);
    turn.replies.add(messageId);
    // A request that failed was tried again.
    turn.entry.error = undefined;
  }

  say(moment: Moment, messageId: string, text: string, { isRemark = false } = {}): void {
    const said = withoutOpaque(text.trim());
    if (said === '') return;
    const turn = this.#current(moment);
    turn.isMidway = isRemark;
    const before = turn.said.get(messageId);
    if (before?.endsWith(said) || [...turn.said.values()].at(-1) === said) return;
    turn.said.set(messageId, (turn.entry.response = before ? `${before}\n\n${said}` : said));
  }

  fail(moment: Moment, error: string): void {
    this.#current(moment).entry.error = error;
  }

  interrupt(): void {
    if (this.#turn) this.#touch(this.#turn).entry.extra.status = 'interrupted';
    this.#abandonCalls();
  }

  compact(): void {
    this.#isCompacted = true;
    if (this.#turn) this.#touch(this.#turn).entry.extra.ends_compacted = true;
  }

  /** Some backends number calls afresh in each message, so the message is part of a call's id. */
  call(moment: Moment, { name, input, messageId = '', continues }: Request): void {
    const id = `call-${digest(`${messageId} ${moment.key}`)}`;
    if (this.#seenCalls.has(id)) return;
    this.#seenCalls.add(id);
    const turn = this.#current(moment);
    const entry = this.#draft(id, 'tool_call', moment);
    entry.tool_name = name;
    const remark = [...turn.said.values()].join('\n\n');
    Object.assign(entry.extra, {
      remark,
      continues,
      input: withoutOpaque(input),
      status: 'running',
      turn_id: turn.entry.id,
      step: ++turn.calls,
    });
    turn.said.clear();
    this.#calls.set(moment.key, { entry, turn });
    this.#changedCalls.add(entry);
    const issues = [
      ...new Set(
        commandsIn(input)
          .flatMap(bdActionsIn)
          .map(({ issue }) => issue),
      ),
    ];
    for (const issue of issues) turn.issues.add(issue);
    setIssues(entry, issues);
  }

  /** Adds to what is known of a call's end. A failure, once seen, stays. */
  finish({ key, time }: Moment, { output, exitCode, isFailure, spawnedAgent, goesOn }: Outcome): void {
    const open = this.#calls.get(key);
    if (!open) return;
    const { entry, turn } = open;
    const { extra } = entry;
    if (output !== undefined) extra.output = withoutOpaque(output);
    if (exitCode !== undefined) entry.exit_code ||= exitCode;
    if (spawnedAgent) extra.spawned_agent_id = spawnedAgent;
    extra.latency_ms = millisBetween(entry.created_at, time);
    const hasFailed = extra.status === 'failed' || Boolean(isFailure) || Boolean(exitCode);
    if (hasFailed && extra.status !== 'failed') turn.failures++;
    if (hasFailed) entry.error = errorIn((extra.output as string | undefined) ?? '');
    extra.status = hasFailed ? 'failed' : goesOn ? 'continued' : 'succeeded';
    const created = issuesCreatedBy(extra.input, output);
    for (const issue of created) turn.issues.add(issue);
    if (created.length > 0) setIssues(entry, [...new Set([...issuesOf(entry), ...created])]);
    this.#changedCalls.add(entry);
    this.#touch(turn);
  }

  /** A script went on after one of its commands failed, which is not a failure of the call. */
  noteFailedCommand(key: string): void {
    const entry = this.#calls.get(key)?.entry;
    if (entry) entry.extra.failed_commands = Number(entry.extra.failed_commands ?? 0) + 1;
  }

  /** Says that nothing more will be heard of a call, so that its text need not stay in memory. */
  release(key: string): void {
    this.#calls.delete(key);
  }

  /** The entries that are new or have changed since the last call. */
  take(): Entry[] {
    for (const { entry, issues, replies, calls, failures, said, isMidway } of this.#changedTurns) {
      setIssues(entry, [...issues]);
      Object.assign(entry.extra, {
        remark: [...said.values()].slice(0, -1).join('\n\n'),
        tool_call_count: calls || undefined,
        failed_tool_call_count: failures || undefined,
        reply_count: replies.size || undefined,
        // Its last words came before a call, so they are a remark on the way and not a conclusion.
        ends_with_call: (said.size === 0 ? calls > 0 : isMidway) || undefined,
      });
    }
    const drafts = [...Array.from(this.#changedTurns, ({ entry }) => entry), ...this.#changedCalls];
    this.#changedTurns.clear();
    this.#changedCalls.clear();
    return drafts.map((draft) => ({ ...withoutBlanks(draft), extra: withoutBlanks(draft.extra) }) as Entry);
  }

  #draft(id: string, kind: string, { time }: Moment): Draft {
    const { actor, sessionId, agentId } = this.identity;
    const extra = { run_id: sessionId, agent_id: agentId, after_compaction: this.#isCompacted || undefined };
    if (this.#isCompacted && this.#turn) this.#touch(this.#turn).entry.extra.ends_compacted = undefined;
    this.#isCompacted = false;
    return { id, kind, created_at: time, actor, extra };
  }

  #abandonCalls(): void {
    for (const { entry } of this.#calls.values()) {
      if (entry.extra.status !== 'running') continue;
      entry.extra.status = 'no result';
      this.#changedCalls.add(entry);
    }
  }

  #start(moment: Moment): Turn {
    this.#abandonCalls();
    const entry = this.#draft(`turn-${digest(moment.key)}`, 'llm_call', moment);
    entry.extra.cwd = this.identity.cwd;
    this.#trigger = undefined;
    this.#turn = { entry, issues: new Set(), replies: new Set(), calls: 0, failures: 0, said: new Map() };
    return this.#touch(this.#turn);
  }

  #current(moment: Moment): Turn {
    const trigger = this.#trigger;
    const turn = this.#turn && trigger === undefined ? this.#turn : this.#start(moment);
    if (trigger) turn.entry.extra.trigger = trigger;
    if (this.model) turn.entry.model = this.model;
    turn.entry.extra.latency_ms = millisBetween(turn.entry.created_at, moment.time);
    return this.#touch(turn);
  }

  #touch(turn: Turn): Turn {
    this.#changedTurns.add(turn);
    return turn;
  }
}

function setIssues(entry: Draft, issues: readonly string[]): void {
  entry.issue_id = issues[0];
  if (issues.length > 1) entry.extra.issue_ids = issues;
}
