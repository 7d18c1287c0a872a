import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { openLog } from '../../src/index.ts';
import { call, calls, change, fakeKey, label } from '../support/entries.ts';
import { LOG, sandbox } from '../support/sandbox.ts';

const U = (content) => ({ role: 'user', content });
const A = (content) => ({ role: 'assistant', content });
const answer = (number, prompt, response) => call(number, { prompt, response, issue_id: 'bd-1' });

const REVIEWED = [
  [answer(1, 'p', 'fine'), label(21, 1, 'good', { reason: 'clear' })],
  [answer(2, 'p', 'poor'), label(22, 2, 'bad')],
  [answer(3, 'q', 'wrong'), label(23, 3, 'bad', { extra: { correction: 'right' } })],
  [answer(4, 'p', 'fine'), label(24, 4, 'good')],
  [answer(5, 'r', 'x'), label(25, 5, 'good'), label(26, 5, 'bad', { actor: 'b' })],
  [answer(6, 's', 'x'), label(27, 6, 'good'), label(28, 27, 'retracted')],
  [change(7, 'bd-1', 'closed'), label(29, 7, 'good')],
  [answer(8, 't', 'x'), answer(8, 't', 'y'), label(30, 8, 'good')],
  [answer(9, 'u', 'x')],
].flat();

const PAIRS = [
  ['q', 'right', 'wrong'],
  ['p', 'fine', 'poor'],
];

for (const [format, expected] of Object.entries({
  sft: [{ messages: [U('p'), A('fine')] }, { messages: [U('q'), A('right')] }],
  'trl-sft': [
    { prompt: [U('p')], completion: [A('fine')] },
    { prompt: [U('q')], completion: [A('right')] },
  ],
  kto: [
    ['p', 'fine', true],
    ['p', 'poor', false],
    ['q', 'wrong', false],
  ].map(([prompt, completion, isGood]) => ({
    prompt: [U(prompt)],
    completion: [A(completion)],
    label: isGood,
  })),
  dpo: PAIRS.map(([prompt, chosen, rejected]) => ({
    prompt: [U(prompt)],
    chosen: [A(chosen)],
    rejected: [A(rejected)],
  })),
  'openai-dpo': PAIRS.map(([prompt, chosen, rejected]) => ({
    input: { messages: [U(prompt)] },
    preferred_output: [A(chosen)],
    non_preferred_output: [A(rejected)],
  })),
})) {
  test(`${format} holds the usable examples, and counts each cause for the rest`, (t) => {
    const box = sandbox(t).project(REVIEWED);
    assert.deepEqual(box.json(['export', '--format', format]), expected);
    const { stderr } = box.run(['export', '--format', format]);
    for (const cause of [
      '1 disputed',
      '1 retracted',
      '1 with a verdict on a tool call or a change',
      '1 duplicate',
      '2 with an ambiguous id',
      '1 with no verdict',
    ])
      assert.ok(stderr.includes(cause), `${cause}: ${stderr}`);
  });
}

test('provenance names ids, reviewers and reasons', (t) => {
  const [{ provenance }] = sandbox(t).project(REVIEWED).json(['export', '--format', 'sft', '--provenance']);
  assert.deepEqual(provenance, [
    {
      id: 'int-1',
      issue_id: 'bd-1',
      model: '',
      labels: [{ id: 'int-21', reviewer: 'reviewer-a', label: 'good', reason: 'clear' }],
    },
  ]);
});

test('a split is seeded, and keeps a prompt on one side', (t) => {
  const box = sandbox(t).project(
    calls(200).flatMap((entry, index) => [
      { ...entry, prompt: `p${index % 50}` },
      label(1000 + index, index + 1, 'good'),
    ]),
  );
  const split = (...more) => {
    box.run(['export', '--format', 'kto', '--split', '0.3', '-o', 'set.jsonl', ...more]);
    return ['train', 'test'].map((set) => [
      ...new Set(box.entries(`set.${set}.jsonl`).map(({ prompt }) => prompt[0].content)),
    ]);
  };
  const [train, held] = split();
  assert.equal(train.length + held.length, 50);
  assert.ok(held.length > 5 && held.length < 25);
  assert.deepEqual(split(), [train, held]);
  assert.notDeepEqual(split('--seed', '1'), [train, held]);
});

test('an output is never an input, and an empty result explains itself and replaces nothing', (t) => {
  const box = sandbox(t).project(calls(2));
  symlinkSync(LOG, box.path('link'));
  for (const output of [LOG, 'link'])
    assert.match(box.run(['export', '--format', 'jsonl', '-o', output]).stderr, /never overwritten/);
  const { status, stderr } = box.run(['export', '--format', 'dpo', '-o', box.write('old', 'kept')]);
  assert.match(stderr, /nothing to export: dpo needs a good and a bad answer/);
  assert.deepEqual(
    [status, box.read('old'), box.entries(), readdirSync(box.cwd)],
    [1, 'kept', calls(2), ['.beads', 'link', 'old']],
  );
});

test('CSV has a byte order mark, and no cell is a formula', (t) => {
  const box = sandbox(t).project([
    call(1, { prompt: '=1+1', response: ' @café, "x"', exit_code: -1 }),
    label(2, 1, 'good', { reason: '+why' }),
  ]);
  const [header, row] = box.run(['export', '--format', 'csv']).stdout.split('\r\n');
  assert.match(header, /^\ufeffid,created_at,/);
  assert.ok(row.includes(`,-1,'=1+1,"' @café, ""x""",`) && row.endsWith(`,good,good,reviewer-a,'+why,`), row);
});

test("CSV has columns for a change's field and values", (t) => {
  const box = sandbox(t).project([change(1, 'bd-1', 'closed', 'Done')]);
  const [header, row] = box
    .run(['export', '--format', 'csv'])
    .stdout.split('\r\n')
    .map((line) => line.split(','));
  const cells = ['field', 'old_value', 'new_value', 'reason'].map((name) => row[header.indexOf(name)]);
  assert.deepEqual(cells, ['status', 'open', 'closed', 'Done']);
});

test('the library takes what the command does, and gives its counts', async (t) => {
  const { cwd, env, path, entries } = sandbox(t).project([
    ...REVIEWED,
    answer(10, fakeKey('ghp_', 36), 'x'),
    label(31, 10, 'good'),
  ]);
  const log = await openLog([], { cwd, env });
  t.after(() => log.close());
  assert.deepEqual(await log.export('trl-sft', 'a', { query: 'id:int-1,int-2,int-10', provenance: true }), {
    paths: [path('a')],
    written: 2,
    inTestSet: 0,
    shortened: 0,
    leftOut: { 'bad with no correction': 1 },
    redacted: { 'github-token': 1 },
  });
  assert.equal(entries('a')[0].provenance[0].id, 'int-1');
  const { paths, written, inTestSet } = await log.export('kto', 'b.jsonl', { split: 0.5, seed: '1' });
  assert.deepEqual(
    paths.map((file) => entries(file).length),
    [written - inTestSet, inTestSet],
  );
  assert.equal((await log.export('csv', 'c', { sample: 3 })).written, 3);
  await assert.rejects(log.export('csv', 'd', { split: 0.5 }), /split is for datasets/);
  await assert.rejects(log.export('xml', 'd'), /xml is no format/);
});
