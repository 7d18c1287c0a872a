import type { Action, Allowance, Body, Edit, HeldCall, HeldTurn, Run, Setup } from '../../model/step.ts';
import { asNumber, asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';

/** The members of a body that a Beads entry has no place for, and so an export carries beside it. */
export const CARRIED_MEMBERS = [
  'type',
  'system',
  'tools',
  'action',
  'budget',
  'activities',
  'artifacts',
  'provenance',
];

const text = (value: unknown): string | undefined => asText(value) || undefined;
const texts = (value: unknown): string[] => (Array.isArray(value) ? value.map(asText) : []);

function listOf<Item>(value: unknown, read: (item: JsonObject) => Item): Item[] | undefined {
  return Array.isArray(value) ? asObjects(value).map(read) : undefined;
}

const setupOf = ({ system, tools }: JsonObject): Setup => ({
  system: text(system),
  tools: listOf(tools, ({ name, description, parameters }) => ({
    name: asText(name),
    description: text(description),
    parameters,
  })),
});

const heldCallOf = ({ tool, input, output, remark, batch, status, error }: JsonObject): HeldCall => ({
  tool: asText(tool),
  input,
  output,
  remark: text(remark),
  batch: asNumber(batch),
  status: text(status),
  error: text(error),
});

export function heldTurnIn(value: unknown): HeldTurn {
  const { prompt, calls, response } = asObject(value);
  return { prompt: text(prompt), calls: listOf(calls, heldCallOf), response: text(response) };
}

function editOf({ path, patch, before, after }: JsonObject): Edit {
  if (patch !== undefined) return { path: asText(path), patch: asText(patch) };
  return {
    path: asText(path),
    before: before === undefined ? undefined : asText(before),
    after: asText(after),
  };
}

const actionOf = ({ commands, edits, reads, questions, options }: JsonObject): Action => ({
  commands: texts(commands),
  edits: asObjects(edits).map(editOf),
  reads: reads === undefined ? undefined : texts(reads),
  questions: listOf(questions, (question) => ({
    text: asText(question.text),
    choices: texts(question.choices),
  })),
  options: isObject(options) ? options : undefined,
});

function budgetOf(budget: JsonObject): Run['budget'] {
  const of = (name: string): Allowance => {
    const { used, limit } = asObject(budget[name]);
    return { used: asNumber(used), limit: asNumber(limit) };
  };
  return {
    modelCalls: of('modelCalls'),
    toolCalls: of('toolCalls'),
    tokens: of('tokens'),
    microDollars: of('microDollars'),
    ms: of('ms'),
  };
}

const runOf = (carried: JsonObject, extra: JsonObject): Run => ({
  type: 'run',
  ...setupOf(carried),
  incomplete: text(extra.incomplete),
  earlier: listOf(extra.earlier, heldTurnIn),
  resumed: listOf(extra.resumed, heldCallOf),
  errorDetails: asObject(extra.error_details),
  budget: isObject(carried.budget) ? budgetOf(carried.budget) : undefined,
  activities: asObjects(carried.activities).map(({ name, status, durationMs }) => ({
    name: asText(name),
    status: asText(status),
    durationMs: asNumber(durationMs),
  })),
  artifacts: asObjects(carried.artifacts).map(({ path, bytes, sha256 }) => ({
    path: asText(path),
    bytes: asText(bytes),
    sha256: asText(sha256),
  })),
  provenance: Object.fromEntries(
    Object.entries(asObject(carried.provenance)).map(([name, value]) => [
      name,
      value === null ? null : asText(value),
    ]),
  ),
});

/** A body as it was before it was exported. */
export function withCarried(body: Body, carried: JsonObject, extra: JsonObject): Body {
  if (body.type === 'other' && body.kind === 'run' && carried.type === 'run') return runOf(carried, extra);
  if (body.type === 'turn') return { ...body, ...setupOf(carried) };
  if (body.type === 'tool-call' && isObject(carried.action))
    return { ...body, action: actionOf(carried.action) };
  return body;
}
