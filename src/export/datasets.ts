import { outdatedLabels } from '../index/judged.ts';
import { tally } from '../model/collections.ts';
import { keyOf } from '../model/hash.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { JobPool } from '../io/job-pool.ts';
import { verdictIn } from '../model/labels.ts';
import { rowsWhere } from '../query/choices.ts';
import { ExampleReader } from './example-reader.ts';
import type { Example, Part } from './examples.ts';
import { pairUp } from './pairing.ts';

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

/** The answers to one prompt. Only records are kept, since the texts of a large log would not fit in memory. */
interface Group {
  good: number[];
  bad: number[];
  /** How many of them are in no pair with a correction. */
  unused: number;
  promptKey: number;
}

const EMPTY_KEY = keyOf('');
const CONTRADICTED = 'judged both good and bad';

/** Equal for equal messages, whichever parts they came in. */
const keyOfAll = (parts: readonly Part[]): number =>
  keyOf(parts.reduce((keys, { key }) => (key === EMPTY_KEY ? keys : `${keys} ${key}`), ''));
const list = (...parts: Part[]): string => `[${parts.flatMap(({ json }) => json || []).join(',')}]`;

/** Turns judged rows into the lines of a training set, leaving out what would teach the wrong thing. */
export class Dataset {
  readonly #index: LogIndex;
  readonly #reader: ExampleReader;
  readonly #options: DatasetOptions;
  readonly #written = new Set<number>();
  /** The texts that have each verdict anywhere in the log. */
  readonly #texts = { good: new Set<number>(), bad: new Set<number>() };
  readonly #groups = new Map<string, Group>();
  readonly #grouped = new Set<number>();
  #lines: DatasetLine[] = [];

  constructor(index: LogIndex, pool: JobPool, options: DatasetOptions) {
    const { format } = options;
    this.#index = index;
    this.#reader = new ExampleReader(index, pool, format === 'kto' || format === 'dpo' ? 'trl' : 'openai');
    this.#options = options;
  }

  async *lines(rows: Uint32Array): AsyncGenerator<DatasetLine[]> {
    const { format, withProvenance } = this.#options;
    const detail = withProvenance ? 'provenance' : 'text';
    const judged = this.#judged(rows);
    if (judged.length === 0) return;
    await this.#learnTexts('bad');
    if (format !== 'sft' && this.#texts.bad.size > 0) await this.#learnTexts('good');

    for await (const { examples, secrets, records } of this.#reader.read(judged, detail)) {
      for (const name of secrets) this.#options.secrets.push(name);
      for (const [at, example] of examples.entries()) {
        const { prompt, answer, corrections } = example;
        if (!prompt || (!answer && (format !== 'sft' || corrections.length === 0))) this.#leaveOut('empty');
        else if (format === 'sft') this.#addBest(example, prompt);
        else if (format === 'kto') this.#addJudged(example, prompt, answer!);
        else this.#addToPairs(example, prompt, answer!, records[at]!);
      }
      yield this.#lines.splice(0);
    }

    const waiting: Example[] = [];
    for await (const { examples } of this.#reader.read(this.#paired(), detail)) {
      for (const example of examples) {
        if (waiting.push(example) === 2) this.#addPair(...(waiting.splice(0) as [Example, Example]));
      }
      yield this.#lines.splice(0);
    }
  }

  /** Like a dispute, a contradiction counts whether or not the query matches both of its sides. */
  async #learnTexts(verdict: 'good' | 'bad'): Promise<void> {
    const index = this.#index;
    const judged = rowsWhere(
      index.timeline.all,
      (record) =>
        index.verdictOf(record) === verdict && !index.isAmbiguous(record) && !this.#isOutdated(record),
    );
    for await (const { examples } of this.#reader.read(Array.from(judged), 'keys')) {
      for (const { prompt, steps, answer } of examples)
        if (prompt && answer) this.#texts[verdict].add(keyOfAll([prompt, steps, answer]));
    }
  }

  /** Whether every verdict on a record was given for other content than it has now. */
  #isOutdated(record: number): boolean {
    const outdated = outdatedLabels(this.#index, record);
    return (
      outdated.length > 0 &&
      this.#index.labels.standing(record).every((link) => !verdictIn(link.value) || outdated.includes(link))
    );
  }

  #judged(rows: Uint32Array): number[] {
    const index = this.#index;
    const { labels } = index;
    const judged: number[] = [];
    let unjudged = 0;
    for (let at = 0; at < rows.length; at++) {
      const record = rows[at]!;
      const verdict = index.verdictOf(record);
      if (verdict === null) unjudged++;
      else if (index.isAmbiguous(record)) this.#leaveOut('with an ambiguous id');
      else if (verdict === 'disputed') this.#leaveOut('disputed');
      else if (verdict === 'bad' && this.#options.format === 'sft' && !this.#reader.hasCorrection(record))
        this.#leaveOut('bad with no correction');
      else if (this.#isOutdated(record)) this.#leaveOut('changed since it was judged (is:changed)');
      else judged.push(record);
    }
    const isRetracted = (record: number): boolean =>
      index.verdictOf(record) === null && labels.history(record).some((link) => link.retracted);
    const retracted = new Set([...labels.parents].filter(isRetracted));
    const withdrawn = retracted.size === 0 ? 0 : rows.filter((record) => retracted.has(record)).length;
    this.#leaveOut('retracted', withdrawn);
    this.#leaveOut('with no verdict', unjudged - withdrawn);
    return judged;
  }

  #isContradicted(text: readonly Part[], { isGood }: Pick<Example, 'isGood'>): boolean {
    const opposed = this.#texts[isGood ? 'bad' : 'good'];
    return opposed.size > 0 && opposed.has(keyOfAll(text));
  }

