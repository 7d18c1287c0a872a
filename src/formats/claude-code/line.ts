import type { JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Quoter } from '../transcripts/quote.ts';
import type { TEXTS } from './texts.ts';

/** A record, with where it stands and the conversation that it adds to. */
export interface Line {
  record: JsonObject;
  quote: Quoter<typeof TEXTS>;
  moment: Moment;
  conversation: Conversation;
}
