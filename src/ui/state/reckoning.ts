import type { LogIndex } from '../../index/log-index.ts';
import { messageOf } from '../../model/errors.ts';
import type { Uses } from './parts.ts';

export type ReckoningNeeds = Uses<'store' | 'reviewer' | 'onChange'>;

/**
 * Figures that are worked out from the log between keys, and again when it changes. Until then the last ones
 * stand, unless they are of an index that has been replaced, or hold verdicts that are now hidden.
 */
export class Reckoning<Result> {
  /** Why there are none. */
  failure: string | undefined;
  readonly #needs: ReckoningNeeds;
  readonly #work: () => Promise<Result>;
  #last: { index: LogIndex; sight: string | false; result: Result } | undefined;
  #running: Promise<void> | undefined;
  #isOutdated = true;
  #unsubscribe: (() => void) | undefined;

  constructor(needs: ReckoningNeeds, work: () => Promise<Result>) {
    this.#needs = needs;
    this.#work = work;
  }

  /** Asking for it keeps it up to date, until `pause`. */
  get result(): Result | undefined {
    const { store } = this.#needs;
    this.#unsubscribe ??= store.subscribe(() => (this.#isOutdated = true));
    if (this.#isOutdated) this.#running ??= this.#run();
    const last = this.#last;
    return last?.index === store.index && last.sight === this.#sight ? last.result : undefined;
  }

  /** For a key that was typed ahead of the first result. */
  async first(): Promise<Result | undefined> {
    while (this.result === undefined && this.#running) await this.#running;
    return this.result;
  }

  pause(): void {
    this.#unsubscribe?.();
    [this.#unsubscribe, this.#isOutdated] = [undefined, true];
  }

  get #sight(): string | false {
    const { isBlind, name } = this.#needs.reviewer;
    return isBlind && name;
  }

  async #run(): Promise<void> {
    const { store, onChange } = this.#needs;
    const { index } = store;
    this.#isOutdated = false;
    try {
      await store.load();
      this.#isOutdated = store.index !== index || !this.#unsubscribe;
      if (!this.#isOutdated) this.#last = { index, sight: this.#sight, result: await this.#work() };
      this.failure = undefined;
    } catch (error) {
      this.#last = undefined;
      if (store.index === index) this.failure = messageOf(error);
    }
    this.#running = undefined;
    onChange();
  }
}
