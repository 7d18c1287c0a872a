import type { Entry } from '../model/entry.ts';
import { correctionOf } from '../model/entry-text.ts';
import { keyOf } from '../model/hash.ts';
import { verdictIn } from '../model/labels.ts';
import type { Job } from '../io/job-pool.ts';
import { rawRows, unpack, type RowPack, type Unpacked } from '../index/row-packs.ts';
import { asNumber, printableJson } from '../text/json.ts';
import { redact } from '../secrets/redact.ts';
import { assistantMessage, toolMessages, userMessage, wellFormedJson, type Convention } from './messages.ts';

/** Messages already written as JSON, so that the main thread only has to join them. */
export interface Part {
  json: string;
  /** Equal for equal text. */
  key: number;
}

/** A judged entry as the parts of a training example. */
export interface Example {
  isGood: boolean;
  /** Every verdict on it was given before the turn had its answer. */
  isUnseen: boolean;
  prompt: Part | undefined;
  /** The tool calls and results on the way to the answer; empty where there were none. */
  steps: Part;
  /** The first of those messages. */
  firstStep: Part | undefined;
  answer: Part | undefined;
  /** Each stands for the whole turn, steps and all. */
  corrections: Part[];
  /** JSON; empty unless it was asked for. */
  provenance: string;
}

export interface ExampleInput {
  /** Each row's companions are its standing labels and its tool calls. */
  pack: RowPack;
  convention: Convention;
  /** With `keys`, the parts have no JSON. */
  detail: 'keys' | 'text' | 'provenance';
}

export interface Examples {
  examples: Example[];
  secrets: string[];
}

const jsonOf = (value: unknown): string => wellFormedJson(printableJson(value));

const hasText = (text: string | undefined): text is string => text !== undefined && /\S/.test(text);

function provenanceOf(entry: Entry, labels: readonly Entry[]): unknown {
  return {
    id: entry.id,
    issue_id: entry.issue_id,
    model: entry.model,
    labels: labels.map(({ id, actor, label, reason }) => ({ id, reviewer: actor, label, reason })),
  };
}

function exampleOf(
  { entry, verdict, companions }: Unpacked,
  input: ExampleInput,
  onSecret: (name: string) => void,
): Example {
  const labels = companions.filter(({ kind }) => kind === 'label');
  const stepOf = (call: Entry): number => asNumber(call.extra?.step) ?? 0;
  const calls = companions
    .filter(({ kind }) => kind !== 'label')
    .toSorted((left, right) => stepOf(left) - stepOf(right));
  const clean = (text: string): string => redact(text, onSecret);
  const partOf = (messages: readonly unknown[]): Part => {
    const json = messages.map(jsonOf).join(',');
    return { json: input.detail === 'keys' ? '' : json, key: keyOf(json) };
  };
  const steps = toolMessages(redact(calls, onSecret), input.convention);
  const corrections = labels.filter(({ label = '' }) => verdictIn(label) === 'bad').map(correctionOf);
  const verdicts = labels.filter(({ label = '' }) => verdictIn(label));
  const isAnswered = hasText(entry.prompt) && hasText(entry.response) && !entry.extra?.ends_with_call;
  return {
    isGood: verdict === 'good',
    isUnseen: verdicts.length > 0 && verdicts.every(({ extra }) => extra?.unfinished),
    prompt: hasText(entry.prompt) ? partOf([userMessage(clean(entry.prompt))]) : undefined,
    steps: partOf(steps),
    firstStep: steps[0] && partOf([steps[0]]),
    answer: isAnswered ? partOf([assistantMessage(clean(entry.response!))]) : undefined,
    corrections: corrections.filter(hasText).map((text) => partOf([assistantMessage(clean(text))])),
    provenance: input.detail === 'provenance' ? jsonOf(redact(provenanceOf(entry, labels), onSecret)) : '',
  };
}

export const makeExamples: Job<ExampleInput, Examples> = {
  name: 'examples',
  run(input) {
    const secrets: string[] = [];
    return {
      examples: Array.from(rawRows(input.pack), (row) =>
        exampleOf(unpack(row), input, (name) => secrets.push(name)),
      ),
      secrets,
    };
  },
};
