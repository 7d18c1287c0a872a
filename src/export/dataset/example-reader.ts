import { outdatedLabels } from '../../index/judged.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { packRows, type RowPack } from '../../index/row-packs.ts';
import type { JobPool } from '../../io/job-pool.ts';
import { makeExamples, type Example, type ExampleInput, type Recipe } from '../examples.ts';
import { hasCorrection, type Candidate } from './candidates.ts';
import type { Conversation, Conversations } from './conversations.ts';

/** Each brings its context, so a job of many would have a large output. */
const MOST_TURNS = 32;
const MOST_ALONE = 4096;

export interface Batch {
  examples: Example[];
  /** The one that each example was made from. */
  candidates: readonly Candidate[];
  secrets: string[];
}

/** Reads candidates as examples, a batch at a time and in their order. */
export class ExampleReader {
  readonly #index: LogIndex;
  readonly #pool: JobPool;
  readonly #conversations: Conversations;
  readonly #recipe: Recipe;
  readonly #turnPacks = new Map<number, RowPack>();

  constructor(
    { index, pool }: { index: LogIndex; pool: JobPool },
    conversations: Conversations,
    recipe: Recipe,
  ) {
    this.#index = index;
    this.#pool = pool;
    this.#conversations = conversations;
    this.#recipe = recipe;
  }

  async *read(candidates: readonly Candidate[], detail: ExampleInput['detail']): AsyncGenerator<Batch> {
    let from = 0;
    for await (const [made] of this.#pool.map(makeExamples, this.#inputs(candidates, detail)))
      yield { ...made, candidates: candidates.slice(from, (from += made.examples.length)) };
  }

  *#inputs(candidates: readonly Candidate[], detail: ExampleInput['detail']): Generator<ExampleInput> {
    const index = this.#index;
    const conversationAt = (at: number): Conversation | undefined =>
      this.#conversations.of(candidates[at]!.record);
    const labelsOf = (record: number): number[] => {
      if (detail !== 'provenance' && !hasCorrection(index, record)) return [];
      const outdated = outdatedLabels(index, record);
      return index.labels.standing(record).flatMap((link) => (outdated.includes(link) ? [] : link.record));
    };
    for (let from = 0; from < candidates.length;) {
      const conversation = conversationAt(from);
      const end = Math.min(candidates.length, from + (conversation ? MOST_TURNS : MOST_ALONE));
      let to = from + 1;
      while (to < end && conversationAt(to) === conversation) to++;
      const judged = candidates.slice(from, to).map((candidate) => candidate.judged);
      for (const pack of packRows(index, judged, labelsOf)) {
        const own = candidates.slice(from, (from += pack.keys.length));
        yield {
          pack,
          conversation: conversation && this.#turnsFor(own, conversation),
          recipe: this.#recipe,
          detail,
        };
      }
    }
  }

  #turnsFor(candidates: readonly Candidate[], { turns }: Conversation): ExampleInput['conversation'] {
    const learnt = candidates.map(({ record, also = [] }) =>
      [record, ...also].map((turn) => turns.indexOf(turn)),
    );
    const last = Math.max(...learnt.map((places) => places.at(-1)!));
    return { learnt, turns: turns.slice(0, last + 1).map((turn) => this.#packOf(turn)) };
  }

  #packOf(turn: number): RowPack {
    let pack = this.#turnPacks.get(turn);
    if (!pack) {
      [pack] = packRows(this.#index, [turn], () => this.#conversations.innerOf(turn));
      this.#turnPacks.set(turn, pack!);
    }
    return pack!;
  }
}
