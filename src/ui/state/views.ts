import type { View } from '../views/view.ts';

/** The list, and whatever has been opened on top of it. */
export class Views {
  readonly #stack: View[];

  constructor(list: View) {
    this.#stack = [list];
  }

  get top(): View {
    return this.#stack.at(-1)!;
  }

  open(view: View): void {
    this.#stack.push(view);
  }

  /** False if only the list is open. */
  close(): boolean {
    if (this.#stack.length === 1) return false;
    this.#stack.pop()!.close?.();
    return true;
  }

  closeAll(): void {
    for (const view of this.#stack.splice(1)) view.close?.();
  }

  /** Has every view catch up with the log. */
  sync(): void {
    for (const view of this.#stack) view.sync?.();
  }
}
