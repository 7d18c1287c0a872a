import { asText, type JsonObject } from '../../text/json.ts';
import type { Quote } from '../transcripts/quote.ts';

type Channel = 'queue' | 'attachment';

/** What was typed while the agent worked. Some versions record it only as it enters and leaves their queue. */
export class Queue {
  #waiting: Quote[] = [];
  /** Texts that have been told once, from the queue or from an attachment, and may come again from the other. */
  readonly #told = new Map<string, Channel>();

  /** Gives the prompt that this operation hands to the running turn, if it is sure which. */
  apply({ operation, content }: JsonObject, typed: Quote): Quote | undefined {
    if (operation === 'enqueue') return void this.#waiting.push(typed);
    if (operation === 'popAll') return void (this.#waiting = []);
    const isSure = asText(content) !== '' || this.#waiting.every(({ value }) => value !== '');
    const at = asText(content) === '' ? 0 : this.#waiting.findIndex(({ value }) => value === typed.value);
    const [taken] = at < 0 ? [] : this.#waiting.splice(at, 1);
    const isPrompt = operation === 'remove' && isSure && taken !== undefined && /^[^/!]/.test(taken.value);
    return isPrompt && this.isNew(taken, 'queue') ? taken : undefined;
  }

  isNew({ value }: Quote, channel: Channel): boolean {
    if ((this.#told.get(value) ?? channel) !== channel) return !this.#told.delete(value);
    this.#told.set(value, channel);
    return true;
  }
}
