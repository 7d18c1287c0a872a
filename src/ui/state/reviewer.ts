import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import type { Labeller } from '../../labels/labeller.ts';
import { Refusal } from './messages.ts';

/** Who has the keyboard, and whether others' verdicts are hidden from them. */
export class Reviewer {
  readonly #store: Store;
  readonly #labeller: Labeller;
  #isBlind = false;
  #previous: string | undefined;
  #blinded: LogIndex | undefined;

  constructor(store: Store, labeller: Labeller) {
    this.#store = store;
    this.#labeller = labeller;
    store.subscribe(() => this.#isBlind && store.index !== this.#blinded && this.#blind());
  }

  get name(): string {
    return this.#labeller.actor;
  }

  /** Who had the keyboard before. */
  get previous(): string | undefined {
    return this.#previous;
  }

  get isBlind(): boolean {
    return this.#isBlind;
  }

  become(name: string): void {
    [this.#previous, this.#labeller.actor] = [this.name, name];
  }

  /** For what cannot be shown without others' verdicts. */
  assertSighted(): void {
    if (this.#isBlind) throw new Refusal("That would show others' verdicts; press b to leave blind mode");
  }

  /** Hides others' verdicts from whoever has the keyboard now, or shows them. */
  setBlind(isBlind: boolean): void {
    this.#isBlind = isBlind;
    this.#blind();
    this.#store.settle();
  }

  #blind(): void {
    this.#blinded = this.#store.index;
    this.#blinded.labels.hideOthersFrom(this.#isBlind ? this.name : undefined);
  }
}
