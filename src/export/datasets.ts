import { keyOf } from '../model/hash.ts';
import { tally } from '../query/choices.ts';
import { AMBIGUOUS, BAD, GOOD } from '../index/flags.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { JobPool } from '../io/job-pool.ts';
import { requireEntry } from '../index/rows.ts';
import { packRows } from '../index/row-packs.ts';
import { callsByTurn } from '../index/threads.ts';
import { makeExamples, type Example, type ExampleInput, type Part } from './examples.ts';

export type DatasetFormat = 'sft' | 'kto' | 'dpo' | 'openai-dpo';

export interface DatasetLine {
  text: string;
  /** Equal for lines with one prompt. */
  promptKey: number;
}

export interface DatasetOptions {
  format: DatasetFormat;
  withProvenance: boolean;
  /** Counts what is left out, by cause. */
  leftOut: Map<string, number>;
  secrets: string[];
}

/** An answer and the way to it. */
interface Completion {
  example: Example;
  answer: Part;
}

const list = (...parts: Part[]): string => `[${parts.flatMap(({ json }) => json || []).join(',')}]`;

/** Turns judged rows into the lines of a training set, leaving out what would teach the wrong thing. */
export class Dataset {
  readonly #index: LogIndex;
  readonly #pool: JobPool;
  readonly #options: DatasetOptions;
  readonly #written = new Set<number>();
  readonly #callsOf: (turnId: string) => readonly number[];
  #lines: DatasetLine[] = [];

  constructor(index: LogIndex, pool: JobPool, options: DatasetOptions) {
    this.#index = index;
    this.#pool = pool;
    this.#options = options;
    this.#callsOf = callsByTurn(index);
  }

