import type { Prompt } from '../prompts/prompt.ts';

/** The prompts that are open. The last one has the keys; under it may be the form that it interrupted. */
export class Prompts {
  #open: Prompt[] = [];

  get top(): Prompt | undefined {
    return this.#open.at(-1);
  }

  get isQueryOpen(): boolean {
    return Boolean(this.top?.isQuery);
  }

  /** Opens a prompt in place of any other. */
  open(prompt: Prompt): void {
    this.#open = [prompt];
  }

  /** Opens a prompt over the one that is open, until `dismiss`. */
  interrupt(prompt: Prompt): void {
    this.#open.push(prompt);
  }

  dismiss(): void {
    this.#open.pop();
  }

  closeAll(): void {
    this.#open = [];
  }
}
