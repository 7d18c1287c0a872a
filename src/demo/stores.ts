import type { JsonObject } from '../text/json.ts';
import type { Clock } from './beads.ts';
import { crypto } from '../model/hash.ts';

const RUN_ID = '7c41e9b0-52aa-4d6f-8e13-0b9d3a6f5c28';
const RUN_STARTED = 300;
const NOTES = '# Release 2.4\n\n- Cart totals round once.\n- Search finds CJK names.\n';

type Event = [second: number, type: string, payload: JsonObject];

function activity(
  type: 'Model' | 'Tool',
  [from, to]: [number, number],
  request: JsonObject,
  outcome: JsonObject,
): Event[] {
  const activity_id = `${Math.round(from * 7919)
    .toString(16)
    .padStart(8, 'a')}${RUN_ID.slice(8)}`;
  return [
    [from, `${type}CallRequested`, { activity_id, request, tool_name: request.name }],
    [from, `${type}CallStarted`, { activity_id }],
    [to, `${type}Call${outcome.error ? 'Failed' : 'Completed'}`, { activity_id, ...outcome }],
  ];
}

function think(seconds: [number, number], text: string, finish_reason = 'tool_calls'): Event[] {
  return activity(
    'Model',
    seconds,
    {},
    {
      message: { parts: [{ kind: 'text', text }] },
      finish_reason,
      input_tokens: 900,
      output_tokens: 70,
      cost_microusd: 3750,
    },
  );
}

function use(seconds: [number, number], name: string, path: string, data: JsonObject | undefined): Event[] {
  const request = { name, arguments: { path } };
  const policy_decision = data
    ? { outcome: 'allow', reason: 'allowed' }
    : { outcome: 'deny', reason: 'side_effect_denied' };
  const error = data
    ? undefined
    : { code: 'tool_permission_denied', message: 'Writes outside outputs/ are denied.' };
  return activity('Tool', seconds, request, {
    error,
    execution: { request, policy_decision, result: { data } },
  });
}

/** A BearAgent run, as `bearagent run events --json` saves it. */
export function bearAgentPage(ago: Clock): JsonObject {
  const artifact = {
    path: 'outputs/release-2.4.md',
    size_bytes: NOTES.length,
    sha256: crypto().createHash('sha256').update(NOTES).digest('hex'),
  };
  const budget_limits = {
    max_model_iterations: 8,
    max_tool_calls: 10,
    max_tokens: 20_000,
    max_cost_microusd: 50_000,
    max_wall_time_ms: 120_000,
  };
  const story: Event[] = [
    [
      0,
      'RunCreated',
      {
        objective: 'Write the release notes for 2.4 from the closed issues.',
        budget_limits,
        agent_config: { agent_id: 'release-notes', model: 'sonnet' },
      },
    ],
    [0, 'RunStarted', {}],
    ...think([0.1, 2.4], 'I will read the closed issues first.'),
    ...use([2.5, 2.7], 'workspace.read', 'closed-issues.md', {
      text: 'shop-9c1 Cart total\nshop-77e CJK search',
    }),
    ...think([2.8, 6.9], 'Two fixes. I will add them to the changelog.'),
    ...use([7, 7.1], 'workspace.write', 'CHANGELOG.md', undefined),
    ...think([7.2, 9], 'That was denied, so the notes go under outputs/.'),
    ...use([9.1, 9.4], 'workspace.write', artifact.path, { artifact }),
    ...think(
      [9.5, 11],
      'The notes are in outputs/release-2.4.md. I was not allowed to edit CHANGELOG.md.',
      'stop',
    ),
    [11.1, 'RunSucceeded', {}],
  ];
  const events = story.map(([second, event_type, payload], at) => ({
    sequence: at + 1,
    event_type,
    schema_version: 2,
    occurred_at: ago(RUN_STARTED - second / 60),
    payload,
  }));
  return {
    schema_version: 1,
    command: 'events',
    result: { run_id: RUN_ID, events, has_more: false, next_after_sequence: events.length },
  };
}

/** Rows of a support bot's AgentAuditLog table. */
export function exchanges(ago: Clock): JsonObject[] {
  const shared = { scenario_id: 'order_support', scenario_name: 'Orders', model_name: 'haiku' };
  const answer = 'Yes. Opened tea can be returned within 14 days, and I have e-mailed you a return label.';
  return [
    {
      ...shared,
      id: 41,
      created_at: ago(130),
      user_input: 'Where is order 5512?',
      status: 'failed',
      latency_ms: 30_000,
      error_message: 'TimeoutError: the model did not answer in 30 s',
    },
    {
      ...shared,
      id: 42,
      created_at: ago(95),
      user_input: 'Can I return a tin of tea that I have opened?',
      final_answer: answer,
      status: 'success',
      latency_ms: 2350,
      retrieved_chunks: [
        {
          source: 'returns.md',
          chunk_id: 'returns-003',
          score: 0.91,
          content: 'Opened food and tea can be returned within 14 days if faulty.',
        },
        {
          source: 'shipping.md',
          chunk_id: 'shipping-011',
          score: 0.38,
          content: 'Return labels are sent by e-mail.',
        },
      ],
      tool_calls: [
        {
          tool_name: 'send_return_label',
          arguments: { order: 5498 },
          success: false,
          error: 'SMTP 421: service not available',
        },
      ],
      structured_output: { intent: 'return', eligible: true },
      raw_output: answer,
    },
  ];
}
