import { asObject, withoutBlanks, type JsonObject } from '../text/json.ts';
import { unknownFields, type Entry } from './entry.ts';
import type { Body, Step } from './step.ts';

const KINDS = {
  session: 'session',
  turn: 'llm_call',
  'model-call': 'llm_call',
  exchange: 'llm_call',
  'tool-call': 'tool_call',
  retrieval: 'retrieval',
  run: 'run',
  change: 'field_change',
  label: 'label',
};

export const kindOf = (body: Body): string => (body.type === 'other' ? body.kind : KINDS[body.type]);

/** The key of `extra` that holds each member of a body. */
export const EXTRA_KEYS = {
  session: { title: 'title', folder: 'cwd', branch: 'branch' },
  turn: {
    followsCompaction: 'after_compaction',
    folder: 'cwd',
    branch: 'branch',
    title: 'title',
    opening: 'opening',
    asides: 'asides',
    closing: 'closing',
    task: 'task',
    trigger: 'trigger',
    endsCompacted: 'ends_compacted',
    remark: 'remark',
    callCount: 'tool_call_count',
    failedCallCount: 'failed_tool_call_count',
    replyCount: 'reply_count',
    isUnfinished: 'ends_with_call',
    rejected: 'rejected',
    isContext: 'context_only',
  },
  'model-call': { proposedCalls: 'proposed_calls', retries: 'recoveries' },
  'tool-call': {
    followsCompaction: 'after_compaction',
    remark: 'remark',
    continues: 'continues',
    input: 'input',
    output: 'output',
    policy: 'policy',
    ordinal: 'step',
    batch: 'batch',
    asides: 'asides',
    spawned: 'spawned_agent_id',
    failedCommands: 'failed_commands',
    retries: 'recoveries',
  },
  exchange: {
    chunks: 'retrieved_chunks',
    calls: 'tool_calls',
    structuredOutput: 'structured_output',
    rawOutput: 'raw_output',
    key: 'key',
  },
  retrieval: { chunks: 'retrieved_chunks' },
  run: { earlier: 'earlier', resumed: 'resumed', incomplete: 'incomplete', errorDetails: 'error_details' },
  change: { field: 'field', to: 'new_value', from: 'old_value', reason: 'reason' },
  label: {
    correction: 'correction',
    supersedes: 'supersedes',
    isNote: 'note',
    isRuling: 'ruling',
    followsDispute: 'after_dispute',
  },
  other: {},
} satisfies { [Type in Body['type']]: Partial<Record<keyof Extract<Body, { type: Type }>, string>> };

/** A step as a Beads entry, which is what `--json`, the library and the exports of rows give out. */
export function entryOf(step: Step): Entry {
  if (step.stored) return step.stored;
  const { body, issues = [], scenario } = step;
  const extra: JsonObject = { scenario_name: scenario?.name };
  for (const [member, key] of Object.entries(EXTRA_KEYS[body.type])) extra[key] = body[member as keyof Body];
  return withoutBlanks({
    id: step.id,
    kind: kindOf(body),
    created_at: step.at,
    actor: step.actor,
    issue_id: issues[0],
    model: step.model,
    prompt: step.prompt,
    response: step.response,
    error: step.error,
    tool_name: body.type === 'tool-call' ? body.tool : undefined,
    exit_code: step.exitCode,
    extra: {
      ...withoutBlanks(extra),
      ...step.details,
      ...withoutBlanks({
        run_id: step.session,
        agent_id: step.subagent,
        turn_id: step.parent,
        issue_ids: issues.length > 1 ? issues : undefined,
        status: step.status,
        latency_ms: step.durationMs,
        tokens: step.usage?.map(({ model, input, output, cacheRead, cacheWrite, cost }) => ({
          model,
          input,
          output,
          cache_read: cacheRead,
          cache_write: cacheWrite,
          cost_usd: cost,
        })),
        undone: step.isUndone,
      }),
      ...(scenario && { scenario_id: scenario.id }),
    },
  }) as Entry;
}

/** Where writers of Beads entries put a call's input and output. */
export const INPUT_KEYS = ['input', 'tool_input', 'arguments', 'args', 'command', 'cmd'];
export const OUTPUT_KEYS = ['output', 'tool_output', 'result', 'stdout'];

const OF_A_TURN = ['run_id', 'agent_id', 'turn_id', 'issue_ids', 'transcript', 'tokens', 'undone'];

/** The fields and keys of `extra` that the view of a step shows in places of their own. */
function shownKeys({ body, exitCode }: Step, extra: JsonObject): string[] {
  const texts = ['prompt', 'response', 'error'];
  const members = Object.values(EXTRA_KEYS[body.type]);
  if (body.type === 'turn' || body.type === 'session') return [...texts, 'model', ...members, ...OF_A_TURN];
  if (body.type === 'exchange') return [...texts, 'model', ...members, 'scenario_id', 'scenario_name'];
  if (body.type === 'model-call') return [...texts, 'model', 'tokens'];
  if (body.type === 'retrieval') return [...texts, ...members];
  if (body.type === 'label') return ['label', 'reason', 'correction'];
  if (body.type !== 'tool-call') return members;
  const own = [INPUT_KEYS, OUTPUT_KEYS].flatMap((keys) => keys.find((key) => key in extra) ?? []);
  const ofTurn = body.action ? [...members, ...OF_A_TURN, 'cwd', 'exit_code'] : [];
  return [...texts, 'tool_name', ...own, ...ofTurn, ...(exitCode ? ['exit_code'] : [])];
}

/** Whatever a step's view does not show otherwise, so that nothing recorded is hidden. */
export function leftoversOf(step: Step): JsonObject {
  const entry = entryOf(step);
  const { prompt, response, error, reason, model, tool_name, exit_code, parent_id, label } = entry;
  const shown = shownKeys(step, asObject(entry.extra));
  const others = (object: JsonObject): [string, unknown][] =>
    Object.entries(object).filter(([name]) => !shown.includes(name));
  const own = {
    ...Object.fromEntries(
      others({ prompt, response, error, reason, model, tool_name, exit_code, parent_id, label }),
    ),
    ...unknownFields(entry),
  };
  const extra = others(asObject(entry.extra))
    .filter(([name, value]) => !['latency_ms', 'status'].includes(name) || typeof value === 'object')
    .map(([name, value]) => [own[name] === undefined ? name : `extra.${name}`, value]);
  return { ...own, ...Object.fromEntries(extra) };
}
