import { digest } from '../../model/hash.ts';
import type { Aside, ToolCall, Turn, Usage } from '../../model/step.ts';
import { millisBetween } from '../../model/time.ts';
import { Calls, type Request } from './calls.ts';
import type { Draft, DraftAside, Drafts, DraftSetup, Identity, Moment } from './draft.ts';
import { OpenTurn } from './open-turn.ts';
import { Processes } from './processes.ts';
import type { Quote } from './quote.ts';
import type { SessionDrafts } from './session-drafts.ts';
import { Spending } from './spending.ts';

export const turnIdFor = (key: string): string => `turn-${digest(key)}`;

/** Why the next thing that the agent does starts a turn. */
interface Cue {
  trigger?: string | Quote;
  /** What a person typed, which is that turn's prompt. */
  typed?: DraftAside;
  time: string | undefined;
}

/** After an answer, these still belong to its turn. Any other kind leads up to the next. */
const CLOSING: ReadonlySet<Aside['kind']> = new Set(['hook', 'link', 'remark']);

/** Builds turns and calls from what one agent said and did, whichever program recorded it. */
export class Conversation {
  identity: Identity = { sessionId: 'unknown' };
  model = '';
  readonly calls: Calls;
  readonly processes = new Processes();
  readonly #drafts: Drafts;
  readonly #sessions: SessionDrafts;
  readonly #spending: Spending;
  readonly #turns: OpenTurn[] = [];
  #cue: Cue | undefined;
  /** What came since the last turn was over. */
  #leading: DraftAside[] = [];
  #isCompacted = false;
  /** For the next turn. */
  #setup: DraftSetup | undefined;

  constructor({ drafts, sessions }: { drafts: Drafts; sessions: SessionDrafts }) {
    this.#drafts = drafts;
    this.#sessions = sessions;
    this.calls = new Calls(drafts);
    this.#spending = new Spending(drafts);
  }

  get turnCount(): number {
    return this.#turns.length;
  }

  /** Whether the agent has yet to react to the last prompt. */
  get isUnanswered(): boolean {
    return this.#turn?.hasBegun === false && !this.#cue;
  }

  get hasAnswered(): boolean {
    return this.#turn?.hasAnswered ?? false;
  }

  get isWorking(): boolean {
    return this.#turn?.isOver === false && !this.#cue;
  }

