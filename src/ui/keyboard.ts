import { AuditError } from '../model/errors.ts';
import type { Actions } from './actions/action.ts';
import { INTERRUPT_KEY } from './keys/binding.ts';
import { bindingFor } from './keys/table.ts';
import { Doubt } from './state/messages.ts';
import type { Uses } from './state/parts.ts';
import type { Outcome, Press, Scene } from './state/press.ts';
import type { Screen } from './state/screen.ts';

type Needs = Uses<'typedAhead' | 'messages' | 'prompts' | 'views' | 'cursor' | 'query' | 'focus'>;

/** Runs the action of each key, one at a time and in order, however the keys arrive. */
export class Keyboard {
  readonly #needs: Needs;
  readonly #actions: Actions;
  readonly #screen: Screen;
  #running: Promise<void> | undefined;
  /** The rest of a burst is still to come when one of its keys is doubted. */
  #doubted: Scene | undefined;

  constructor(needs: Needs, actions: Actions, screen: Screen) {
    this.#needs = needs;
    this.#actions = actions;
    this.#screen = screen;
  }

  press(key: string, text?: string): void {
    const press = { key, text, scene: this.#screen.scene };
    if (key === INTERRUPT_KEY) return void this.#actions.quit(press);
    if (press.scene === this.#doubted) return;
    this.#needs.typedAhead.add(press);
    this.#drain();
  }

  paste(text: string): void {
    this.press('paste', text);
  }

  /** Resolves when every key so far has been acted on. */
  async idle(): Promise<void> {
    while (this.#running) await this.#running;
  }

  #drain(): void {
    while (!this.#running) {
      const press = this.#needs.typedAhead.next();
      if (!press) break;
      this.#act(press);
    }
    this.#screen.invalidate();
  }

  #act(press: Press): void {
    const { messages, cursor } = this.#needs;
    messages.clear();
    cursor.claim();
    try {
      const outcome = this.#dispatch(press);
      if (outcome) this.#running = this.#await(outcome);
    } catch (error) {
      if (!(error instanceof AuditError)) throw error;
      this.#report(error);
    }
    this.#sync();
  }

  #dispatch(press: Press): Outcome {
    const { prompts, views, query, focus, typedAhead } = this.#needs;
    const { key, scene } = press;
    const receiver = prompts.top ?? views.top;
    const action = bindingFor(key, receiver.scope)?.keys[key] ?? (receiver.takes?.(key) && 'type');
    if (!action) {
      // Over a slow link, Esc and the next key arrive together and look like Alt with that key.
      if (key.startsWith('alt-'))
        typedAhead.putBack(['escape', key.slice(4)].map((one) => ({ key: one, scene })));
      return;
    }
    const run = (): Outcome => this.#actions[action](press);
    // A key in one burst with a query is meant for its matches, which have yet to show.
    const followsQuery = !prompts.top && views.top.walk && scene.matches !== query.matches;
    return followsQuery ? focus.whenComplete(run) : run();
  }

  async #await(outcome: Promise<void>): Promise<void> {
    await outcome.catch((error: unknown) => this.#report(error));
    this.#running = undefined;
    this.#sync();
    this.#drain();
  }

  #report(error: unknown): void {
    this.#needs.messages.report(error);
    if (!(error instanceof Doubt)) return;
    this.#needs.typedAhead.discard();
    this.#doubted = this.#screen.scene;
  }

  /** Not while a query is typed, so that a burst of typing searches once. */
  #sync(): void {
    if (!this.#needs.prompts.isQueryOpen) this.#needs.views.sync();
  }
}
