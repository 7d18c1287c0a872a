/** A label that was given to some entries, named by their keys. */
export interface Given {
  keys: readonly number[];
  label: string;
  reviewer: string;
}

/** One thing that `u` can take back. */
export interface UndoStep extends Given {
  description: string;
  labelIds: readonly string[];
}

/** The labels that this sitting has given. */
export class History {
  readonly #steps: UndoStep[] = [];
  #lastGiven: Given | undefined;
  #labelledCount: number | undefined;

  get lastStep(): UndoStep | undefined {
    return this.#steps.at(-1);
  }

  /** The last step, or a label given again since, which wrote nothing. */
  get lastGiven(): Given | undefined {
    return this.#lastGiven;
  }

  /** How many entries have been labelled. */
  get labelledCount(): number {
    return (this.#labelledCount ??= new Set(this.#steps.flatMap(({ keys }) => keys)).size);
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

  #onChange(): void {
    this.#lastGiven = this.lastStep;
    this.#labelledCount = undefined;
  }
}
