import { AuditError, messageOf } from '../../model/errors.ts';
import type { Tone } from '../../text/line.ts';

/** A key that cannot act just now. Nothing has gone wrong. */
export class Refusal extends AuditError {}

/** A key that may have been meant for another entry. Those typed after it built on it, so they go too. */
export class Doubt extends Refusal {}

export interface Message {
  text: string;
  tone: Tone;
}

/** What the explorer has to say. It stays until the next key. */
export class Messages {
  #current: Message | undefined;

  get current(): Message | undefined {
    return this.#current;
  }

  say(text: string, tone: Tone = 'plain'): void {
    this.#current = { text, tone };
  }

  report(error: unknown): void {
    this.say(messageOf(error), error instanceof Refusal ? 'warn' : 'bad');
  }

  /** Does something that a review can go on without, and warns if it fails. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      return void this.say(messageOf(error), 'warn');
    }
  }

  clear(): void {
    this.#current = undefined;
  }
}
