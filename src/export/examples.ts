import { keyOf } from '../model/hash.ts';
import { verdictIn } from '../model/labels.ts';
import type { Job } from '../io/job-pool.ts';
import { rawRows, type RowPack, type Unpacked } from '../index/row-packs.ts';
import { is, isAnswered, type Label, type Step } from '../model/step.ts';
import { printableJson } from '../text/json.ts';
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

function provenanceOf({ id, issues, model }: Step, labels: readonly Step<Label>[]): unknown {
  return {
    id,
    issue_id: issues?.[0],
    model: model || undefined,
    labels: labels.map((label) => ({
      id: label.id,
      reviewer: label.actor,
      label: label.body.value,
      reason: label.body.reason || undefined,
    })),
  };
}

function exampleOf(
  { step, verdict, companions }: Unpacked,
  input: ExampleInput,
  onSecret: (name: string) => void,
): Example {
  const labels = companions.filter((companion) => is(companion, 'label'));
  const calls = companions
    .filter((companion) => is(companion, 'tool-call'))
    .toSorted((left, right) => (left.body.ordinal ?? 0) - (right.body.ordinal ?? 0))
    // Each is redacted once, and not again in what follows from it.
    .map((call) => ({ ...call, stored: undefined, body: { ...call.body, action: undefined } }));
  const clean = (text: string): string => redact(text, onSecret);
  const partOf = (messages: readonly unknown[]): Part => {
    const json = messages.map(jsonOf).join(',');
    return { json: input.detail === 'keys' ? '' : json, key: keyOf(json) };
  };
  const steps = toolMessages(redact(calls, onSecret), input.convention);
  const corrections = labels.flatMap(({ body }) => (verdictIn(body.value) === 'bad' ? body.correction : []));
  const hasAnswer = hasText(step.prompt) && hasText(step.response) && isAnswered(step);
  return {
    isGood: verdict === 'good',
    prompt: hasText(step.prompt) ? partOf([userMessage(clean(step.prompt))]) : undefined,
    steps: partOf(steps),
    firstStep: steps[0] && partOf([steps[0]]),
    answer: hasAnswer ? partOf([assistantMessage(clean(step.response!))]) : undefined,
    corrections: corrections.filter(hasText).map((text) => partOf([assistantMessage(clean(text))])),
    provenance: input.detail === 'provenance' ? jsonOf(redact(provenanceOf(step, labels), onSecret)) : '',
  };
}

export const makeExamples: Job<ExampleInput, Examples> = {
  name: 'examples',
  run(input) {
    const secrets: string[] = [];
    return {
      examples: Array.from(rawRows(input.pack), (row) =>
        exampleOf(row.unpack(), input, (name) => secrets.push(name)),
      ),
      secrets,
    };
  },
};
