import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { appendLines } from '../../src/io/appender.ts';
import { composeEntry } from '../../src/write/compose.ts';
import { call, ids, jsonLines } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { BIN, ROOT, sandbox } from '../support/sandbox.ts';

/** A process that appends through the library, and prints each id once it is acknowledged. */
function writer(box, count, largeEvery) {
  const program = `
    import { writeSync } from 'node:fs';
    import { appendEntry } from ${JSON.stringify(join(ROOT, 'dist/index.js'))};
    for (let at = 0; at < ${count}; at++) {
      const { id } = await appendEntry({ kind: 'note', prompt: 'x'.repeat(at % ${largeEvery} === 0 ? 150_000 : 50) }, 'log');
      writeSync(1, id + '\\n');
    }`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', program], {
    cwd: box.cwd,
    env: box.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  return { child, acknowledged: () => output.split('\n').slice(0, -1), ended: once(child, 'close') };
}

test('8 processes that race to create a log and write 1,000 entries each lose nothing', async (t) => {
  const box = sandbox(t);
  const writers = Array.from({ length: 8 }, () => writer(box, 1000, 25));
  await Promise.all(writers.map(({ ended }) => ended));
  const onDisk = box
    .read('log')
    .slice(0, -1)
    .split('\n')
    .map((line) => JSON.parse(line).id);
  assert.equal(new Set(onDisk).size, 8000);
  assert.deepEqual(onDisk.toSorted(), writers.flatMap(({ acknowledged }) => acknowledged()).toSorted());
});

test('a writer killed at random moments loses no acknowledged entry', async (t) => {
  const box = sandbox(t);
  const random = seeded(8);
  const acknowledged = [];
  for (let round = 0; round < 8; round++) {
    const running = writer(box, Infinity, 2);
    const enough = 1 + random.below(30);
    running.child.stdout.on(
      'data',
      () => running.acknowledged().length >= enough && running.child.kill('SIGKILL'),
    );
    await running.ended;
    acknowledged.push(...running.acknowledged());
  }
  const { index } = await box.store(['log']).then(async (store) => (await store.load(), store));
  assert.ok(acknowledged.length >= 8);
  assert.deepEqual(
    acknowledged.filter((id) => index.find(id) < 0),
    [],
  );
});

test('after a torn last line, an entry starts on its own line', (t) => {
  const box = sandbox(t);
  appendLines(box.write('log', '{"id":"torn'), ['{"id":"a"}']);
  assert.equal(box.read('log'), '{"id":"torn\n{"id":"a"}\n');
});

test('a short write is an error that names the cause, and the log stays usable', (t) => {
  const box = sandbox(t);
  box.write('log', [call(1)]);
  const limited = [
    '-c',
    'trap "" XFSZ; ulimit -f 1; exec "$@"',
    'sh',
    process.execPath,
    BIN,
    'record',
    '-f',
    'log',
    '--kind',
    'x',
    '--prompt',
    'x'.repeat(5000),
  ];
  const { status, stdout, stderr } = spawnSync('sh', limited, {
    cwd: box.cwd,
    env: box.env,
    encoding: 'utf8',
  });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /the disk is full.*nothing was written/);
  assert.equal(box.read('log'), jsonLines([call(1)]));
  const next = box.run(['record', '-f', 'log', '--kind', 'x']).stdout.trim();
  assert.deepEqual(ids(box.list('log')), ['int-1', next]);
});

test('a full disk is named', { skip: process.platform !== 'linux' }, () => {
  assert.throws(() => appendLines('/dev/full', ['{}']), /cannot write \/dev\/full: the disk is full/);
});

test('a read-only file is named, and left as it was', (t) => {
  const box = sandbox(t);
  const path = box.write('log', [call(1)]);
  // Root may write anything, so the child gives that up once it has loaded the library.
  const program = `
    import { appendEntry } from ${JSON.stringify(join(ROOT, 'dist/index.js'))};
    if (process.getuid() === 0) process.setuid(65534);
    await appendEntry({ kind: 'x', actor: 'dev' }, ${JSON.stringify(path)}).catch((error) => console.log(error.message));`;
  spawnSync('chmod', ['-R', 'a+rX', join(box.cwd, '..')]);
  spawnSync('chmod', ['a-w', path]);
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: box.cwd,
    env: box.env,
    encoding: 'utf8',
  });
  assert.match(stdout, /cannot write .*log: permission denied/);
  assert.equal(box.read('log'), jsonLines([call(1)]));
});

test('a new log has mode 0644, and a private file 0600', (t) => {
  const box = sandbox(t);
  const mask = process.umask(0);
  t.after(() => process.umask(mask));
  appendLines(box.path('log'), ['{}']);
  appendLines(box.path('own/log'), ['{}'], { isPrivate: true });
  assert.deepEqual(
    ['log', 'own/log'].map((name) => statSync(box.path(name)).mode & 0o777),
    [0o644, 0o600],
  );
});

test("lines have bd's key order, omissions, escapes and time format", () => {
  const extra = { b: -0, a: { '😀': 1, '～': null, 9: [], 10: '' } };
  const input = {
    extra,
    exit_code: 0,
    TOOL_NAME: 't',
    error: '<\u2028\x1b\x7f\ud800>',
    model: '',
    created_at: '2026-03-04T5:06:07,120+02:00',
    kind: 'k',
    id: 'i',
  };
  assert.equal(
    composeEntry(input, () => 'dev').line,
    '{"id":"i","kind":"k","created_at":"2026-03-04T03:06:07.12Z","actor":"dev","error":"<\\u2028\\u001b\x7f\ufffd>","tool_name":"t","exit_code":0,"extra":{"a":{"10":"","9":[],"～":null,"😀":1},"b":-0}}',
  );
});

test('what is written reads back', async (t) => {
  const box = sandbox(t);
  const text = fc.string({ unit: 'binary', minLength: 1 });
  const fields = fc.record({
    kind: text,
    prompt: text,
    actor: text,
    exit_code: fc.integer(),
    extra: fc.record({ value: fc.jsonValue() }),
  });
  const inputs = fc
    .sample(fields, { seed: 9, numRuns: 300 })
    .map((input) => JSON.parse(JSON.stringify(input)));
  appendLines(
    box.path('log'),
    inputs.map((input) => composeEntry(input, () => 'dev').line),
  );
  const rows = box.list('log', '--reveal');
  assert.deepEqual(
    rows.map(({ kind, prompt, actor, exit_code, extra }) => ({ kind, prompt, actor, exit_code, extra })),
    inputs,
  );
});
