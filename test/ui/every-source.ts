import { basename } from 'node:path';
import { writeDemo } from '../../src/demo/files.ts';
import { at, label } from '../support/entries.ts';
import { claudeSession, codexRecord } from '../support/transcripts.ts';

export const NOW = Date.UTC(2026, 7, 24, 18);

function codexSession() {
  const item = (second, payload) => codexRecord(second, 'response_item', payload);
  const patch =
    '*** Begin Patch\n*** Update File: cart.go\n@@\n-total := sum\n+total := round(sum)\n*** End Patch';
  return [
    codexRecord(100, 'session_meta', { id: '0199c0de-aaaa-7000-8000-000000000001', cwd: '/project' }),
    codexRecord(100, 'event_msg', { type: 'task_started' }),
    codexRecord(100, 'turn_context', { model: 'model-2' }),
    codexRecord(101, 'event_msg', { type: 'user_message', message: 'Round the total once.' }),
    item(102, { type: 'function_call', name: 'exec_command', call_id: 'a', arguments: '{"cmd":"go test"}' }),
    item(104, {
      type: 'function_call_output',
      call_id: 'a',
      output: 'Process exited with code 1\nOutput:\n--- FAIL: TestTotal',
    }),
    item(105, { type: 'custom_tool_call', name: 'apply_patch', call_id: 'b', input: patch }),
    item(106, { type: 'custom_tool_call_output', call_id: 'b', output: 'Success. Updated cart.go' }),
    item(107, { type: 'message', role: 'assistant', content: [{ text: 'It rounds once now.' }] }),
  ];
}

/** The demo, and what it lacks: Codex, a subagent, a compaction, an unknown kind, an orphan and a damaged line. */
export function writeEverySource(box) {
  const demo = writeDemo(box.cwd, NOW).map((path) => basename(path));
  box.append('interactions.jsonl', [
    { id: 'int-handoff', kind: 'handoff', created_at: at(50), actor: 'agent', extra: { to: 'night shift' } },
    label(60, 'gone', 'good'),
  ]);
  box.append('interactions.jsonl', '=======\n');
  const [main, helper] = [claudeSession(), claudeSession({ agentId: 'x', isSidechain: true })];
  box.write('claude/main.jsonl', [
    main.user(1, 'Who calls round?'),
    main.use(2, 'task', 'Task', { description: 'Look around', prompt: 'Find the callers' }),
    main.result(8, 'task', 'Only cart.go does.', { toolUseResult: { agentId: 'x' } }),
    main.record('system', 9, undefined, { subtype: 'compact_boundary' }),
    main.use(10, 'write', 'Write', { file_path: 'notes.md', content: 'One caller.' }),
  ]);
  box.write('claude/main/subagents/agent-x.jsonl', [
    helper.user(3, 'Search the code'),
    helper.use(4, 'grep', 'Grep', { pattern: 'round' }),
    helper.result(5, 'grep', 'cart.go:12'),
    helper.say(6, 'Only cart.go does.'),
  ]);
  box.write('rollout.jsonl', codexSession());
  return [...demo, 'claude', 'rollout.jsonl'];
}
