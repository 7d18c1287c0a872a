import type { JsonObject } from '../../text/json.ts';
import type { Conversation } from './conversation.ts';

/** Turns one program's records into conversations. */
export interface Dialect {
  /** False for a record of a type that it does not know. */
  add: (record: JsonObject) => boolean;
  conversations: () => Iterable<Conversation>;
}
