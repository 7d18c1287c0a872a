import type { ToolCall, Turn } from '../../model/step.ts';
import type { Draft, DraftAside, Drafts, DraftSetup } from './draft.ts';
import { Quote } from './quote.ts';
import { listed, Stretch } from './stretch.ts';

type CallBody = Draft<ToolCall>['step']['body'];

/** A turn, with what it takes to put each thing that is said in its place there. */
export class OpenTurn {
  readonly draft: Draft<Turn>;
  readonly calls: Draft<ToolCall>[] = [];
  readonly #drafts: Drafts;
  readonly #replies = new Set<string>();
  #stretch = new Stretch();
  #batch: { message: string | undefined; ordinal: number } | undefined;
  /** The transcript says that more is to come after its last words. */
  #isMidway = false;

  constructor(draft: Draft<Turn>, drafts: Drafts) {
    this.draft = draft;
    this.#drafts = drafts;
  }

  /** Its step, to be changed. */
  get step(): Draft<Turn>['step'] {
    return this.#drafts.edit(this.draft);
  }

  get hasBegun(): boolean {
    return this.calls.length > 0 || this.#stretch.hasWords;
  }

  get hasAnswered(): boolean {
    return this.#stretch.hasWords && !this.#isMidway;
  }

  get isOver(): boolean {
    const { status, error } = this.draft.step;
    return this.hasAnswered || status === 'interrupted' || error !== undefined;
  }

  reply(message: string): void {
    this.step.body.replyCount = this.#replies.add(message).size;
    // A request that failed was tried again.
    this.step.error = undefined;
  }

  say(message: string, text: Quote, isRemark: boolean): boolean {
    this.#isMidway = isRemark;
    this.step.body.isUnfinished = isRemark || undefined;
    if (!this.#stretch.say(message, text)) return false;
    this.arrange();
    return true;
  }

  add(aside: DraftAside): void {
    const isWithPrompt =
      this.#replies.size === 0 && !this.hasBegun && aside.kind !== 'thinking' && aside.kind !== 'prompt';
    if (isWithPrompt) return void (this.step.body.opening ??= []).push(aside);
    this.#stretch.add(aside);
    this.arrange();
  }

  /** Shows what was said since the last call. `trailing` stands after it for now, and may yet open the next turn. */
  arrange(trailing: readonly DraftAside[] = []): void {
    const { words, before, after } = this.#stretch.parted();
    const { step } = this;
    step.response = words.at(-1) ?? step.response;
    step.body.remark = Quote.join(words.slice(0, -1));
    step.body.asides = listed(before);
    step.body.closing = listed([...after, ...trailing]);
  }

  /** What was said since the last call goes with the next. */
  addCall(draft: Draft<ToolCall>, message: string | undefined): void {
    const { words, asides } = this.#stretch.beforeCall();
    const ordinal = this.calls.push(draft);
    const { body } = draft.step;
    draft.step.parent = this.draft.step.id;
    draft.step.isUndone = this.draft.step.isUndone;
    body.remark = Quote.join(words);
    body.asides = listed(asides);
    body.ordinal = ordinal;
    this.#joinBatch(body, message, ordinal);
    this.#stretch = new Stretch();
    this.step.body.callCount = ordinal;
    this.step.body.isUnfinished = true;
    this.arrange();
  }

  setUp(setup: DraftSetup): void {
    Object.assign(this.step.body, setup, { hasStockSetup: true });
  }

  setUndone(isUndone: boolean): void {
    if (isUndone === Boolean(this.draft.step.isUndone)) return;
    for (const draft of [this.draft, ...this.calls])
      this.#drafts.edit(draft).isUndone = isUndone || undefined;
  }

  #joinBatch(body: CallBody, message: string | undefined, ordinal: number): void {
    const batch = this.#batch;
    if (message === undefined || message !== batch?.message) return void (this.#batch = { message, ordinal });
    body.batch = batch.ordinal;
    const first = this.calls[batch.ordinal - 1]!;
    if (!first.step.body.batch) this.#drafts.edit(first).body.batch = batch.ordinal;
  }
}
