import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Frame } from '../frame.ts';
import type { Scene } from './press.ts';

/** A frame, and what a key that is pressed on it refers to. */
export interface Picture {
  frame: Frame;
  scene: Scene;
}

/** Resolves once the keys that were typed until now have been read, which takes a whole turn of the event loop. */
export const inputRead = (): Promise<void> => nextTurn().then(() => nextTurn());

/** Keeps the small parts that are as they were, so that their components are not drawn again. */
function sharing(before: Frame, frame: Frame): Frame {
  const same = (['size', 'room', 'header', 'notices', 'footer'] as const)
    .filter((part) => JSON.stringify(before[part]) === JSON.stringify(frame[part]))
    .map((part) => [part, before[part]]);
  return { ...frame, ...(Object.fromEntries(same) as Partial<Frame>) };
}

/** The store that React reads. A change becomes a frame before any other event is handled. */
export class Screen {
  readonly #take: () => Picture;
  readonly #listeners = new Set<() => void>();
  #frame: Frame;
  #scene: Scene;
  #isFollowing = false;
  #isScheduled = false;

  constructor(take: () => Picture) {
    this.#take = take;
    ({ frame: this.#frame, scene: this.#scene } = take());
  }

  /** What was on screen when a key that is read now was pressed. */
  get scene(): Scene {
    return this.#scene;
  }

  readonly current = (): Frame => this.#frame;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Until this is called, only `refresh` makes a frame. */
  follow(): void {
    this.#isFollowing = true;
    this.invalidate();
  }

  freeze(): void {
    this.#isFollowing = false;
  }

  /** Says that something changed. A burst of keys makes one frame. */
  invalidate(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      this.#isScheduled = false;
      if (this.#isFollowing) this.refresh();
    });
  }

  refresh(): void {
    const { frame, scene } = this.#take();
    this.#frame = sharing(this.#frame, frame);
    void inputRead().then(() => (this.#scene = scene));
    for (const listener of this.#listeners) listener();
  }
}
