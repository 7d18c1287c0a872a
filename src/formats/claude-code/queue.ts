import { asText, type JsonObject } from '../../text/json.ts';
import type { Quote } from '../transcripts/quote.ts';

/** What was typed while the agent worked. Some versions record it only as it enters and leaves their queue. */
export class Queue {
  #waiting: Quote[] = [];
  /** Texts that have been told once, from the queue or from an attachment, and may come again from the other. */
  readonly #told = new Set<string>();

  /** Gives the prompt that this operation hands to the running turn, if it is sure which. */
  apply({ operation, content }: JsonObject, typed: Quote): Quote | undefined {
    if (operation === 'enqueue') return void this.#waiting.push(typed);
    if (operation === 'popAll') return void (this.#waiting = []);
    const isSure = asText(content) !== '' || this.#waiting.every(({ value }) => value !== '');
    const at = asText(content) === '' ? 0 : this.#waiting.findIndex(({ value }) => value === typed.value);
    const [taken] = at < 0 ? [] : this.#waiting.splice(at, 1);
    return operation === 'remove' && isSure && taken?.value && this.isNew(taken) ? taken : undefined;
  }

  isNew({ value }: Quote): boolean {
    return !this.#told.delete(value) && Boolean(this.#told.add(value));
  }

  /** The two records of one prompt stand between the same two replies. */
  forgetTold(): void {
    if (this.#told.size > 0) this.#told.clear();
  }
}
