import type { Run, Step } from '../../model/step.ts';
import { canonicalTime, millisBetween } from '../../model/time.ts';
import { asNumber, asObject, asObjects, asText, withoutBlanks } from '../../text/json.ts';
import { isPriced, textOf, type Activity, type RunState } from './run.ts';

export const BEARAGENT = 'bearagent';

function errorText(error: unknown): string {
  const { code, message } = asObject(error);
  return [asText(code), asText(message)].filter(Boolean).join(': ');
}

/** With events missing, a call that looks open may well have ended. */
function statusOf({ state }: Activity, run: RunState): string {
  return run.flaw && state.completed_at === null ? 'unknown' : state.status;
}

const latencyOf = ({ state }: Activity): number | undefined =>
  millisBetween(state.started_at ?? state.requested_at, state.completed_at);

function toolNameOf({ state, outcome }: Activity): string {
  return asText(state.tool_name ?? asObject(asObject(outcome.execution).request).name);
}

const modelOf = (run: RunState): unknown => asObject(run.created.agent_config).model;

const actorOf = (run: RunState): string => asText(asObject(run.created.agent_config).agent_id);

type Particulars = Pick<Step, 'model' | 'response' | 'usage' | 'body' | 'details'>;

/** A request repeats the whole conversation, so only what the model added is kept. */
function modelCall(
  { request, outcome, recoveries, tokens }: Activity,
  run: RunState,
  made: ReadonlySet<unknown>,
): Particulars {
  const proposed = asObjects(asObject(outcome.message).parts).filter((part) => part.kind === 'tool_call');
  const { input_tokens, output_tokens, finish_reason, cost_microusd, discarded_output_chars } = outcome;
  const model = asText(outcome.provider_model ?? request.model ?? modelOf(run));
  return {
    model,
    usage: tokens && [{ model, ...tokens }],
    response: textOf(outcome.message),
    body: { type: 'model-call', proposedCalls: proposed.length || undefined, retries: recoveries },
    details: withoutBlanks({
      calls_not_made: proposed
        .filter((part) => !made.has(part.tool_call_id))
        .map((part) => ({ name: part.name, arguments: part.arguments })),
      finish_reason,
      input_tokens,
      output_tokens,
      cost_microusd: isPriced(run) ? cost_microusd : undefined,
      discarded_output_chars,
    }),
  };
}

function toolCall(activity: Activity): Particulars {
  const execution = asObject(activity.outcome.execution);
  const policy = asObject(execution.policy_decision);
  return {
    body: {
      type: 'tool-call',
      tool: toolNameOf(activity),
      input: activity.request.arguments ?? asObject(execution.request).arguments,
      output: asObject(execution.result).data,
      policy: policy.outcome ? `${asText(policy.outcome)} (${asText(policy.reason)})` : undefined,
      retries: activity.recoveries,
    },
    details: execution.persistence_truncated
      ? { output_truncated: execution.persistence_truncated }
      : undefined,
  };
}

function activityStep(activity: Activity, run: RunState, made: ReadonlySet<unknown>): Step {
  const { state } = activity;
  return {
    id: state.activity_id || `${run.id}-${activity.sequence}`,
    format: BEARAGENT,
    at: canonicalTime(state.requested_at),
    actor: actorOf(run),
    session: run.id,
    status: statusOf(activity, run),
    error: errorText(state.error),
    durationMs: latencyOf(activity),
    ...(state.kind === 'model' ? modelCall(activity, run, made) : toolCall(activity)),
  };
}

function budgetOf(run: RunState, ms: number | undefined): Run['budget'] {
  const { usage } = run;
  const limit = (name: string): number | undefined => asNumber(asObject(run.created.budget_limits)[name]);
  return {
    modelCalls: { used: usage.model_iterations, limit: limit('max_model_iterations') },
    toolCalls: { used: usage.tool_calls, limit: limit('max_tool_calls') },
    tokens: { used: usage.input_tokens + usage.output_tokens, limit: limit('max_tokens') },
    microDollars: {
      used: isPriced(run) ? usage.cost_microusd : undefined,
      limit: limit('max_cost_microusd'),
    },
    ms: { used: ms, limit: limit('max_wall_time_ms') },
  };
}

function provenanceOf({ created, version }: RunState): Run['provenance'] {
  const { provider_selection, run_fingerprint, retry_policy, session_id } = created;
  const provider = asObject(provider_selection);
  const { bearagent_version, policy, tools } = asObject(run_fingerprint);
  const words = (...values: unknown[]): string => values.map(asText).filter(Boolean).join(' ');
  return {
    provider: words(provider.provider_id, provider.protocol, provider.config_version) || null,
    fingerprint: run_fingerprint ? `BearAgent ${asText(bearagent_version)}` : null,
    policy: words(asObject(policy).version, asObject(policy).sha256),
    ...Object.fromEntries(
      asObjects(tools).map((tool) => [
        asText(tool.name),
        words(`v${asText(tool.spec_version)}`, tool.sha256),
      ]),
    ),
    attempts: retry_policy ? `at most ${asText(asObject(retry_policy).max_attempts)} a call` : '',
    session: asText(session_id),
    'event version': asText(version || ''),
  };
}

function runStep(run: RunState): Step<Run> {
  const { objective, budget_limits, provider_selection, run_fingerprint, retry_policy, session_id } =
    run.created;
  const durationMs = run.flaw ? undefined : millisBetween(run.createdAt, run.completedAt);
  const activities = run.activities.map((activity) => ({
    name: activity.state.kind === 'model' ? 'model' : toolNameOf(activity),
    status: statusOf(activity, run),
    durationMs: latencyOf(activity),
  }));
  return {
    id: run.id,
    format: BEARAGENT,
    at: canonicalTime(run.createdAt ?? run.activities[0]?.state.requested_at ?? run.completedAt),
    actor: actorOf(run),
    model: asText(modelOf(run)),
    session: run.id,
    prompt: asText(objective),
    response: run.answer,
    status: run.flaw ? 'incomplete' : run.status,
    error: errorText(run.terminalError),
    durationMs,
    body: {
      type: 'run',
      system: asText(asObject(run.created.agent_config).instructions) || undefined,
      tools: asObjects(run.activities[0]?.request.tools).map(({ name, description, input_schema }) => ({
        name: asText(name),
        description: asText(description),
        parameters: input_schema,
      })),
      incomplete: run.flaw?.message,
      budget: run.flaw ? undefined : budgetOf(run, durationMs),
      activities,
      artifacts: run.artifacts.map(({ path, size_bytes, sha256 }) => ({
        path: asText(path),
        bytes: asText(size_bytes),
        sha256: asText(sha256),
      })),
      errorDetails: asObject(asObject(run.terminalError).details),
      provenance: provenanceOf(run),
    },
    details: withoutBlanks({
      usage: run.flaw
        ? undefined
        : { ...run.usage, cost_microusd: isPriced(run) ? run.usage.cost_microusd : null },
      budget_limits,
      activities: activities.map(({ name, status, durationMs: latency_ms }) => ({
        name,
        status,
        latency_ms,
      })),
      artifacts: run.artifacts,
      provider_selection,
      run_fingerprint,
      retry_policy,
      session_id,
      event_version: run.version || undefined,
    }),
  };
}

/** A run, then a call of a model or a tool for each of its activities. */
export function stepsOf(run: RunState): Step[] {
  const made = new Set(run.activities.map(({ state }) => state.tool_call_id));
  return [runStep(run), ...run.activities.map((activity) => activityStep(activity, run, made))];
}
