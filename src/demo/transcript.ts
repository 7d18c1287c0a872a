import type { JsonObject } from '../text/json.ts';
import type { Clock } from './beads.ts';
import type { DemoSession } from './sessions.ts';

/** A session as Claude Code would have recorded it. */
export function transcript({ id: sessionId, branch, turns }: DemoSession, ago: Clock): JsonObject[] {
  const start = turns[0]!.asked[0];
  // Each request reads again all that came before it.
  const usageAt = (minutes: number): JsonObject => ({
    input_tokens: 12,
    output_tokens: 240,
    cache_read_input_tokens: Math.round(20 + start - minutes) * 900,
    cache_creation_input_tokens: 1100,
  });
  const record = (type: string, minutes: number, content: unknown): JsonObject => ({
    type,
    uuid: `demo-${type}-${minutes}`,
    sessionId,
    timestamp: ago(minutes),
    gitBranch: branch,
    message: { role: type, id: `message-${minutes}`, model: 'sonnet', content, usage: usageAt(minutes) },
  });
  return turns.flatMap(({ asked, calls, answered: [answeredAt, answer] }) => [
    record('user', ...asked),
    ...calls.flatMap(([minutes, text, name, input, content, is_error]) => [
      record('assistant', minutes, [
        { type: 'text', text },
        { type: 'tool_use', id: `demo-call-${minutes}`, name, input },
      ]),
      record('user', minutes - (name === 'Bash' ? 0.03 : 0.002), [
        { type: 'tool_result', tool_use_id: `demo-call-${minutes}`, content, is_error },
      ]),
    ]),
    record('assistant', answeredAt, [{ type: 'text', text: answer }]),
  ]);
}
