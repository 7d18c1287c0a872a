// Counts in chat rows and traces written by the real tools. SAMPLES names their folder, which is not part of the project.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { is, isFailed } from '../../src/model/step.ts';
import { sandbox } from '../support/sandbox.ts';

const total = (counts) => [...counts.values()].reduce((sum, count) => sum + count, 0);

async function countsIn(t, folder, name) {
  const box = sandbox(t);
  const store = await box.store([box.write(name, readFileSync(`${process.env.SAMPLES}/${folder}/${name}`))]);
  await store.load();
  const { index } = store;
  const steps = Array.from(index.timeline.all, (record) => index.require(record));
  const [calls, models, runs] = ['tool-call', 'model-call', 'run'].map((type) =>
    steps.filter((step) => is(step, type)),
  );
  const usage = steps.flatMap((step) => step.usage ?? []);
  const tokens = (of) => (usage.length === 0 ? null : usage.reduce((sum, part) => sum + of(part), 0));
  const { left_out, merged } = store.omissions();
  const traced = steps.filter((step) => step.details?.span_id);
  assert.deepEqual(store.problems(), []);
  assert.doesNotMatch(JSON.stringify(steps), /OPAQUE/);
  // An error that is repeated on the spans above it fails one row.
  assert.equal(steps.filter(isFailed).length, [...calls, ...models].filter(isFailed).length);
  return {
    // Each trace is a session here, where the samples count the traces of one conversation as one.
    sessions:
      runs.length > 0
        ? new Set(runs.map(({ id, details }) => details.conversation_id ?? id)).size
        : index.sessions.all.length,
    user_prompts: steps.filter(
      (step) => step.prompt && (is(step, 'turn') || (is(step, 'run') && !step.body.resumed)),
    ).length,
    tool_calls: calls.length,
    failed_tool_calls: calls.filter(isFailed).length,
    input_tokens: tokens(({ input, cacheRead = 0, cacheWrite = 0 }) => input + cacheRead + cacheWrite),
    output_tokens: tokens(({ output }) => output),
    ...(runs.length > 0 && {
      spans: traced.length + total(left_out) + total(merged),
      model_calls: models.length,
      failed_model_calls: models.filter(isFailed).length,
    }),
  };
}

for (const folder of ['chat', 'chat-pairs-batch', 'otel', 'otel-dialects']) {
  const all = JSON.parse(readFileSync(`${process.env.SAMPLES}/${folder}/expected.json`, 'utf8'));
  for (const [name, { traces: _, ...expected }] of Object.entries(all))
    test(`${folder}/${name} has the expected counts`, async (t) =>
      assert.deepEqual(await countsIn(t, folder, name), expected));
}
