import { outdatedLabels } from '../index/judged.ts';
import type { LogIndex } from '../index/log-index.ts';
import { packRows } from '../index/row-packs.ts';
import type { JobPool } from '../io/job-pool.ts';
import { makeExamples, type ExampleInput, type Examples } from './examples.ts';
import type { Convention } from './messages.ts';

/** A job holds the thread that runs it, so it takes only so much of its turns' tool calls. */
const MOST_COMPANION_BYTES = 2 ** 20;

/** Reads judged records as examples, a batch at a time. */
export class ExampleReader {
  readonly #index: LogIndex;
  readonly #pool: JobPool;
  readonly #convention: Convention;

  constructor(index: LogIndex, pool: JobPool, convention: Convention) {
    this.#index = index;
    this.#pool = pool;
    this.#convention = convention;
  }

  /** Whether one was ever given, which is far quicker to tell than whether one stands. */
  hasCorrection(record: number): boolean {
    return this.#index.labels.everPutOn(record).some((link) => link.correction !== '');
  }

  async *read(
    records: readonly number[],
    detail: ExampleInput['detail'],
  ): AsyncGenerator<Examples & { records: Uint32Array }> {
    for await (const [batch, { pack }] of this.#pool.map(makeExamples, this.#inputs(records, detail)))
      yield { ...batch, records: pack.bodies.records };
  }

  *#inputs(records: readonly number[], detail: ExampleInput['detail']): Generator<ExampleInput> {
    const index = this.#index;
    const hasTurns = index.hasValues('turn');
    for (let to = 0; to < records.length;) {
      const from = to;
      const companions = new Map<number, number[]>();
      for (let bytes = 0; to < records.length && to - from < 4096 && bytes < MOST_COMPANION_BYTES; to++) {
        const record = records[to]!;
        if (detail !== 'provenance' && !hasTurns && !this.hasCorrection(record)) continue;
        const outdated = outdatedLabels(index, record);
        const own = index.labels
          .standing(record)
          .flatMap((link) => (outdated.includes(link) ? [] : link.record))
          .concat(hasTurns ? index.callsOf(index.require(record)) : []);
        companions.set(record, own);
        for (const companion of own) bytes += index.sizeOf(companion);
      }
      for (const pack of packRows(index, records.slice(from, to), (record) => companions.get(record) ?? []))
        yield { pack, convention: this.#convention, detail };
    }
  }
}
