import type { Judgement } from '../../labels/draft.ts';
import { verdictIn } from '../../model/labels.ts';

/** A label that was given to some entries, named by their keys. */
export interface Given extends Pick<Judgement, 'label' | 'isNote' | 'isRuling'> {
  keys: readonly number[];
  reviewer: string;
}

/** One thing that `u` can take back. */
export interface UndoStep {
  description: string;
  labelIds: readonly string[];
  /** The entry to go back to. */
  key?: number;
  /** Left out for a step that took a label off, or renamed one. */
  given?: Given;
  onUndone?: () => void;
}

/** The labels that this sitting has given. */
export class History {
  readonly #steps: UndoStep[] = [];
  #lastGiven: Given | undefined;
  #labelledCount: number | undefined;
  #judgedCount: number | undefined;

  get lastStep(): UndoStep | undefined {
    return this.#steps.at(-1);
  }

  /** What the last step gave, or a label given again since, which wrote nothing. */
  get lastGiven(): Given | undefined {
    return this.#lastGiven;
  }

  /** How many entries have been labelled. */
  get labelledCount(): number {
    return (this.#labelledCount ??= this.#count(() => true));
  }

  /** How many have been given a verdict. */
  get judgedCount(): number {
    return (this.#judgedCount ??= this.#count(({ label }) => verdictIn(label) !== undefined));
  }

  push(step: UndoStep): void {
    this.#steps.push(step);
    this.#onChange();
  }

  pop(): void {
    this.#steps.pop();
    this.#onChange();
  }

  repeat(given: Given): void {
    this.#lastGiven = given;
  }

  #count(test: (given: Given) => boolean): number {
    return new Set(this.#steps.flatMap(({ given }) => (given && test(given) ? given.keys : []))).size;
  }

  #onChange(): void {
    this.#lastGiven = this.lastStep?.given;
    this.#labelledCount = this.#judgedCount = undefined;
  }
}
