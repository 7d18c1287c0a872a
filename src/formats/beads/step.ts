import { EXTRA_KEYS, INPUT_KEYS, OUTPUT_KEYS } from '../../model/beads-shape.ts';
import { formerIdOf, type Entry } from '../../model/entry.ts';
import { NOTE, verdictIn } from '../../model/labels.ts';
import { sessionIdFor } from '../../model/session.ts';
import type { Aside, Body, Step, ToolCall, Turn, Usage } from '../../model/step.ts';
import { asNumber, asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';
import { usualAction } from '../usual-action.ts';
import { heldTurnIn, withCarried } from './carried-body.ts';
import { copyIn, entryIn, formerIdsIn, isExportedRow } from './exported-row.ts';
import { withUsualNames } from './usual-names.ts';

export const BEADS = 'beads';

/** Every key of `extra` that a field of the index rests on. */
export const INDEXED_EXTRA_KEYS = [
  ...Object.values({ ...EXTRA_KEYS.change, ...EXTRA_KEYS.label }),
  'status',
  'latency_ms',
  'issue_ids',
  'scenario_id',
  'scenario_name',
  'run_id',
  'turn_id',
  'agent_id',
  'spawned_agent_id',
  'tool_calls',
  'tokens',
  'undone',
];

const text = (value: unknown): string | undefined => asText(value) || undefined;

function asidesOf(value: unknown): Aside[] | undefined {
  return Array.isArray(value)
    ? asObjects(value).map(({ kind, text: said, from }) => ({
        kind: asText(kind) as Aside['kind'],
        text: asText(said),
        from: text(from),
      }))
    : undefined;
}

function usageOf(value: unknown): Usage[] | undefined {
  if (!Array.isArray(value)) return undefined;
  return asObjects(value).map(({ model, input, output, cache_read, cache_write, cost_usd }) => ({
    model: asText(model),
    input: asNumber(input) ?? 0,
    output: asNumber(output) ?? 0,
    cacheRead: asNumber(cache_read),
    cacheWrite: asNumber(cache_write),
    cost: asNumber(cost_usd),
  }));
}

function turnOf(extra: JsonObject): Turn {
  const keys = EXTRA_KEYS.turn;
  return {
    type: 'turn',
    task: text(extra[keys.task]),
    trigger: text(extra[keys.trigger]),
    remark: text(extra[keys.remark]),
    folder: text(extra[keys.folder]),
    branch: text(extra[keys.branch]),
    title: text(extra[keys.title]),
    opening: asidesOf(extra[keys.opening]),
    asides: asidesOf(extra[keys.asides]),
    closing: asidesOf(extra[keys.closing]),
    isUnfinished: extra[keys.isUnfinished] === true,
    callCount: asNumber(extra[keys.callCount]),
    failedCallCount: asNumber(extra[keys.failedCallCount]),
    replyCount: asNumber(extra[keys.replyCount]),
    followsCompaction: extra[keys.followsCompaction] === true,
    endsCompacted: extra[keys.endsCompacted] === true,
    rejected: isObject(extra[keys.rejected]) ? heldTurnIn(extra[keys.rejected]) : undefined,
    isContext: extra[keys.isContext] === true,
  };
}

function toolCallOf({ tool_name: tool = '', extra }: Entry): ToolCall {
  if (!extra) return { type: 'tool-call', tool };
  const keys = EXTRA_KEYS['tool-call'];
  const [input, output] = [INPUT_KEYS, OUTPUT_KEYS].map(
    (names) => extra[names.find((name) => name in extra) ?? ''],
  );
  const ordinal = extra.turn_id ? asNumber(extra[keys.ordinal]) : undefined;
  const call: ToolCall = {
    type: 'tool-call',
    tool,
    input,
    output,
    spawned: text(extra[keys.spawned]),
    policy: text(extra[keys.policy]),
    retries: asObjects(extra[keys.retries]),
  };
  // Outside a turn, the other keys may mean anything.
  if (ordinal === undefined) return call;
  return {
    ...call,
    ordinal,
    batch: asNumber(extra[keys.batch]),
    asides: asidesOf(extra[keys.asides]),
    action: usualAction(input),
    remark: text(extra[keys.remark]),
    continues: text(extra[keys.continues]),
    failedCommands: asNumber(extra[keys.failedCommands]),
    followsCompaction: extra[keys.followsCompaction] === true,
  };
}

/** An `llm_call` is a turn or an exchange where it has what only those are written with. */
function modelBody(extra: JsonObject): Body {
  if (extra.run_id !== undefined && ('reply_count' in extra || 'transcript' in extra)) return turnOf(extra);
  if (extra.scenario_id === undefined || !('status' in extra))
    return {
      type: 'model-call',
      proposedCalls: asNumber(extra.proposed_calls),
      retries: extra.recoveries ? asObjects(extra.recoveries) : undefined,
    };
  const keys = EXTRA_KEYS.exchange;
  return {
    type: 'exchange',
    key: text(extra[keys.key]),
    calls: extra[keys.calls],
    chunks: extra[keys.chunks],
    structuredOutput: extra[keys.structuredOutput],
    rawOutput: extra[keys.rawOutput],
  };
}

function bodyOf(entry: Entry, extra: JsonObject): Body {
  const { kind } = entry;
  if (kind === 'llm_call') return modelBody(extra);
  if (kind === 'tool_call') return toolCallOf(entry);
  if (kind === 'retrieval' && 'retrieved_chunks' in extra)
    return { type: 'retrieval', chunks: extra.retrieved_chunks };
  if (kind === 'field_change') {
    // bd keeps the reason for a change in `extra`, and the reason for a label at the top.
    const reason = entry.reason || asText(extra.reason);
    return {
      type: 'change',
      field: asText(extra.field),
      from: asText(extra.old_value),
      to: asText(extra.new_value),
      reason,
    };
  }
  if (kind === 'session' && extra.run_id !== undefined && entry.id === sessionIdFor(asText(extra.run_id)))
    return { type: 'session', title: text(extra.title), folder: text(extra.cwd), branch: text(extra.branch) };
  if (kind !== 'label') return { type: 'other', kind };
  return {
    type: 'label',
    target: entry.parent_id ?? '',
    value: entry.label ?? '',
    reason: entry.reason ?? '',
    correction: asText(extra.correction),
    supersedes: asText(extra.supersedes),
    wasUnfinished: Boolean(extra.unfinished),
    isNote: extra.note === true && entry.label === NOTE,
    isRuling: extra.ruling === true && verdictIn(entry.label ?? '') !== undefined,
    followsDispute: extra.after_dispute === true,
  };
}

function issuesOf({ issue_id }: Entry, listed: unknown): string[] | undefined {
  if (!Array.isArray(listed)) return issue_id ? [issue_id] : undefined;
  return [...new Set([issue_id ?? '', ...listed.map(asText)])].filter(Boolean);
}

function stepOfEntry(entry: Entry): Step {
  const extra = asObject(entry.extra);
  const hasScenario = extra.scenario_id !== undefined || extra.scenario_name !== undefined;
  const formerId = formerIdOf(entry);
  return {
    id: entry.id,
    formerIds: formerId === undefined ? undefined : [formerId],
    format: BEADS,
    at: entry.created_at,
    actor: entry.actor,
    model: entry.model,
    issues: issuesOf(entry, extra.issue_ids),
    scenario: hasScenario ? { id: asText(extra.scenario_id), name: asText(extra.scenario_name) } : undefined,
    session: text(extra.run_id),
    subagent: text(extra.agent_id),
    parent: text(extra.turn_id),
    prompt: entry.prompt,
    response: entry.response,
    status: text(extra.status),
    error: entry.error,
    exitCode: entry.exit_code,
    durationMs: asNumber(extra.latency_ms),
    usage: usageOf(extra.tokens),
    isUndone: extra.undone === true,
    body: bodyOf(entry, extra),
    stored: entry,
  };
}

/** Reads a Beads entry, which may be one that `entryOf` made, or a row of an export. */
export function stepOf(entry: Entry): Step {
  if (!isExportedRow(entry)) return withUsualNames(stepOfEntry(entry));
  const step = withUsualNames(stepOfEntry(entryIn(entry)));
  const [carried, extra] = [asObject(asObject(entry.carried).body), asObject(entry.extra)];
  // A turn that was stopped before any reply has nothing else to tell it from a model call.
  const isTurn = carried.type === 'turn' && entry.kind === 'llm_call';
  step.body = withCarried(isTurn ? turnOf(extra) : step.body, carried, extra);
  step.formerIds = formerIdsIn(entry);
  step.copy = copyIn(entry);
  return step;
}
