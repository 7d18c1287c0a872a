import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { call, calls } from '../support/entries.ts';
import { LOG, sandbox } from '../support/sandbox.ts';

test('record takes the flags of bd and prints what it does', (t) => {
  const box = sandbox(t).project();
  const { stdout } = box.run([
    'record',
    '--kind',
    'a<b',
    '--prompt',
    '--dashes',
    '--exit-code',
    '010',
    '--issue-id',
    'bd-1',
    '-q',
    'stray',
    '--format',
    'json',
  ]);
  const [{ id, created_at, ...fields }] = box.entries();
  assert.match(`${id} ${created_at}`, /^int-[0-9a-f]{32} \d{4}-.*Z$/);
  assert.deepEqual(fields, { kind: 'a<b', actor: 'dev', issue_id: 'bd-1', prompt: '--dashes', exit_code: 8 });
  assert.equal(stdout, `{\n  "id": "${id}",\n  "kind": "a\\u003cb",\n  "schema_version": 1\n}\n`);
  box.run(['--actor', 'other', 'record', '--kind', 'x', '--exit-code', '-1'], {
    input: '{"kind":"ignored"}',
  });
  assert.deepEqual(Object.values(box.entries()[1]).toSpliced(2, 1).slice(1), ['x', 'other']);
});

test('stdin may hold many entries, keeps their actors and unknown keys, and takes flags', (t) => {
  const box = sandbox(t).project();
  const input = '\ufeff{"kind":"a","actor":"own","tokens":3}\r\n{\n "Kind": "b"\n}';
  assert.equal(
    box.run(['record'], { input }).stdout,
    `${box
      .entries()
      .map(({ id }) => id)
      .join('\n')}\n`,
  );
  box.run(['record', '--stdin', '--model', 'm', '--actor', 'flag'], { input });
  assert.deepEqual(
    box.entries().map(({ kind, actor, model, extra }) => [kind, actor, model, extra]),
    [
      ['a', 'own', undefined, { tokens: 3 }],
      ['b', 'dev', undefined, undefined],
      ['a', 'flag', 'm', { tokens: 3 }],
      ['b', 'flag', 'm', undefined],
    ],
  );
});

const GATE =
  'audit JSONL sidecar is disabled; set audit.enabled=true or BD_AUDIT_ENABLED=1 to write interactions.jsonl';

for (const [args, options, message] of [
  [['record', '--model', 'm'], {}, '--kind is required'],
  [['record'], { input: '{}' }, 'kind is required'],
  [['record'], { input: '' }, 'invalid JSON on stdin: unexpected end of JSON input'],
  [['record'], { input: '{"kind":"a"}\n{"kind":' }, 'invalid JSON on stdin: line 2 is not valid JSON'],
  [
    ['record'],
    { input: '{"kind":"a"}\n{"kind":"b","exit_code":"1"}' },
    'invalid JSON on stdin: exit_code must be an integer (entry 2; nothing was written)',
  ],
  [
    ['record'],
    { input: '{"kind":"a","created_at":"2026-02-30T00:00:00Z"}' },
    'invalid JSON on stdin: created_at "2026-02-30T00:00:00Z" is not a time such as 2026-08-24T09:15:02Z',
  ],
  [['record', '--kind', 'a', '--nope'], {}, 'unknown flag: --nope'],
  [
    ['record', '--kind', 'a', '-f', LOG],
    { env: { BD_AUDIT_ENABLED: '0' } },
    `${GATE}; BD_AUDIT_ENABLED is "0" in the environment`,
  ],
  [['record', '--kind', 'a', '--read-only'], {}, 'nothing is written with --read-only; run again without it'],
  [['label', 'int-1'], {}, '--label is required'],
  [['label', 'a', 'b', '--label', 'good', '--json'], {}, 'accepts 1 arg(s), received 2'],
  [
    ['label', 'int-9', '--label', 'good'],
    {},
    `no entry has the id "int-9"; 'auditlens list' shows the ids, and --transcripts adds sessions`,
  ],
  [
    ['label', 'int-', '--label', 'good'],
    {},
    '"int-" is ambiguous: 2 ids start with it (int-1, int-2); give more of the id',
  ],
  [
    ['label', '-', '--label', 'good'],
    { input: 'int-1\nint-9\n' },
    `no entry has the id "int-9"; 'auditlens list' shows the ids, and --transcripts adds sessions`,
  ],
]) {
  test(`${args.join(' ')} fails with "${message}" and writes nothing`, (t) => {
    const box = sandbox(t).project(calls(2));
    const { status, stdout, stderr } = box.run(args, options);
    assert.deepEqual([status, stdout, stderr, box.entries().length], [1, '', `Error: ${message}\n`, 2]);
  });
}