  get #turn(): OpenTurn | undefined {
    return this.#turns.at(-1);
  }

  /** What the model is given from here on, beside the conversation. */
  setUp(setup: DraftSetup): void {
    if (this.isUnanswered) this.#turn!.setUp(setup);
    else this.#setup = { ...this.#setup, ...setup };
  }

  prompt(moment: Moment, text: Quote): void {
    this.#start(moment, text);
  }

  /** Starts a turn that nobody typed. */
  wake(moment: Moment, trigger: string): void {
    this.#start(moment).step.body.trigger = trigger;
  }

  /** What a person typed while the agent worked. It joins the turn, whose answer is to both. */
  steer(moment: Moment, text: Quote): void {
    if (!this.isWorking) return this.prompt(moment, text);
    this.absorb(moment);
    this.note('prompt', text);
  }

  /** Labels on a turn that started at this moment belong to the present one. */
  absorb({ key }: Moment): void {
    if (this.#turn) (this.#turn.step.formerIds ??= []).push(turnIdFor(key));
  }

  /** Says that a machine spoke. If the agent answers, that must not pass for its answer to the person. */
  interpose(trigger: string | Quote, time?: string): void {
    this.#cue = { trigger, time };
  }

  /** What a person typed that is a prompt only if the agent acts on it, and else stays an aside. */
  propose(kind: Aside['kind'], text: Quote, time: string | undefined): void {
    this.#cue = { typed: { kind, text }, time };
    this.#lead(this.#cue.typed!);
  }

  /** Takes back what was proposed, since it is about to be said again. */
  withdraw(): void {
    const typed = this.#cue?.typed;
    this.#leading = this.#leading.filter((aside) => aside !== typed);
    if (typed) this.#cue!.typed = undefined;
  }

  /** Takes back what was proposed, since it turned out to be no new prompt. */
  dismiss(): void {
    this.withdraw();
    this.#cue = undefined;
    this.#turn?.arrange(this.#leading);
  }

  /** False if there is no text. */
  note(kind: Aside['kind'], text: Quote, from?: string): boolean {
    if (text.value === '') return false;
    const turn = this.#turn;
    const isLeading = this.#cue || this.#leading.length > 0 || (turn?.isOver && !CLOSING.has(kind));
    if (!turn || isLeading) this.#lead({ kind, text, from });
    else turn.add({ kind, text, from });
    return true;
  }

  reply(moment: Moment, message: string): void {
    this.#current(moment).reply(message);
  }

  /** False if there is nothing new in it. */
  say(moment: Moment, message: string, text: Quote, { isRemark = false } = {}): boolean {
    return text.value !== '' && this.#current(moment).say(message, text, isRemark);
  }

  /** False if that call has been made already. */
  call(moment: Moment, request: Request): boolean {
    const { id, name: tool, input, continues } = request;
    if (this.calls.has(id)) return false;
    const turn = this.#current(moment);
    const draft = this.#drafts.create<ToolCall>({ id, at: moment.time }, this.identity, {
      type: 'tool-call',
      tool,
      continues,
      input,
    });
    draft.step.formerIds = request.formerIds;
    draft.likeness = request.likeness;
    this.#markCompaction(draft);
    turn.addCall(draft, request.message);
    this.calls.open(draft, turn.draft, request);
    return true;
  }

  spend(request: string, usage: Usage): void {
    this.#spending.add(request, usage, this.#turn?.draft);
  }

  fail(moment: Moment, error: Quote): void {
    this.#current(moment).step.error = error;
  }

  interrupt(): void {
    if (this.#turn) this.#turn.step.status = 'interrupted';
    this.calls.abandon();
  }

  compact(): void {
    this.#isCompacted = true;
    if (this.#turn) this.#turn.step.body.endsCompacted = true;
  }

  /** The person went back to when there were so many turns. */
  rewindTo(turnCount: number): void {
    for (const turn of this.#turns.slice(turnCount)) turn.setUndone(true);
  }

  /** The person moved to the branch that has just these turns, counted from 1. They may have left it before. */
  moveTo(turns: ReadonlySet<number>): void {
    for (const [at, turn] of this.#turns.entries()) turn.setUndone(!turns.has(at + 1));
  }

  /** The person took back so many of their last prompts. */
  takeBack(prompts: number): void {
    const standing = this.#turns.flatMap(({ draft: { step } }, at) =>
      !step.isUndone && (step.prompt ?? step.body.task) ? at : [],
    );
    if (prompts > 0) this.rewindTo(standing.at(-prompts) ?? 0);
  }

  strays(): string[] {
    return [
      ...Array.from({ length: this.calls.strayCount }, () => 'result with no call'),
      ...(this.#turn ? [] : this.#leading.map(({ kind }) => `${kind} in a session with no turn`)),
    ];
  }

  #lead(aside: DraftAside): void {
    this.#leading.push(aside);
    this.#turn?.arrange(this.#leading);
  }

  #markCompaction({ step }: Draft<Turn> | Draft<ToolCall>): void {
    if (!this.#isCompacted) return;
    step.body.followsCompaction = true;
    if (this.#turn) this.#turn.step.body.endsCompacted = undefined;
    this.#isCompacted = false;
  }

  #start(moment: Moment, text?: Quote, at = moment.time): OpenTurn {
    const { identity } = this;
    const draft = this.#drafts.create<Turn>({ id: turnIdFor(moment.key), at }, identity, {
      type: 'turn',
      folder: identity.folder,
      branch: identity.branch,
    });
    draft.likeness = moment.likeness;
    // A subagent's instructions were written by its parent, so they are a task and not a person's prompt.
    if (identity.agentId) draft.step.body.task = text;
    else draft.step.prompt = text;
    this.#markCompaction(draft);
    this.calls.abandon();
    this.#turn?.arrange();
    if (this.#turn) this.#turn.draft.isSettled = true;
    const turn = new OpenTurn(draft, this.#drafts);
    this.#turns.push(turn);
    if (this.#setup) turn.setUp(this.#setup);
    // A fork's copies may give way to their originals, so its first turn of its own has the setup too.
    if (!moment.isInherited) this.#setup = undefined;
    for (const aside of this.#leading.splice(0)) turn.add(aside);
    this.#cue = undefined;
    this.#spending.begin(draft);
    this.#sessions.addTurn(draft, identity, moment);
    return turn;
  }

  /** The turn that the agent acts in. */
  #current(moment: Moment): OpenTurn {
    const { trigger, typed, time } = this.#cue ?? {};
    this.withdraw();
    const turn = this.#turn && !this.#cue ? this.#turn : this.#start(moment, typed?.text, time);
    for (const aside of this.#leading.splice(0)) turn.add(aside);
    const { step } = turn;
    if (trigger) step.body.trigger = trigger;
    if (this.model) step.model = this.model;
    step.durationMs = millisBetween(step.at, moment.time);
    return turn;
  }
}