  async *lines(rows: Uint32Array): AsyncGenerator<DatasetLine[]> {
    const { format } = this.#options;
    /** Only records are kept for pairing, since the texts of a large log would not fit in memory. */
    const byPrompt = new Map<number, { good: number[]; bad: number[]; unused: number }>();
    for await (const [{ examples, secrets }, { pack }] of this.#pool.map(
      makeExamples,
      this.#inputs(this.#judged(rows)),
    )) {
      this.#options.secrets.push(...secrets);
      for (const [at, example] of examples.entries()) {
        const { prompt, answer, isGood, corrections } = example;
        if (!prompt || (!answer && (format !== 'sft' || corrections.length === 0))) this.#leaveOut('empty');
        else if (example.isUnseen && answer) this.#leaveOut('judged before the answer came');
        else if (format === 'sft' || format === 'kto') this.#addSingle(example, prompt);
        else {
          for (const correction of corrections)
            this.#addPair({ example, answer: correction }, { example, answer: answer! });
          const group = byPrompt.get(prompt.key) ?? { good: [], bad: [], unused: 0 };
          group[isGood ? 'good' : 'bad'].push(pack.bodies.records[at]!);
          group.unused += Number(corrections.length === 0);
          byPrompt.set(prompt.key, group);
        }
      }
      yield this.#lines.splice(0);
    }
    for (const { good, bad, unused } of byPrompt.values()) {
      if (good.length === 0 || bad.length === 0) this.#leaveOut('unpaired', unused);
      else yield* this.#pairs(good, bad);
    }
  }

  #judged(rows: Uint32Array): number[] {
    const { records, labels } = this.#index;

    const judged: number[] = [];
    let unjudged = 0;
    for (let at = 0; at < rows.length; at++) {
      const record = rows[at]!;
      const verdict = records.flags[record]! & (GOOD | BAD);
      if (verdict === 0) unjudged++;
      else if (records.flags[record]! & AMBIGUOUS) this.#leaveOut('with an ambiguous id');
      else if (verdict === (GOOD | BAD)) this.#leaveOut('disputed');
      else if (verdict === BAD && this.#options.format === 'sft' && !this.#hasCorrection(record))
        this.#leaveOut('bad with no correction');
      else judged.push(record);
    }
    const isRetracted = (record: number): boolean =>
      (records.flags[record]! & (GOOD | BAD)) === 0 && labels.history(record).some((link) => link.retracted);
    const retracted = new Set([...labels.parents].filter(isRetracted));
    const withdrawn = retracted.size === 0 ? 0 : rows.filter((record) => retracted.has(record)).length;
    this.#leaveOut('retracted', withdrawn);
    this.#leaveOut('with no verdict', unjudged - withdrawn);
    return judged;
  }

  /** Whether one was ever given, which is far quicker to tell than whether one stands. */
  #hasCorrection(record: number): boolean {
    return this.#index.labels.everPutOn(record).some((link) => link.correction !== '');
  }

  *#inputs(records: readonly number[]): Generator<ExampleInput> {
    const index = this.#index;
    const { format, withProvenance } = this.#options;
    const hasTurns = index.records.facets.turn.values.length > 1;
    const companionsOf = (record: number): number[] => [
      ...(withProvenance || hasTurns || this.#hasCorrection(record)
        ? index.labels.standing(record).map((link) => link.record)
        : []),
      ...(hasTurns ? this.#callsOf(requireEntry(index, record).id) : []),
    ];
    const convention = format === 'kto' || format === 'dpo' ? 'trl' : 'openai';
    for (const pack of packRows(index, records, companionsOf)) yield { pack, convention, withProvenance };
  }

  #addSingle(example: Example, prompt: Part): void {
    const { steps, answer, isGood, corrections } = example;
    if (this.#options.format === 'kto') {
      return this.#add(
        `"prompt":${list(prompt)},"completion":${list(steps, answer!)},"label":${isGood}`,
        [prompt, steps, answer!],
        [example],
        isGood,
      );
    }
    const answers = isGood ? [answer!] : corrections.filter(({ key }) => key !== answer?.key);
    if (answers.length === 0) this.#leaveOut('bad with no correction');
    for (const best of answers)
      this.#add(`"messages":${list(prompt, steps, best)}`, [prompt, steps, best], [example], true);
  }

  *#pairs(good: readonly number[], bad: readonly number[]): Generator<DatasetLine[]> {
    const completions = (records: readonly number[]): Completion[] => {
      const examples = [...this.#inputs(records)].flatMap((input) => makeExamples.run(input).examples);
      const distinct = new Map(
        examples.map((example) => [`${example.steps.key} ${example.answer!.key}`, example]),
      );
      this.#leaveOut('duplicate', examples.length - distinct.size);
      return Array.from(distinct.values(), (example) => ({ example, answer: example.answer! }));
    };
    const rejected = completions(bad);
    for (const chosen of completions(good)) {
      for (const worse of rejected) this.#addPair(chosen, worse);
      yield this.#lines.splice(0);
    }
  }

  #addPair(chosen: Completion, rejected: Completion): void {
    const prompt = chosen.example.prompt!;
    const [steps, otherSteps] = [chosen.example.steps, rejected.example.steps];
    const isOpenAi = this.#options.format === 'openai-dpo';
    if (steps.key === otherSteps.key && chosen.answer.key === rejected.answer.key)
      return this.#leaveOut('with one answer on both sides');
    // OpenAI compares last messages only, so the calls before them must be shared.
    if (isOpenAi && steps.key !== otherSteps.key) return this.#leaveOut('with different tool calls');
    const members = isOpenAi
      ? `"input":{"messages":${list(prompt, steps)}},"preferred_output":${list(chosen.answer)},"non_preferred_output":${list(rejected.answer)}`
      : `"prompt":${list(prompt)},"chosen":${list(steps, chosen.answer)},"rejected":${list(otherSteps, rejected.answer)}`;
    this.#add(
      members,
      [prompt, steps, chosen.answer, otherSteps, rejected.answer],
      [...new Set([chosen.example, rejected.example])],
      true,
    );
  }

  #add(
    members: string,
    parts: readonly [Part, ...Part[]],
    from: readonly Example[],
    isPositive: boolean,
  ): void {
    const key = keyOf(`${parts.map((part) => part.key).join()} ${isPositive}`);
    if (this.#written.has(key)) return this.#leaveOut('duplicate');
    this.#written.add(key);
    const provenance = this.#options.withProvenance
      ? `,"provenance":[${from.map((example) => example.provenance).join(',')}]`
      : '';
    this.#lines.push({ text: `{${members}${provenance}}\n`, promptKey: parts[0].key });
  }

  #leaveOut(cause: string, count = 1): void {
    if (count > 0) tally(this.#options.leftOut, cause, count);
  }
}
