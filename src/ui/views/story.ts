import { signalFigures } from '../../analysis/signal-counts.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { threadOf, type Thread } from '../../index/threads.ts';
import type { Store } from '../../ingest/store.ts';
import { clamp } from '../geometry.ts';
import { Handle } from '../state/handle.ts';
import type { Direction, EntryTest, Walk } from '../state/walk.ts';

/** While a log loads, a thread is read again no more often than this. */
const REFRESH_MS = 250;

export interface PlacedEntry {
  handle: Handle;
  /** How many subagents deep it stands. */
  depth: number;
}

export interface StoryStep extends PlacedEntry {
  /** The turns that end with this step, the innermost first. */
  closes: PlacedEntry[];
}

/** A thread's steps, kept up to date, and the one that is selected. It has none while that entry is out of the log. */
export class Story implements Walk {
  readonly isStandIn = false;
  readonly #store: Store;
  /** The thread's record numbers belong to this index. */
  #read: { index: LogIndex; thread: Thread; count: number; time: number };
  #chosen: Handle;
  #at = 0;

  /** Undefined for an entry that belongs to no issue and no run. */
  static of(store: Store, handle: Handle): Story | undefined {
    const record = handle.recordIn(store.index);
    const thread = record === undefined ? undefined : threadOf(store.index, record);
    return thread && new Story(store, thread, handle);
  }

  private constructor(store: Store, thread: Thread, handle: Handle) {
    this.#store = store;
    this.#read = { index: store.index, thread, count: store.index.settledCount, time: 0 };
    this.#chosen = handle;
    this.select(handle);
  }

  get name(): string {
    return this.#read.thread.name;
  }

  get subject(): Thread['type'] {
    return this.#read.thread.type;
  }

  get length(): number {
    return this.#read.thread.steps.length;
  }

  get at(): number {
    return this.#at;
  }

  /** How many of its steps have each signal, the worst first. */
  get signals(): Record<string, number> {
    const { index, thread } = this.#read;
    const records = Uint32Array.from(thread.steps, ({ record }) => record);
    return signalFigures(index, records).signals;
  }

  get selected(): Handle | undefined {
    return this.step(this.#at)?.handle;
  }

  step(at: number): StoryStep | undefined {
    const { index, thread } = this.#read;
    const step = thread.steps[at];
    const held = ({ record, depth }: Thread['steps'][number]): PlacedEntry => ({
      handle: new Handle(index, record),
      depth,
    });
    return step && { ...held(step), closes: step.closes.map(held) };
  }

  select(handle: Handle): void {
    const { index, thread } = this.#read;
    const record = handle.recordIn(index);
    const at = thread.steps.findIndex((step) => step.record === record);
    if (at >= 0) this.move(at - this.#at);
  }

  move(by: number): void {
    this.#at = clamp(this.#at + by, 0, this.length - 1);
    this.#chosen = this.selected ?? this.#chosen;
  }

  find(direction: Direction, test: EntryTest = () => true): Handle | undefined {
    const { index, thread } = this.#read;
    for (let at = this.#at + direction; thread.steps[at]; at += direction)
      if (test(index, thread.steps[at]!.record)) return this.step(at)!.handle;
    return undefined;
  }

  sync(): void {
    const { index, isLoading } = this.#store;
    const read = this.#read;
    const isDue = !isLoading || performance.now() - read.time > REFRESH_MS;
    if (index === read.index && (index.settledCount === read.count || !isDue)) return;
    const record = this.#chosen.recordIn(index);
    const thread = record === undefined ? undefined : threadOf(index, record, read.thread);
    const at = thread?.steps.findIndex((step) => step.record === record) ?? -1;
    const shown = thread && at >= 0 ? thread : { ...read.thread, steps: [] };
    this.#read = { index, thread: shown, count: index.settledCount, time: performance.now() };
    this.move(at - this.#at);
  }
}
