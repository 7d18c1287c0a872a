import {
  content,
  errorSection,
  facts,
  line,
  prose,
  section,
  type Block,
  type Description,
} from '../../model/document.ts';
import type { Entry } from '../../model/entry.ts';
import { latencyOf } from '../../model/facts.ts';
import { bar, duration, grouped } from '../../text/format.ts';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { dotted, joined, span, type Span, type Tone } from '../../text/line.ts';

const STATUS_TONES: Record<string, Tone> = { succeeded: 'good', failed: 'bad' };
const statusSpan = (status: unknown, width = 0): Span =>
  span(asText(status).padEnd(width), STATUS_TONES[asText(status)] ?? 'warn');
const dollars = (micro: number): string => `$${(micro / 1e6).toFixed(4)}`;

function usageBlocks(usage: JsonObject, limits: JsonObject, elapsed: number | undefined): Block[] {
  const against = (used: unknown, limit: unknown, format: (value: number) => string): string => {
    const [spent, most] = [asNumber(used), asNumber(limit)];
    const allowance = most === undefined ? '' : ` of ${format(most)}`;
    if (spent === undefined) return `unknown${allowance}`;
    return `${most === undefined ? '' : `${bar(most === 0 ? Number(spent > 0) : spent / most, 10)} `}${format(spent)}${allowance}`;
  };
  return facts({
    'model calls': against(usage.model_iterations, limits.max_model_iterations, grouped),
    'tool calls': against(usage.tool_calls, limits.max_tool_calls, grouped),
    tokens: against(Number(usage.input_tokens) + Number(usage.output_tokens), limits.max_tokens, grouped),
    cost:
      usage.cost_microusd === null
        ? 'unknown (the run is unpriced)'
        : against(usage.cost_microusd, limits.max_cost_microusd, dollars),
    time: against(elapsed, limits.max_wall_time_ms, duration),
  });
}

function activityLine({ name, status, latency_ms }: JsonObject): Block {
  const latency = asNumber(latency_ms);
  return line([
    statusSpan(status, 10),
    span((latency === undefined ? '' : duration(latency)).padStart(7), 'dim'),
    span(`  ${asText(name)}`),
  ]);
}

function artifactBlocks({ path, size_bytes, sha256 }: JsonObject): Block[] {
  return [
    line(dotted(span(asText(path), 'bold'), span(`${asText(size_bytes)} bytes`))),
    prose(`sha256 ${asText(sha256)}`, 'dim'),
  ];
}

function provenance({
  provider_selection,
  run_fingerprint,
  retry_policy,
  session_id,
  event_version,
}: JsonObject): Block[] {
  const provider = asObject(provider_selection);
  const { bearagent_version, policy, tools } = asObject(run_fingerprint);
  const words = (...values: unknown[]): string => values.map(asText).filter(Boolean).join(' ');
  return facts({
    provider: words(provider.provider_id, provider.protocol, provider.config_version) || 'not recorded',
    fingerprint: run_fingerprint ? `BearAgent ${asText(bearagent_version)}` : 'not recorded',
    policy: words(asObject(policy).version, asObject(policy).sha256),
    ...Object.fromEntries(
      asObjects(tools).map((tool) => [
        asText(tool.name),
        words(`v${asText(tool.spec_version)}`, tool.sha256),
      ]),
    ),
    attempts: retry_policy ? `at most ${asText(asObject(retry_policy).max_attempts)} a call` : '',
    session: session_id,
    'event version': event_version,
  });
}

function caveat({ incomplete, status }: JsonObject): Block[] {
  if (incomplete)
    return [prose(`Not the whole run: ${asText(incomplete)}. Only the events at hand are shown.`, 'warn')];
  return status === 'running'
    ? [prose('No outcome is committed. The store cannot tell a live run from an interrupted one.', 'warn')]
    : [];
}

export function describeRun(entry: Entry): Description | undefined {
  const extra = asObject(entry.extra);
  if (entry.kind !== 'run' || extra.run_id !== entry.id) return undefined;
  const latency = latencyOf(entry);
  const outcome = (): Block[] => [
    ...section('Answer', content(entry.response)),
    ...errorSection(entry.error),
    ...facts(asObject(extra.error_details)),
  ];
  return {
    lead: joined(
      [
        span('run', 'bold'),
        statusSpan(extra.status),
        latency !== undefined && span(duration(latency), 'dim'),
      ],
      span(' '),
    ),
    summary: entry.prompt ?? (asText(extra.incomplete) || '(no objective recorded)'),
    story: () => [...caveat(extra), ...content(entry.prompt, 'bold')],
    detail: () => [
      ...caveat(extra),
      ...section('Objective', content(entry.prompt)),
      ...outcome(),
      ...section(
        'Usage against budget',
        extra.usage ? usageBlocks(asObject(extra.usage), asObject(extra.budget_limits), latency) : [],
      ),
      ...section('Activities', asObjects(extra.activities).map(activityLine)),
      ...section('Artifacts, as recorded when written', asObjects(extra.artifacts).flatMap(artifactBlocks)),
      ...section('Provenance', provenance(extra)),
    ],
  };
}
