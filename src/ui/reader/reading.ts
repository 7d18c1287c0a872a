import type { Store } from '../../ingest/store.ts';
import type { Page } from '../../render/layout.ts';
import type { Cards } from '../state/cards.ts';
import type { Handle } from '../state/handle.ts';
import type { Summaries } from '../state/summaries.ts';
import type { Direction, EntryTest, Walk } from '../state/walk.ts';
import { Folds, type Manner } from './folds.ts';
import type { Gists } from './gists.ts';
import { Script, type Passage } from './script.ts';
import { Typesetter } from './typesetter.ts';
import { Viewport } from './viewport.ts';

export interface ReadingNeeds {
  store: Store;
  cards: Cards;
  summaries: Summaries;
  gists: Gists;
  manner: Manner;
  /** Hears that the log, and no key, has put the cursor on another step. */
  onShift: () => void;
}

/** While a log loads, a session is outlined again no more often than this. */
const REFRESH_MS = 250;
/** A step keeps this many lines, however much must be in view before it. */
const LEAST_STEP_LINES = 3;

/** One session as it is being read: what is unfolded, and the place. It lasts for the sitting. */
export class Reading implements Walk {
  readonly name: string;
  readonly staysAfterVerdict = true;
  readonly folds: Folds;
  readonly typesetter: Typesetter;
  readonly viewport: Viewport;
  /** Stays on the last passage. */
  isSticky = false;
  /** The entry from which it was last opened. */
  entrance: Handle | undefined;
  readonly #needs: ReadingNeeds;
  #outlined: { count: number; time: number };
  /** The passage that the cursor was on when its step left the log. */
  #lost: { handle: Handle; passage: Passage; standIn: string | undefined } | undefined;

  constructor(needs: ReadingNeeds, name: string, page: Page & { height: number }) {
    const { store, gists, manner } = needs;
    this.#needs = needs;
    this.name = name;
    this.folds = new Folds(new Script(store.index, name), gists, manner);
    this.typesetter = new Typesetter(needs, this.folds, page);
    this.viewport = new Viewport(this.typesetter, page.height);
    this.#outlined = { count: store.index.settledCount, time: 0 };
  }

  get script(): Script {
    return this.folds.script;
  }

  get passage(): Passage | undefined {
    return this.script.passages[this.viewport.at];
  }

  get selected(): Handle | undefined {
    return this.script.subjectAt(this.viewport.at);
  }

  /** The step that holds the selected text. */
  get place(): Handle | undefined {
    return this.passage && this.script.handleAt(this.viewport.at);
  }

  get session(): Handle | undefined {
    return this.script.session;
  }

  get whyNone(): string | undefined {
    return this.passage?.part === 'fold'
      ? 'That line stands for several calls; Enter unfolds it, to pick one'
      : undefined;
  }

  get isStandIn(): boolean {
    return (
      this.#lost !== undefined &&
      this.passage !== undefined &&
      this.#lost.standIn === this.script.nameAt(this.viewport.at)
    );
  }

  /** With no test it keeps to what is shown. With one it looks inside folds too. */
  find(direction: Direction, test?: EntryTest): Handle | undefined {
    const { script, folds, selected } = this;
    for (let at = this.viewport.at + direction; script.passages[at]; at += direction) {
      if (!script.isHome(at) || !(test ? test(script.index, script.passages[at]!.record) : folds.isShown(at)))
        continue;
      if (!script.handleAt(at).is(selected)) return script.handleAt(at);
    }
    return undefined;
  }

  select(handle: Handle): void {
    this.isSticky = false;
    const at = handle.is(this.selected) ? -1 : this.script.placeOf(handle);
    if (at < 0) return;
    this.keepInView(at);
    this.viewport.jump(at);
  }

  /** Goes to a step, under as much as fits of the request and of the agent's words that led to it. */
  openAt(handle: Handle): void {
    const { script, folds, viewport } = this;
    const at = script.placeOf(handle);
    if (at < 0) return;
    if (folds.extentAt(at) === 'line') folds.setExtent(at, 'brief');
    this.keepInView(at);
    this.isSticky = false;
    viewport.at = at;
    const request = script.turnStarts[script.passages[at]!.turnNumber - 1] ?? 0;
    let words = at;
    while (words > request && !(script.passages[words]!.part === 'words' && folds.isShown(words))) words--;
    const from = (start: number): number => viewport.distance(at, start, viewport.height);
    const forWords = Math.min(from(words), viewport.height - LEAST_STEP_LINES);
    viewport.row = Math.min(from(request), Math.max(viewport.lowestRow, forWords));
  }

  /** Brings a passage out of its fold, and leaves the rest of that folded. */
  keepInView(at: number): void {
    const part = this.script.passages[at]?.part;
    if (part === 'call' && !this.folds.isShown(at)) this.folds.setExtent(at, this.folds.extentAt(at));
  }

  sync(): void {
    const { index, isLoading } = this.#needs.store;
    const isDue = !isLoading || performance.now() - this.#outlined.time > REFRESH_MS;
    const before = this.selected;
    if (index !== this.script.index || (index.settledCount !== this.#outlined.count && isDue))
      this.#outline();
    if (!this.isStandIn && this.passage) this.#lost = undefined;
    if (this.isSticky) this.viewport.goToEnd(1);
    else this.#leaveEmptyPassage();
    if (before && !before.is(this.selected)) this.#needs.onShift();
  }

  #outline(): void {
    const { index } = this.#needs.store;
    const { viewport, script: old, passage } = this;
    const wanted =
      (this.isStandIn || !passage ? this.#lost : undefined) ??
      (passage && { handle: old.handleAt(viewport.at), passage });
    const script = new Script(index, this.name);
    this.folds.follow(script);
    this.#outlined = { count: index.settledCount, time: performance.now() };
    const at = wanted ? script.placeOf(wanted.handle, wanted.passage.part) : 0;
    viewport.at = at >= 0 ? at : Math.max(0, Math.min(viewport.at, script.passages.length - 1));
    this.#leaveEmptyPassage();
    this.#lost = at < 0 ? { ...wanted!, standIn: this.passage && script.nameAt(viewport.at) } : undefined;
  }

  /** An answer turns into a remark once a call follows it, and a call joins a run once another does. */
  #leaveEmptyPassage(): void {
    const { viewport } = this;
    if (!this.passage) return;
    this.keepInView(viewport.at);
    if (this.typesetter.heightAt(viewport.at, 1) === 0)
      viewport.at = viewport.next(-1) ?? viewport.next(1) ?? viewport.at;
  }
}
