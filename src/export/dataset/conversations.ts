import type { LogIndex } from '../../index/log-index.ts';
import { groupBy } from '../../model/collections.ts';
import { rowsWhere } from '../../query/choices.ts';

/** The turns of one agent in a session, or a run alone. */
export interface Conversation {
  /** Oldest first. */
  turns: number[];
  /** The record of the session, if this is its own conversation and not a subagent's; else -1. */
  session: number;
}

/** Which conversation each row belongs to, from the index alone. */
export class Conversations {
  readonly #index: LogIndex;
  readonly #byTurn = new Map<number, Conversation>();
  readonly #bySession = new Map<number, Conversation>();

  constructor(index: LogIndex) {
    this.#index = index;
    if (!index.hasValues('run')) return;
    const nameOf = (record: number): string => index.valueOf('run', record);
    const isInRun = (record: number): boolean =>
      index.sessions.of(record) >= 0 && index.isRow(index.sessions.of(record));
    const isTurn = (record: number): boolean =>
      isInRun(record) ? index.sessions.has(record) : index.valueOf('kind', record) === 'llm_call';
    const all = rowsWhere(index.timeline.all, (row) => nameOf(row) !== '' && index.isRow(row) && isTurn(row));
    for (const turns of groupBy(
      all,
      (turn) => `${nameOf(turn)}\n${index.valueOf('subagent', turn)}`,
    ).values()) {
      const first = turns[0]!;
      const isOwn = !isInRun(first) && index.valueOf('subagent', first) === '';
      const conversation = { turns, session: isOwn ? index.sessions.of(first) : -1 };
      for (const turn of turns) this.#byTurn.set(turn, conversation);
      if (conversation.session >= 0) this.#bySession.set(conversation.session, conversation);
    }
  }

  get sessions(): Iterable<number> {
    return this.#bySession.keys();
  }

  of(record: number): Conversation | undefined {
    return this.#byTurn.get(record);
  }

  turnsIn(session: number): readonly number[] | undefined {
    return this.#bySession.get(session)?.turns;
  }

  /** Whether it is exported as a part of its turn or run. */
  isInner(record: number): boolean {
    return this.#index.valueOf('run', record) !== '' && !this.#byTurn.has(record);
  }

  innerOf(turn: number): readonly number[] {
    const index = this.#index;
    return index.sessions.has(turn)
      ? Array.from(index.sessions.rowsOf(turn))
      : index.callsOf(index.require(turn));
  }
}
