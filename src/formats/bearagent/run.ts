import { asNumber, asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';
import { defectOf, flawIn, type Flaw, type History, type RunEvent } from './events.ts';

export interface Activity {
  /** In the shape of `bearagent run inspect`. */
  state: {
    activity_id: string;
    kind: 'model' | 'tool';
    status: 'pending' | 'running' | 'succeeded' | 'failed';
    requested_at: string;
    started_at: string | null;
    completed_at: string | null;
    error: unknown;
    model_call_id: unknown;
    tool_call_id: unknown;
    tool_name: unknown;
  };
  sequence: number;
  request: JsonObject;
  /** The payload of its closing event. */
  outcome: JsonObject;
  /** Of all its attempts. */
  tokens?: { input: number; output: number };
  /** Version 5: the attempts that failed, and what was decided after each. */
  recoveries: JsonObject[];
}

export interface Usage {
  model_iterations: number;
  tool_calls: number;
  input_tokens: number;
  output_tokens: number;
  cost_microusd: number;
}

export interface RunState {
  id: string;
  version: number;
  /** The payload of `RunCreated`. */
  created: JsonObject;
  status: 'queued' | 'running' | 'succeeded' | 'failed';
  createdAt: string | null;
  startedAt: string | null;
  completedAt: string | null;
  terminalError: unknown;
  usage: Usage;
  activities: Activity[];
  artifacts: JsonObject[];
  answer: string;
  lastSequence: number;
  /** With one, the status, usage and lists say only what the events at hand do. */
  flaw: Flaw | undefined;
}

export const textOf = (message: unknown): string =>
  asObjects(asObject(message).parts)
    .flatMap((part) => (part.kind === 'text' ? asText(part.text) : []))
    .join('');

const counterFor = ({ state }: Activity): keyof Usage =>
  state.kind === 'model' ? 'model_iterations' : 'tool_calls';

function spend({ usage }: RunState, activity: Activity, payload: JsonObject): void {
  if (activity.state.kind === 'model') {
    const { input = 0, output = 0 } = activity.tokens ?? {};
    activity.tokens = {
      input: input + (asNumber(payload.input_tokens) ?? 0),
      output: output + (asNumber(payload.output_tokens) ?? 0),
    };
  }
  for (const name of ['input_tokens', 'output_tokens', 'cost_microusd'] as const)
    usage[name] += asNumber(payload[name]) ?? 0;
}

function applyToRun(run: RunState, { event_type: type, occurred_at: time, payload }: RunEvent): void {
  if (type === 'RunCreated') Object.assign(run, { created: payload, createdAt: time });
  else if (type === 'RunStarted') Object.assign(run, { status: 'running', startedAt: time });
  else if (type === 'RunSucceeded') Object.assign(run, { status: 'succeeded', completedAt: time });
  else Object.assign(run, { status: 'failed', completedAt: time, terminalError: payload.error ?? null });
}

function newActivity({ event_type: type, occurred_at: time, payload, sequence }: RunEvent): Activity {
  const state: Activity['state'] = {
    activity_id: asText(payload.activity_id),
    kind: type.startsWith('Model') ? 'model' : 'tool',
    status: 'pending',
    requested_at: time,
    started_at: null,
    completed_at: null,
    error: null,
    model_call_id: payload.model_call_id ?? null,
    tool_call_id: payload.tool_call_id ?? null,
    tool_name: payload.tool_name ?? null,
  };
  return { state, sequence, request: asObject(payload.request), outcome: {}, recoveries: [] };
}

function applyToCall(run: RunState, activity: Activity, event: RunEvent): void {
  const { event_type: type, occurred_at: time, payload } = event;
  // From version 5 attempts carry the usage, and a call's own events only repeat it.
  const carriesUsage = event.schema_version < 5;
  if (type.endsWith('Requested')) {
    if (carriesUsage) run.usage[counterFor(activity)]++;
    return;
  }
  if (type.endsWith('Started')) {
    Object.assign(activity.state, { status: 'running', started_at: time });
    return;
  }
  Object.assign(activity.state, {
    status: type.endsWith('Failed') ? 'failed' : 'succeeded',
    completed_at: time,
    error: payload.error ?? null,
  });
  activity.outcome = payload;
  if (carriesUsage && activity.state.kind === 'model') spend(run, activity, payload);
  if (payload.finish_reason === 'stop') run.answer = textOf(payload.message);
  const { request, result } = asObject(payload.execution);
  const { artifact } = asObject(asObject(result).data);
  if (type === 'ToolCallCompleted' && asObject(request).name === 'workspace.write' && isObject(artifact))
    run.artifacts.push(artifact);
}

function applyToAttempt(run: RunState, activity: Activity, { event_type: type, payload }: RunEvent): void {
  if (type === 'AttemptRequested') run.usage[counterFor(activity)]++;
  if (type === 'AttemptSucceeded' || type === 'AttemptFailed') spend(run, activity, payload);
  if (type === 'AttemptFailed')
    activity.recoveries.push({
      error: asObject(payload.error).message,
      failure_class: payload.failure_class,
    });
  if (type === 'RecoveryDecisionRecorded')
    Object.assign(activity.recoveries.at(-1) ?? {}, { action: payload.action, reason: payload.reason });
}

/** The one place where a run's state is worked out, from committed events and nothing else. */
export function deriveRun(history: History): RunState {
  const { events } = history;
  const run: RunState = {
    id: history.runId,
    version: events[0]?.schema_version ?? 0,
    created: {},
    status: 'queued',
    createdAt: null,
    startedAt: null,
    completedAt: null,
    terminalError: null,
    usage: { model_iterations: 0, tool_calls: 0, input_tokens: 0, output_tokens: 0, cost_microusd: 0 },
    activities: [],
    artifacts: [],
    answer: '',
    lastSequence: events.at(-1)?.sequence ?? 0,
    flaw: flawIn(history),
  };
  const activities = new Map<unknown, Activity>();
  for (const event of events) {
    if (defectOf(event)) continue;
    const { event_type: type, payload } = event;
    const isCall = type.includes('Call');
    if (isCall && !activities.has(payload.activity_id))
      activities.set(payload.activity_id, newActivity(event));
    const activity = activities.get(payload.activity_id);
    if (type.startsWith('Run')) applyToRun(run, event);
    else if (activity) (isCall ? applyToCall : applyToAttempt)(run, activity, event);
  }
  run.activities = [...activities.values()];
  if (run.status !== 'succeeded') run.answer = '';
  return run;
}

/** An unpriced run records a cost of 0, which means that it is unknown. */
export const isPriced = (run: RunState): boolean =>
  asObject(asObject(run.created.agent_config).pricing).version !== 'unpriced';

/** The `result` of `bearagent run inspect --json`. */
export function inspectionOf(run: RunState): JsonObject {
  const { session_id, budget_limits, provider_selection = null, run_fingerprint = null } = run.created;
  const state = {
    run_id: run.id,
    session_id,
    status: run.status,
    budget_limits,
    budget_usage: run.usage,
    activities: run.activities.map((activity) => activity.state),
    created_at: run.createdAt,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    terminal_error: run.terminalError,
    last_sequence: run.lastSequence,
  };
  return {
    run_id: run.id,
    artifacts: run.artifacts,
    state,
    ...(run.version >= 3 && { provider_selection, run_fingerprint }),
  };
}
