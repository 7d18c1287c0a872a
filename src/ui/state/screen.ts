import type { Frame } from '../frame.ts';
import type { Scene } from './press.ts';

/** A frame, and what a key that is pressed on it refers to. */
export interface Picture {
  frame: Frame;
  scene: Scene;
}

/**
 * The store that React reads. A change becomes a frame before any other event is handled,
 * so a key always meets the state that is on screen.
 */
export class Screen {
  readonly #take: () => Picture;
  readonly #listeners = new Set<() => void>();
  #picture: Picture;
  #isFollowing = false;
  #isScheduled = false;

  constructor(take: () => Picture) {
    this.#take = take;
    this.#picture = take();
  }

  get scene(): Scene {
    return this.#picture.scene;
  }

  readonly current = (): Frame => this.#picture.frame;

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
    this.#picture = this.#take();
    for (const listener of this.#listeners) listener();
  }
}
