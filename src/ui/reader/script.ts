import type { LogIndex } from '../../index/log-index.ts';
import { isTurn, sessionSteps } from '../../index/threads.ts';
import { Handle } from '../state/handle.ts';

/** `words`: what was said just before a call. `fold`: the line for the run of calls that starts with one. */
export type Part = 'head' | 'prompt' | 'words' | 'fold' | 'call' | 'answer';

/** A piece of a session that the cursor can stand on. */
export interface Passage {
  part: Part;
  /** The step that holds its text. */
  record: number;
  /** How many subagents deep it stands. */
  depth: number;
  /** The innermost turn that it is part of. */
  turn: number | undefined;
  /** How many of the session's own turns have begun by here. */
  turnNumber: number;
}

/** A subagent's words are folded away with its calls. */
const callParts = (depth: number): Part[] =>
  depth === 0 ? ['words', 'fold', 'call'] : ['fold', 'words', 'call'];

export const PASSAGES_A_CALL = 3;

/** Every passage that a session could show, in order. It comes from the index alone, and no step is read for it. */
export class Script {
  /** The records belong to this index. */
  readonly index: LogIndex;
  readonly passages: Passage[] = [];
  /** Where each of the session's own turns begins. */
  readonly turnStarts: number[] = [];
  readonly session: Handle | undefined;

  constructor(index: LogIndex, name: string) {
    this.index = index;
    const head = index.sessions.named(name);
    this.session = head < 0 ? undefined : new Handle(index, head);
    const turns: number[] = [];
    const add = (part: Part, { record, depth }: Pick<Passage, 'record' | 'depth'>): void =>
      void this.passages.push({
        part,
        record,
        depth,
        turn: turns[depth],
        turnNumber: this.turnStarts.length,
      });

    if (head >= 0) add('head', { record: head, depth: 0 });
    for (const step of sessionSteps(index, name)) {
      if (isTurn(index, step.record)) {
        turns[step.depth] = step.record;
        if (step.depth === 0) this.turnStarts.push(this.passages.length);
        add('prompt', step);
      } else for (const part of callParts(step.depth)) add(part, step);
      for (const turn of step.closes) {
        add('answer', turn);
        turns.length = turn.depth;
      }
    }
  }

  /** The step that holds a passage's text. */
  handleAt(at: number): Handle {
    return new Handle(this.index, this.passages[at]!.record);
  }

  /** Names a passage in a way that outlives the index. */
  nameAt(at: number): string {
    const { part, record } = this.passages[at]!;
    return `${part} ${this.index.keyOf(record)}`;
  }

  /** What a label there is for. The agent's words are its turn's, and a fold is no one step. */
  subjectAt(at: number): Handle | undefined {
    const passage = this.passages[at];
    if (!passage || passage.part === 'fold') return undefined;
    return new Handle(this.index, (passage.part === 'words' ? passage.turn : undefined) ?? passage.record);
  }

  deservesALook(at: number): boolean {
    const { record } = this.passages[at]!;
    return this.index.isFailed(record) || this.index.stateTest('flagged')(record);
  }

  /** Whether it is where one goes to see its step. A turn that failed or is flagged says so at its end. */
  isHome(at: number): boolean {
    const { part } = this.passages[at]!;
    if (part === 'prompt' || part === 'answer') return this.deservesALook(at) === (part === 'answer');
    return part === 'head' || part === 'call';
  }

  /** The place of a step's passage, or -1. */
  placeOf(handle: Handle, part?: Part): number {
    const record = handle.recordIn(this.index);
    return this.passages.findIndex(
      (passage, at) => passage.record === record && (part ? passage.part === part : this.isHome(at)),
    );
  }
}
