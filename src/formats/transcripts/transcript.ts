import { Conversation } from './conversation.ts';
import { Drafts } from './draft.ts';
import { SessionDrafts } from './session-drafts.ts';

/** What a reader has made of one file so far. */
export class Transcript {
  readonly path: string;
  readonly drafts: Drafts;
  readonly sessions: SessionDrafts;
  /** What its forks call it. */
  name = '';
  /** The names of the sessions whose history it may repeat. */
  readonly ancestors = new Set<string>();
  readonly #conversations = new Map<string, Conversation>();

  constructor(format: string, path = '') {
    this.path = path;
    this.drafts = new Drafts(format);
    this.sessions = new SessionDrafts(this.drafts);
  }

  /** A file holds several where subagents write to it too. */
  conversation(name = ''): Conversation {
    let conversation = this.#conversations.get(name);
    if (!conversation) this.#conversations.set(name, (conversation = new Conversation(this)));
    return conversation;
  }

  /** What was read and has no step to stand in, for now: a name for each thing. */
  strays(): string[] {
    return [...this.#conversations.values()].flatMap((conversation) => conversation.strays());
  }
}
