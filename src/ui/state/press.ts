import type { Shown } from './cards.ts';
import type { Matches } from './matches.ts';

/** What was on screen when a key was pressed. */
export interface Scene {
  selected: Shown | undefined;
  matches: Matches;
  /** Grows whenever the log changes what is under the cursor. */
  era: number;
}

/** A key, or under the name `paste` some pasted text. */
export interface Press {
  key: string;
  text?: string;
  scene: Scene;
}

/** A promise if the work takes a while. Keys typed meanwhile are acted on after it, in order. */
export type Outcome = void | Promise<void>;

/** The keys that have not been acted on yet. */
export class TypedAhead {
  #presses: Press[] = [];

  add(press: Press): void {
    this.#presses.push(press);
  }

  next(): Press | undefined {
    return this.#presses.shift();
  }

  /** Makes some presses the next to be acted on. */
  putBack(presses: readonly Press[]): void {
    this.#presses = [...presses, ...this.#presses];
  }

  discard(): void {
    this.#presses = [];
  }
}
