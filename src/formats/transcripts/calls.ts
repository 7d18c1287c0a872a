import { digest } from '../../model/hash.ts';
import type { ToolCall, Turn } from '../../model/step.ts';
import { millisBetween } from '../../model/time.ts';
import { bdActionsOfScripts, bdScriptsOf } from './bd-commands.ts';
import type { Draft, Drafts } from './draft.ts';
import { Quote } from './quote.ts';

export const callIdFor = (key: string): string => `call-${digest(key)}`;

export interface Request {
  /** By `callIdFor`, from something that no other call has. */
  id: string;
  formerIds?: string[];
  likeness?: string;
  /** What its result calls it. */
  key: string;
  name: string;
  input: Quote<unknown>;
  commands: readonly string[];
  /** Calls that have the same were made at once. */
  message?: string;
  /** The command of an earlier call that this one waits for. */
  continues?: Quote;
}

/** From the weakest to the strongest: a later report can only make an end stronger. */
const ENDS = ['continued', 'succeeded', 'failed', 'interrupted', 'refused'] as const;

/** `continued`: the command goes on, and a later call reports its end. */
export type End = (typeof ENDS)[number];

export interface Outcome {
  time: string | undefined;
  /** Undefined where this report does not say. An exit code other than 0 is a failure. */
  end?: End;
  output?: Quote;
  exitCode?: number;
  spawned?: string;
  /** How many of a script's commands are known to have failed. */
  failedCommands?: number;
}

interface OpenCall {
  draft: Draft<ToolCall>;
  turn: Draft<Turn>;
  /** Its commands, if they run `bd`. */
  commands: readonly string[];
}

/** Joins each call to what is heard of its end, in whichever order the two were written. */
export class Calls {
  readonly #drafts: Drafts;
  readonly #byKey = new Map<string, OpenCall>();
  readonly #ids = new Set<string>();
  readonly #running = new Set<Draft<ToolCall>>();
  readonly #early = new Map<string, Outcome[]>();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  /** Results whose calls have not come. */
  get strayCount(): number {
    return [...this.#early.values()].flat().filter(({ output }) => output).length;
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  /** The latest call with this key. */
  stepOf(key: string): Readonly<Draft<ToolCall>['step']> | undefined {
    return this.#byKey.get(key)?.draft.step;
  }

  open(draft: Draft<ToolCall>, turn: Draft<Turn>, { key, name, input, commands }: Request): void {
    const call = { draft, turn, commands: bdScriptsOf(name, input.value, commands) };
    draft.step.status = 'running';
    this.#ids.add(draft.step.id);
    this.#byKey.set(key, call);
    this.#running.add(draft);
    this.#linkIssues(call);
    const early = this.#early.get(key);
    if (early && this.#early.delete(key)) for (const outcome of early) this.finish(key, outcome);
  }

  /** For a source that gives each call one result: a second is that of a call still to come, with the same key. */
  answer(key: string, outcome: Outcome): void {
    if (this.stepOf(key)?.body.output) this.#byKey.delete(key);
    this.finish(key, outcome);
  }

  /** Adds to what is known of a call's end. */
  finish(key: string, outcome: Outcome): void {
    const call = this.#byKey.get(key);
    if (!call) return void this.#early.set(key, [...(this.#early.get(key) ?? []), outcome]);
    const { time, output, exitCode, spawned, failedCommands = 0 } = outcome;
    const step = this.#drafts.edit(call.draft);
    const { body } = step;
    if (output) body.output = body.output ? Quote.join([body.output as Quote, output]) : output;
    if (exitCode !== undefined) step.exitCode ||= exitCode;
    if (spawned) body.spawned = spawned;
    if (failedCommands > (body.failedCommands ?? 0)) body.failedCommands = failedCommands;
    if (output) this.#linkIssues(call, output.value);
    if (outcome.end) this.#end(call, outcome.end, time);
    if (exitCode || failedCommands > 0) this.#end(call, 'failed', time);
    call.draft.isSettled = body.output !== undefined;
  }

  /** Says that no result is expected any more for the calls that still run. */
  abandon(): void {
    for (const draft of this.#running) {
      this.#drafts.edit(draft).status = 'no result';
      draft.isSettled = true;
    }
    this.#running.clear();
  }

  #end({ draft, turn }: OpenCall, end: End, time: string | undefined): void {
    const { step } = draft;
    const hadFailed = step.status === 'failed';
    this.#running.delete(draft);
    step.durationMs = millisBetween(step.at, time);
    if (ENDS.indexOf(end) > ENDS.indexOf(step.status as End)) step.status = end;
    // A call that was stopped or never ran has no exit code of its own.
    if (step.status === 'refused' || step.status === 'interrupted') step.exitCode = undefined;
    const change = Number(step.status === 'failed') - Number(hadFailed);
    if (change === 0) return;
    const { body } = this.#drafts.edit(turn);
    body.failedCallCount = (body.failedCallCount ?? 0) + change || undefined;
  }

  #linkIssues({ draft, turn, commands }: OpenCall, output?: string): void {
    const issues = commands.length > 0 ? bdActionsOfScripts(commands, output).map(({ issue }) => issue) : [];
    if (issues.length === 0) return;
    for (const step of [draft.step, this.#drafts.edit(turn)])
      step.issues = [...new Set([...(step.issues ?? []), ...issues])];
  }
}