  /** Those that change the answer, and that nobody judged bad as an answer to the same prompt. */
  #usableCorrections({ corrections, answer }: Example, prompt: Part): Part[] {
    return corrections.filter((correction) => {
      if (correction.key === answer?.key) this.#leaveOut('with a correction that changes nothing');
      else if (this.#isContradicted([prompt, correction], { isGood: true })) this.#leaveOut(CONTRADICTED);
      else return true;
      return false;
    });
  }

  #addBest(example: Example, prompt: Part): void {
    const add = (...text: [Part, ...Part[]]): void =>
      this.#add(`"messages":${list(...text)}`, text, [example]);
    const { steps, answer, isGood, corrections } = example;
    if (!isGood) {
      if (corrections.length === 0) this.#leaveOut('bad with no correction');
      for (const correction of this.#usableCorrections(example, prompt)) add(prompt, correction);
    } else if (this.#isContradicted([prompt, steps, answer!], example)) this.#leaveOut(CONTRADICTED);
    else add(prompt, steps, answer!);
  }

  #addJudged(example: Example, prompt: Part, answer: Part): void {
    const { steps, isGood } = example;
    const text = [prompt, steps, answer] as const;
    if (this.#isContradicted(text, example)) return this.#leaveOut(CONTRADICTED);
    this.#add(`"prompt":${list(prompt)},"completion":${list(steps, answer)},"label":${isGood}`, text, [
      example,
    ]);
  }

  #addToPairs(example: Example, prompt: Part, answer: Part, record: number): void {
    const { steps, firstStep, isGood, corrections } = example;
    // OpenAI compares one message with one, so all that comes before them must be shared.
    const isOpenAi = this.#options.format === 'openai-dpo';
    for (const correction of this.#usableCorrections(example, prompt))
      this.#addPreference([prompt], [correction], isOpenAi ? [firstStep ?? answer] : [steps, answer], [
        example,
      ]);

    const unused = Number(corrections.length === 0);
    const text = [prompt, steps, answer];
    if (this.#isContradicted(text, example)) return this.#leaveOut(CONTRADICTED, unused);
    if (this.#grouped.has(keyOfAll(text))) return this.#leaveOut('duplicate', unused);
    this.#grouped.add(keyOfAll(text));
    const name = `${prompt.key} ${isOpenAi ? steps.key : ''}`;
    const group = this.#groups.get(name) ?? { good: [], bad: [], unused: 0, promptKey: prompt.key };
    group[isGood ? 'good' : 'bad'].push(record);
    group.unused += unused;
    this.#groups.set(name, group);
  }

  /** The records of every pair, each good one followed by a bad one. */
  #paired(): number[] {
    const groups = [...this.#groups.values()];
    const promptsWith = (side: 'good' | 'bad'): Set<number> =>
      new Set(groups.filter((group) => group[side].length > 0).map(({ promptKey }) => promptKey));
    const [withGood, withBad] = [promptsWith('good'), promptsWith('bad')];
    return groups.flatMap(({ good, bad, unused, promptKey }) => {
      const hasBoth = withGood.has(promptKey) && withBad.has(promptKey);
      if (good.length === 0 || bad.length === 0)
        this.#leaveOut(hasBoth ? 'with different tool calls' : 'unpaired', unused);
      return pairUp(good, bad);
    });
  }

  #addPair(good: Example, bad: Example): void {
    const from = [good, bad];
    if (this.#options.format === 'openai-dpo')
      this.#addPreference([good.prompt!, good.steps], [good.answer!], [bad.answer!], from);
    else this.#addPreference([good.prompt!], [good.steps, good.answer!], [bad.steps, bad.answer!], from);
  }

  #addPreference(input: [Part, ...Part[]], chosen: Part[], rejected: Part[], from: readonly Example[]): void {
    const [before, better, worse] = [input, chosen, rejected].map((parts) => list(...parts));
    const members =
      this.#options.format === 'openai-dpo'
        ? `"input":{"messages":${before}},"preferred_output":${better},"non_preferred_output":${worse}`
        : `"prompt":${before},"chosen":${better},"rejected":${worse}`;
    this.#add(members, [...input, ...chosen, ...rejected], from);
  }

  #add(members: string, parts: readonly [Part, ...Part[]], from: readonly Example[]): void {
    const key = keyOfAll(parts);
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
