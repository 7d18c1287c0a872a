import type { Store } from '../../ingest/store.ts';
import { homeOf } from '../../io/user-folders.ts';
import { groupBy, tally } from '../../model/collections.ts';
import type { Example, Part } from '../examples.ts';
import { DATASETS, DEFAULT_CONTEXT, type DatasetFormat, type DatasetOptions } from '../export-formats.ts';
import { hasCorrection, isAction, Verdicts, type Candidate } from './candidates.ts';
import { CAUSES, type LeaveOut } from './causes.ts';
import { Conversations } from './conversations.ts';
import { ExampleReader } from './example-reader.ts';
import { lineOf, type Lesson } from './layouts.ts';
import { Pairing } from './pairing.ts';

export interface DatasetLine {
  text: string;
  /** Equal for the lines that must be on one side of a split. */
  topic: number;
}

/** The keys are hashes already, so weighing each differently is enough. */
const keyOfAll = (...parts: (Part | undefined)[]): number =>
  parts.reduce((sum, part) => sum * Math.SQRT1_2 + (part?.key ?? 0), 0);

/** Turns judged rows into the lines of a training set, leaving out what would teach the wrong thing. */
export class Dataset {
  /** How many rows are in no example, by cause. */
  readonly leftOut = new Map<string, number>();
  readonly secrets: string[] = [];
  /** How many lines have less context than the model had. */
  shortened = 0;
  /** Whether the lines may differ in their members, as they do with calls, earlier turns or tools. */
  readonly mayVary: boolean;

  readonly #format: DatasetFormat;
  readonly #detail: 'text' | 'provenance';
  readonly #reader: ExampleReader;
  readonly #verdicts: Verdicts;
  readonly #candidates: Candidate[];
  readonly #pairing: Pairing;
  readonly #written = new Set<number>();
  readonly #paired = new Set<number>();
  /** The texts that have each verdict anywhere in the log. */
  readonly #texts = { good: new Set<number>(), bad: new Set<number>() };
  readonly #lines: DatasetLine[] = [];

