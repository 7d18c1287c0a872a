// Checks against sessions that the real agents wrote. SAMPLES names their folder, which is not part of the project.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { rowsOf, sandbox } from '../support/sandbox.ts';

/** Where the samples count otherwise. */
const DIFFERENCES = {
  // They count a subagent's session as one of its own, and in 1.x the person's own command as the agent's call.
  'opencode-1.19.db': { sessions: 2, tool_calls: 8 },
  'opencode-2.2.db': { sessions: 2 },
};

function countsOf(rows) {
  const calls = rows.filter(({ kind }) => kind === 'tool_call');
  const tokens = rows.flatMap(({ extra }) => extra.tokens ?? []);
  const sum = (...kinds) =>
    tokens.flatMap((part) => kinds.map((kind) => part[kind] ?? 0)).reduce((a, b) => a + b, 0);
  return {
    sessions: new Set(rows.map(({ extra }) => extra.run_id)).size,
    user_prompts: rows.filter(({ prompt }) => prompt).length,
    tool_calls: calls.length,
    failed_tool_calls: calls.filter(({ extra }) => extra.status === 'failed').length,
    input_tokens: sum('input', 'cache_read', 'cache_write'),
    output_tokens: sum('output'),
  };
}

for (const agent of ['pi', 'copilot-cli', 'opencode', 'gemini-cli']) {
  test(`${agent}: each sample has the expected counts, and nothing that is not understood`, async (t) => {
    const box = sandbox(t);
    cpSync(`${process.env.SAMPLES}/${agent}`, box.cwd, { recursive: true });
    execFileSync('chmod', ['-R', 'u+w', box.cwd]);
    for (const [name, all] of Object.entries(JSON.parse(box.read('expected.json')))) {
      const { replies_with_tokens: _, messages_after_replay: __, ...expected } = all;
      const store = await box.store([name]);
      await store.load();
      assert.deepEqual(countsOf(await rowsOf(store)), { ...expected, ...DIFFERENCES[name] }, name);
      assert.deepEqual([store.problems(), store.notes()], [[], []], name);
    }
  });
}