test('a closed gate creates nothing, but a log named by path is written', (t) => {
  const box = sandbox(t).project(undefined, { isGateOpen: false });
  for (const args of [
    ['record', '--kind', 'a'],
    ['label', 'x', '--label', 'good'],
  ])
    assert.equal(box.run(args).stderr, `Error: ${GATE}; neither is set\n`);
  assert.deepEqual([readdirSync(box.path('.beads')), readdirSync(box.home)], [['metadata.json'], []]);
  assert.equal(box.run(['record', '--kind', 'a', '-f', LOG]).status, 0);
});

test('label takes an exact id before a prefix, and ids on stdin', (t) => {
  const box = sandbox(t).project([call(1), call(12), call(345, { id: 'int-xyz' })]);
  box.run(['label', 'int-1', '--label', 'good', '--reason', 'fine']);
  const { stdout } = box.run(['label', 'int-x', '--label', 'bad', '--json'], {
    env: { BD_JSON_ENVELOPE: '1' },
  });
  assert.deepEqual(JSON.parse(stdout), {
    data: { id: box.labels()[1].id, label: 'bad', parent_id: 'int-xyz' },
    schema_version: 1,
  });
  box.run(['label', '-', '--label', 'rest'], {
    input: box.run(['list', '--json', '-q', 'is:unlabelled']).stdout,
  });
  assert.deepEqual(
    box.labels().map(({ parent_id, label, reason }) => [parent_id, label, reason]),
    [
      ['int-1', 'good', 'fine'],
      ['int-xyz', 'bad', undefined],
      ['int-12', 'rest', undefined],
    ],
  );
});

test('a pipe needs --labels, and its labels load from there', (t) => {
  const box = sandbox(t);
  const input = JSON.stringify(call(1));
  assert.match(box.run(['label', 'int-1', '--label', 'good', '-f', '-'], { input }).stderr, /--labels FILE/);
  box.run(['label', 'int-1', '--label', 'good', '-f', '-', '--labels', 'mine.jsonl'], { input });
  assert.equal(box.json(['list', '-', '--json', '--labels', 'mine.jsonl'], { input })[0].verdict, 'good');
});

test("bd's flags may stand before the command", (t) => {
  const box = sandbox(t).project();
  const { stdout } = box.run(['-q', '--format', 'json', 'record', '--kind', 'label', '--stdin=false']);
  assert.equal(JSON.parse(stdout).id, box.entries()[0].id);
});

test('a file that is not a log is never appended to', (t) => {
  const box = sandbox(t).project(calls(1));
  for (const content of ['{"name":"x"}\n', 'notes\n', 'SQLite format 3\0']) {
    box.write('other', content);
    for (const args of [
      ['record', '--kind', 'a', '-f', 'other'],
      ['label', 'int-1', '--label', 'good', '--labels', 'other'],
    ]) {
      assert.deepEqual([box.run(args).status, box.read('other')], [1, content]);
    }
  }
});

test('a log under any name is appended to, even if it starts with other records or a torn line', (t) => {
  const box = sandbox(t);
  const issues = Array.from({ length: 40 }, (_, index) => ({ id: `bd-${index}`, title: 'x'.repeat(2000) }));
  for (const content of [[...issues, call(1)], '{"kind":"note","pro']) {
    const { stdout } = box.run(['record', '--kind', 'a', '-f', box.write('named', content)]);
    assert.equal(box.list('named').at(-1).id, stdout.trim());
  }
});