  constructor(store: Store, rows: Uint32Array, options: DatasetOptions & { format: DatasetFormat }) {
    const { index } = store;
    const { format, context = DEFAULT_CONTEXT, serialCalls = false } = options;
    const { method, convention } = DATASETS[format];
    const conversations = new Conversations(index);
    const ownHome = homeOf(store.options.env);
    this.#format = format;
    this.#detail = options.provenance ? 'provenance' : 'text';
    this.#reader = new ExampleReader(store, conversations, {
      convention,
      serialCalls,
      context,
      masks: format === 'sft',
      ownHome,
    });
    this.#pairing = new Pairing({ needsSameWork: format === 'openai-dpo' });
    this.#verdicts = new Verdicts(index, conversations);
    this.#candidates = this.#verdicts.candidates(rows, this.#leaveOut).filter(({ isGood, judged }) => {
      if (isGood || method !== 'imitation' || hasCorrection(index, judged)) return true;
      this.#leaveOut(isAction(index, judged) ? 'notAnswer' : 'uncorrected');
      return false;
    });
    this.mayVary = this.#candidates.some(
      ({ record }) =>
        conversations.of(record) || (index.valueOf('tool', record) !== '' && !isAction(index, record)),
    );
  }

  async *lines(): AsyncGenerator<DatasetLine[]> {
    if (this.#candidates.length === 0) return;
    const { method } = DATASETS[this.#format];
    await this.#learnTexts('bad');
    if (method !== 'imitation' && this.#texts.bad.size > 0) await this.#learnTexts('good');

    const chosen = this.#format === 'sft' ? await this.#withSessionsWhole() : this.#candidates;
    for await (const { examples, candidates, secrets } of this.#reader.read(chosen, this.#detail)) {
      for (const name of secrets) this.secrets.push(name);
      for (const [at, example] of examples.entries()) {
        const candidate = candidates[at]!;
        if (method === 'imitation' && !candidate.isGood && example.prompt) this.#addCorrections(example);
        else if (example.flaw) this.#leaveOut(example.flaw);
        else if (method === 'pairs') this.#addToPairs(example, candidate);
        else if (this.#isContradicted(example, example.reply, candidate)) this.#leaveOut('contradicted');
        else this.#add({ from: [example], reply: example.reply!, isGood: candidate.isGood });
      }
      yield this.#lines.splice(0);
    }

    const waiting: Example[] = [];
    for await (const { examples } of this.#reader.read(this.#pairing.pairs(this.#leaveOut), this.#detail)) {
      for (const example of examples) {
        if (waiting.push(example) < 2) continue;
        const from = waiting.splice(0) as [Example, Example];
        this.#add({ from, reply: from[0].reply!, isGood: true, worse: from[1].reply });
      }
      yield this.#lines.splice(0);
    }
  }

  /** Like a dispute, a contradiction counts whether or not the query matches both of its sides. */
  async #learnTexts(verdict: 'good' | 'bad'): Promise<void> {
    for await (const { examples } of this.#reader.read(this.#verdicts.all(verdict), 'keys'))
      for (const { prompt, reply } of examples) if (reply) this.#texts[verdict].add(keyOfAll(prompt, reply));
  }

  /** The candidates, with the usable turns of each good session as one. */
  async #withSessionsWhole(): Promise<Candidate[]> {
    const sessionOf = ({ record, isGood }: Candidate): number =>
      isGood ? this.#verdicts.goodSessionOf(record) : -1;
    const vouchedFor = this.#candidates.filter((candidate) => sessionOf(candidate) >= 0);
    if (vouchedFor.length === 0) return this.#candidates;
    const unusable = new Set<Candidate>();
    for await (const { examples, candidates } of this.#reader.read(vouchedFor, 'keys')) {
      for (const [at, example] of examples.entries()) {
        const isTorn = this.#isContradicted(example, example.reply, candidates[at]!);
        if (!example.flaw && !isTorn) continue;
        this.#leaveOut(example.flaw ?? 'contradicted');
        unusable.add(candidates[at]!);
      }
    }
    const usable = this.#candidates.filter((candidate) => !unusable.has(candidate));
    const groups = groupBy(usable, (candidate) =>
      sessionOf(candidate) < 0 ? candidate : sessionOf(candidate),
    );
    return Array.from(groups, ([judged, [first, ...others]]) =>
      typeof judged === 'number' ? { ...first!, judged, also: others.map(({ record }) => record) } : first!,
    );
  }

  #isContradicted({ prompt }: Example, reply: Part | undefined, { isGood }: { isGood: boolean }): boolean {
    const opposed = this.#texts[isGood ? 'bad' : 'good'];
    return opposed.size > 0 && opposed.has(keyOfAll(prompt, reply));
  }

  /** Adds those that change the answer, and that nobody judged bad as an answer to the same prompt. */
  #addCorrections(example: Example, worse?: Part): void {
    if (example.corrections.length === 0 && !worse) this.#leaveOut('uncorrected');
    for (const reply of example.corrections) {
      if (reply.isIdle) this.#leaveOut('idleCorrection');
      else if (this.#isContradicted(example, reply, { isGood: true })) this.#leaveOut('contradicted');
      else this.#add({ from: [example], reply, isGood: true, worse });
    }
  }

  #addToPairs(example: Example, candidate: Candidate): void {
    const { prompt, reply, corrections } = example;
    this.#addCorrections(example, reply);
    const unused = Number(corrections.length === 0);
    if (this.#isContradicted(example, reply, candidate)) return this.#leaveOut('contradicted', unused);
    if (this.#paired.has(keyOfAll(prompt, reply))) return this.#leaveOut('duplicate', unused);
    this.#paired.add(keyOfAll(prompt, reply));
    if (candidate.isGood && example.rejected) this.#addOwnPair(example);
    else this.#pairing.add(candidate, example);
  }

  /** A good verdict on a reply that came with a worse one confirms the pair. */
  #addOwnPair(example: Example): void {
    const { reply, rejected, workKey } = example;
    if (rejected!.key === reply!.key) this.#leaveOut('unpaired');
    else if (this.#format === 'openai-dpo' && rejected!.workKey !== workKey) this.#leaveOut('otherCalls');
    else if (this.#isContradicted(example, rejected, { isGood: false })) this.#leaveOut('contradicted');
    else this.#add({ from: [example], reply: reply!, isGood: true, worse: rejected });
  }

  #add(lesson: Lesson): void {
    const [{ prompt, topic, isShortened }] = lesson.from;
    const key = keyOfAll(prompt, lesson.reply, lesson.worse);
    if (this.#written.has(key)) return this.#leaveOut('duplicate');
    this.#written.add(key);
    this.shortened += Number(isShortened);
    this.#lines.push({ text: lineOf(this.#format, lesson), topic });
  }

  readonly #leaveOut: LeaveOut = (cause, count = 1) => {
    if (count > 0) tally(this.leftOut, CAUSES[cause], count);
  };
}
