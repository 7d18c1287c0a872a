import { asText, type JsonObject } from '../../text/json.ts';
import type { Conversation } from '../transcripts/conversation.ts';

/** A session is a tree of entries. The turns that are not on the way to the latest are undone. */
export class Tree {
  readonly #conversation: Conversation;
  /** Turns count from 1, and 0 is the start. */
  readonly #turnOfEntry = new Map<string, number>();
  readonly #turnBefore = [0];
  #turn = 0;
  #last = '';

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  has({ id }: JsonObject): boolean {
    return this.#turnOfEntry.has(asText(id));
  }

  /** Before an entry is told. True if it goes on from another than the last. */
  branches({ parentId }: JsonObject): boolean {
    const turn = parentId === null ? 0 : this.#turnOfEntry.get(asText(parentId));
    if (turn === undefined || asText(parentId) === this.#last) return false;
    const standing = new Set<number>();
    for (let at = (this.#turn = turn); at > 0; at = this.#turnBefore[at]!) standing.add(at);
    this.#conversation.moveTo(standing);
    return true;
  }

  /** After an entry is told. */
  add({ id }: JsonObject): void {
    while (this.#turnBefore.length <= this.#conversation.turnCount)
      this.#turn = this.#turnBefore.push(this.#turn) - 1;
    if (asText(id) !== '') this.#turnOfEntry.set((this.#last = asText(id)), this.#turn);
  }
}
