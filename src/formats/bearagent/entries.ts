import type { Entry } from '../../model/entry.ts';
import { canonicalTime, millisBetween } from '../../model/time.ts';
import { asObject, asObjects, asText, withoutBlanks, type JsonObject } from '../../text/json.ts';
import { isPriced, textOf, type Activity, type Run } from './run.ts';

function errorText(error: unknown): string {
  const { code, message } = asObject(error);
  return [asText(code), asText(message)].filter(Boolean).join(': ');
}

/** With events missing, a call that looks open may well have ended. */
function statusOf({ state }: Activity, run: Run): string {
  return run.flaw && state.completed_at === null ? 'unknown' : state.status;
}

const latencyOf = ({ state }: Activity): number | undefined =>
  millisBetween(state.started_at ?? state.requested_at, state.completed_at);

function toolNameOf({ state, outcome }: Activity): string {
  return asText(state.tool_name ?? asObject(asObject(outcome.execution).request).name);
}

const modelOf = (run: Run): unknown => asObject(run.created.agent_config).model;

/** A request repeats the whole conversation, so only what the model added is kept. */
function modelParts(
  { request, outcome }: Activity,
  run: Run,
  made: ReadonlySet<unknown>,
): [JsonObject, JsonObject] {
  const proposed = asObjects(asObject(outcome.message).parts).filter((part) => part.kind === 'tool_call');
  const { input_tokens, output_tokens, finish_reason, cost_microusd, discarded_output_chars } = outcome;
  return [
    {
      kind: 'llm_call',
      model: asText(outcome.provider_model ?? request.model ?? modelOf(run)),
      response: textOf(outcome.message),
    },
    {
      proposed_calls: proposed.length || undefined,
      calls_not_made: proposed
        .filter((part) => !made.has(part.tool_call_id))
        .map((part) => ({ name: part.name, arguments: part.arguments })),
      finish_reason,
      input_tokens,
      output_tokens,
      cost_microusd: isPriced(run) ? cost_microusd : undefined,
      discarded_output_chars,
    },
  ];
}

function toolParts(activity: Activity): [JsonObject, JsonObject] {
  const execution = asObject(activity.outcome.execution);
  const policy = asObject(execution.policy_decision);
  return [
    { kind: 'tool_call', tool_name: toolNameOf(activity) },
    {
      input: activity.request.arguments ?? asObject(execution.request).arguments,
      output: asObject(execution.result).data,
      policy: policy.outcome && `${asText(policy.outcome)} (${asText(policy.reason)})`,
      output_truncated: execution.persistence_truncated || undefined,
    },
  ];
}

function activityEntry(activity: Activity, run: Run, made: ReadonlySet<unknown>): Entry {
  const { state } = activity;
  const [fields, extra] = state.kind === 'model' ? modelParts(activity, run, made) : toolParts(activity);
  return withoutBlanks({
    id: state.activity_id || `${run.id}-${activity.sequence}`,
    created_at: canonicalTime(state.requested_at),
    actor: asText(asObject(run.created.agent_config).agent_id),
    error: errorText(state.error),
    ...fields,
    extra: withoutBlanks({
      ...extra,
      recoveries: activity.recoveries,
      run_id: run.id,
      status: statusOf(activity, run),
      latency_ms: latencyOf(activity),
    }),
  }) as Entry;
}

function runEntry(run: Run): Entry {
  const {
    objective,
    agent_config,
    budget_limits,
    provider_selection,
    run_fingerprint,
    retry_policy,
    session_id,
  } = run.created;
  const usage = { ...run.usage, cost_microusd: isPriced(run) ? run.usage.cost_microusd : null };
  const activities = run.activities.map((activity) => ({
    name: activity.state.kind === 'model' ? 'model' : toolNameOf(activity),
    status: statusOf(activity, run),
    latency_ms: latencyOf(activity),
  }));
  return withoutBlanks({
    id: run.id,
    kind: 'run',
    created_at: canonicalTime(run.createdAt ?? run.activities[0]?.state.requested_at ?? run.completedAt),
    actor: asText(asObject(agent_config).agent_id),
    model: asText(modelOf(run)),
    prompt: asText(objective),
    response: run.answer,
    error: errorText(run.terminalError),
    extra: withoutBlanks({
      run_id: run.id,
      status: run.flaw ? 'incomplete' : run.status,
      incomplete: run.flaw?.message,
      latency_ms: run.flaw ? undefined : millisBetween(run.createdAt, run.completedAt),
      usage: run.flaw ? undefined : usage,
      budget_limits,
      activities,
      error_details: asObject(run.terminalError).details,
      artifacts: run.artifacts,
      provider_selection,
      run_fingerprint,
      retry_policy,
      session_id,
      event_version: run.version || undefined,
    }),
  }) as Entry;
}

/** A `run`, then an `llm_call` or `tool_call` for each of its activities. */
export function entriesOf(run: Run): Entry[] {
  const made = new Set(run.activities.map(({ state }) => state.tool_call_id));
  return [runEntry(run), ...run.activities.map((activity) => activityEntry(activity, run, made))];
}
