import type { Step } from '../../model/step.ts';
import type { JsonObject } from '../../text/json.ts';
import type { Message } from '../messages/message.ts';

/** What a row holds, whatever its layout. */
export interface Conversation {
  messages: Message[];
  /** The whole conversation with the reply that was passed over, if the row is a pair. */
  rejected?: Message[];
  tools?: unknown;
  /** What is known of the last turn. */
  outcome?: Pick<Step, 'at' | 'status' | 'error' | 'usage'>;
  model?: string;
  /** What its owner calls it, where it has no prompt to go by. */
  name?: string;
  /** The row's other columns. */
  details: JsonObject;
}

/** The answers within a prompt are there to be read, not learnt. `reply` may go on with the last of them. */
export function prompted(prompt: readonly Message[], reply: readonly Message[]): Message[] {
  const asked = prompt.findLastIndex(({ role, results }) => role === 'user' && results.length === 0);
  return [...prompt.map((message, at) => (at < asked ? { ...message, isContext: true } : message)), ...reply];
}
