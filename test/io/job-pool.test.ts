import assert from 'node:assert/strict';
import { openSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { JobPool } from '../../src/io/job-pool.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const options = { skip: availableParallelism() < 2 };

async function outputsOf(t, script, job, inputs) {
  const pool = new JobPool(script);
  t.after(() => pool.close());
  await pool.prepareFor(Infinity);
  const outputs = [];
  for await (const [output] of pool.map(job, inputs)) outputs.push(output);
  return { outputs, notes: pool.notes };
}

test('the built worker takes jobs off the main thread', options, async (t) => {
  const job = { name: 'lines', run: () => 'done on the main thread' };
  const { outputs, notes } = await outputsOf(t, join(ROOT, 'dist/worker.cjs'), job, [
    { fd: openSync(join(ROOT, 'LICENSE')), from: 0, to: 0, size: 0 },
  ]);
  assert.deepEqual([outputs[0].segment.count, notes], [0, []]);
});

for (const [name, script] of Object.entries({
  'is missing': undefined,
  'ends with jobs in hand':
    "const port = require('worker_threads').parentPort; port.on('message', () => process.exit()); port.postMessage('ready')",
})) {
  test(`a worker that ${name} is noted, and its jobs are still done`, options, async (t) => {
    const box = sandbox(t);
    if (script) box.write('worker.cjs', script);
    const { outputs, notes } = await outputsOf(
      t,
      box.path('worker.cjs'),
      { name: 'double', run: (n) => n * 2 },
      [1, 2, 3],
    );
    assert.deepEqual(outputs, [2, 4, 6]);
    assert.match(notes[0], /a worker thread stopped/);
  });
}
