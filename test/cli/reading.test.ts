import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { readdirSync, renameSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { call, calls, change, ids, jsonLines, label, tool } from '../support/entries.ts';
import { BIN, LOG, sandbox } from '../support/sandbox.ts';

test('list prints rows oldest first, from several sources as one timeline, and creates nothing', (t) => {
  const box = sandbox(t).project([call(1), call(3), label(4, 3, 'good')]);
  box.write('other.jsonl', [call(2)]);
  assert.deepEqual(ids(box.list(LOG, 'other.jsonl')), ['int-1', 'int-2', 'int-3']);
  assert.deepEqual(box.list('--limit', '1'), [
    { ...call(3), verdict: 'good', labels: [label(4, 3, 'good')] },
  ]);
  assert.equal(box.run([]).stdout, box.run(['list']).stdout);
  assert.deepEqual(
    [readdirSync(box.cwd).length, readdirSync(box.home), readdirSync(box.env.TMPDIR)],
    [2, [], []],
  );
});

test('a command corrects no typo, but suggests the way', (t) => {
  const box = sandbox(t).project(calls(2));
  const { stdout, stderr } = box.run(['list', '-q', 'respnose']);
  assert.deepEqual(
    [stdout, stderr],
    ['', 'no matches: "respnose" occurs nowhere; try ~respnose for near spellings such as "response"\n'],
  );
  assert.match(box.run(['list', '-q', 'knid:note']).stderr, /did you mean kind:\?/);
});

test('a sample depends on its seed, and not on the order of the file', (t) => {
  const box = sandbox(t).project(calls(100));
  box.write('reversed', calls(100).toReversed());
  const sample = ids(box.list('--sample', '10'));
  assert.deepEqual([sample.length, ids(box.list('reversed', '--sample', '10'))], [10, sample]);
  assert.notDeepEqual(ids(box.list('--sample', '10', '--seed', 'other')), sample);
});

test('list --follow prints new rows once, also across a replaced file', async (t) => {
  const box = sandbox(t).project(calls(2));
  const child = spawn(process.execPath, [BIN, 'list', '--follow', '--json', '-n', '1'], {
    cwd: box.cwd,
    env: box.env,
  });
  t.after(() => child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value).id;
  assert.equal(await next(), 'int-2');
  box.append(LOG, [call(3)]);
  assert.equal(await next(), 'int-3');
  renameSync(box.write('new', calls(4)), box.path(LOG));
  assert.equal(await next(), 'int-4');
});

test('show gives the entry with its title and its whole label history', (t) => {
  const box = sandbox(t).project([
    change(1, 'bd-1', 'closed', 'Fixed it'),
    label(2, 1, 'bad', { reason: 'hasty' }),
    label(3, 1, 'good'),
  ]);
  box.write('.beads/issues.jsonl', [{ id: 'bd-1', title: 'The title' }]);
  assert.match(
    box.run(['show', 'int-1']).stdout,
    /^bd-1 +The title\nopen → closed[^]*Fixed it[^]*bad · replaced[^]*hasty\ngood · reviewer-a/,
  );
  assert.deepEqual(box.json(['show', 'int-1', '--json']), box.list());
});

test('stats counts kinds, failures, latency, closes and agreement', (t) => {
  const verdicts = [
    ['good', 'good'],
    ['good', 'good'],
    ['good', 'bad'],
    ['bad', 'bad'],
  ];
  const labels = verdicts.flatMap((pair, index) =>
    pair.map((value, who) => label(20 + index * 2 + who, index + 1, value, { actor: 'ab'[who] })),
  );
  const entries = [1, 2, 3, 4].map((number) =>
    tool(number, { exit_code: Number(number === 4), extra: { latency_ms: number * 100 } }),
  );
  const box = sandbox(t).project([
    ...entries,
    change(5, 'bd-1', 'closed'),
    change(6, 'bd-1', 'open', '', 'closed'),
    ...labels,
    label(30, 1, 'flaky'),
  ]);
  const [stats] = box.json(['stats', '--json']);
  assert.deepEqual(
    [stats.entries, stats.kinds, stats.verdicts, stats.tags],
    [6, { tool_call: 4, field_change: 2 }, { good: 2, bad: 1, disputed: 1 }, { flaky: 1 }],
  );
  assert.deepEqual(stats.agreement, [
    {
      reviewers: ['a', 'b'],
      entries: 4,
      agreement: 0.75,
      kappa: 0.5,
      table: { good: { good: 2, bad: 1 }, bad: { good: 0, bad: 1 } },
    },
  ]);
  assert.deepEqual(
    [stats.tools.bash.rate, stats.latency_ms.p50, stats.latency_ms.p90, stats.closes],
    [0.25, 200, 400, { total: 1, unexplained: 1, reopened: 1 }],
  );
  assert.match(box.run(['stats']).stdout, /a & b +4 █+ +75% agree, kappa 0\.50/);
});

test('check names damaged lines and fails; repeats alone are no damage', (t) => {
  const box = sandbox(t).project([call(1), call(1)]);
  assert.deepEqual(
    [box.run(['check']).status, box.run(['check']).stdout],
    [0, '1 entry, no problems\n1 repeated entry counted once\n'],
  );
  box.append(LOG, '=======\n');
  const { status, stdout } = box.run(['check', '--json']);
  assert.deepEqual(
    [status, JSON.parse(stdout).problems],
    [1, [{ file: box.path(LOG), line: 3, message: 'git conflict marker' }]],
  );
});

test('no control or direction character in a field or a file name reaches the output', (t) => {
  const box = sandbox(t);
  const evil = 'x\x1b]0;t\x07\x9b\u202e\r';
  const fields = Object.fromEntries(
    ['actor', 'issue_id', 'model', 'prompt', 'error', 'tool_name', evil].map((name) => [name, evil]),
  );
  box.write(
    evil,
    `${jsonLines([call(1, fields), call(2, { ...fields, kind: evil }), label(3, 1, evil, { actor: evil, reason: evil })])}bad\n`,
  );
  const commands = [
    ['list'],
    ['stats'],
    ['check'],
    ['show', 'int-1'],
    ['show', 'int-2'],
    ['show', evil],
    ['list', `${evil}2`],
  ];
  for (const args of [
    ...commands,
    ...commands.map((command) => [...command, '--json']),
    ['export', '--format', 'markdown'],
    ['export', '--format', 'jsonl'],
  ]) {
    const { stdout, stderr } = box.run([...args, '-f', evil]);
    assert.match(stdout + stderr, /^[^\0-\t\v-\x1f\x7f-\x9f\u202e]+$/, args.join(' '));
  }
});

test('a closed pipe ends quietly', (t) => {
  const box = sandbox(t).project(calls(5000));
  const { stdout, stderr } = spawnSync(
    'sh',
    ['-c', '"$0" "$1" list --json | head -n 1', process.execPath, BIN],
    { cwd: box.cwd, env: box.env, encoding: 'utf8' },
  );
  assert.deepEqual([JSON.parse(stdout).id, stderr], ['int-1', '']);
});

test('help has examples, and bash completes commands, flags and formats', (t) => {
  const box = sandbox(t);
  assert.match(box.run(['export', '--help']).stdout, /Examples:\n {2}auditlens export --format sft/);
  const complete = (...words) => {
    const script = `${box.run(['completion', 'bash']).stdout}\nCOMP_WORDS=(auditlens "$@"); COMP_CWORD=$#; _auditlens; echo "\${COMPREPLY[*]}"`;
    return spawnSync('bash', ['-c', script, 'bash', ...words], { encoding: 'utf8' }).stdout.trim();
  };
  assert.deepEqual(
    [complete('l'), complete('list', '--fo'), complete('export', '--format', 'o')],
    ['list label', '--follow', 'openai-dpo'],
  );
});

test('--json keeps every digit of a long integer, and an empty --issue is refused', (t) => {
  const box = sandbox(t).project('{"id":"a","kind":"k","extra":{"ns":1787533964123456789}}\n');
  for (const args of [['list'], ['show', 'a']])
    assert.match(box.run([...args, '--json']).stdout, /"ns":1787533964123456789\}/);
  assert.match(box.run(['list', '--issue', '']).stderr, /It is empty/);
});
