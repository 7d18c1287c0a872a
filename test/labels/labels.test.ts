import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Labeller } from '../../src/labels/labeller.ts';
import { sightingOf } from '../../src/labels/sighting.ts';
import { at, call, calls, ids, label } from '../support/entries.ts';
import { LOG, rowsOf, sandbox } from '../support/sandbox.ts';

const other = { actor: 'reviewer-b' };
const supersedes = (number) => ({ extra: { supersedes: `int-${number}` } });

const CASES = [
  ['the latest verdict of a reviewer stands', [label(2, 1, 'good'), label(3, 1, 'BAD')], 'bad', [3]],
  ['reviewers who differ dispute it', [label(2, 1, 'good'), label(3, 1, 'bad', other)], 'disputed', [2, 3]],
  ['a tag stands beside the verdict', [label(2, 1, 'good'), label(3, 1, 'flaky')], 'good', [2, 3]],
  [
    'a retraction lets the earlier verdict stand again',
    [label(2, 1, 'good'), label(3, 1, 'bad'), label(4, 3, 'retracted')],
    'good',
    [2],
  ],
  [
    'a retraction can be retracted',
    [label(2, 1, 'bad'), label(3, 2, 'retracted'), label(4, 3, 'retracted')],
    'bad',
    [2],
  ],
  [
    'equal times are settled by id',
    [label(2, 1, 'good'), label(3, 1, 'bad', { created_at: at(2) })],
    'bad',
    [3],
  ],
  [
    'nanoseconds count',
    [
      label(2, 1, 'good', { created_at: '2026-09-01T00:00:00.0000002Z' }),
      label(3, 1, 'bad', { created_at: '2026-09-01T00:00:00.00000011Z' }),
    ],
    'good',
    [2],
  ],
  [
    'a superseding label wins over a faster clock',
    [label(8, 1, 'good'), label(9, 1, 'good'), label(2, 1, 'bad', supersedes(9))],
    'bad',
    [2],
  ],
  [
    "nobody supersedes another reviewer's label",
    [label(2, 1, 'good'), label(3, 1, 'bad', { ...other, ...supersedes(2) })],
    'disputed',
    [2, 3],
  ],
  [
    'cycles do no harm',
    [
      label(2, 3, 'retracted'),
      label(3, 2, 'retracted'),
      label(4, 1, 'bad', supersedes(5)),
      label(5, 1, 'bad', supersedes(4)),
    ],
    'bad',
    [4],
  ],
];

for (const [name, labels, verdict, standing] of CASES) {
  test(`${name}, in either file order`, async (t) => {
    const box = sandbox(t);
    for (const lines of [[call(1), ...labels], [call(1), ...labels].toReversed()]) {
      const [row, ...others] = await rowsOf(await box.store([box.write('log', lines)]));
      assert.deepEqual(
        [row.verdict, ids(row.labels), others],
        [verdict, standing.map((number) => `int-${number}`), []],
      );
    }
  });
}

test('an orphan is a row until its parent arrives', async (t) => {
  const box = sandbox(t).project([label(2, 1, 'good')]);
  const store = await box.store();
  assert.deepEqual(ids(await rowsOf(store, 'is:orphan')), ['int-2']);
  box.append(LOG, [call(1)]);
  assert.deepEqual(
    (await rowsOf(store)).map(({ id, verdict }) => [id, verdict]),
    [['int-1', 'good']],
  );
  assert.deepEqual(ids(await rowsOf(store, 'kind:label')), ['int-2']);
});

test('a new verdict names and beats one from a faster clock', async (t) => {
  const box = sandbox(t).project([
    call(1),
    label(2, 1, 'good', { actor: 'dev', created_at: '2999-01-01T00:00:00Z' }),
  ]);
  const store = await box.store();
  const [written] = (await Labeller.open(store, {})).label(
    [sightingOf(store.index, store.index.find('int-1'))],
    { label: 'bad' },
  );
  assert.deepEqual(written.extra, { supersedes: 'int-2' });
  assert.equal(box.list()[0].verdict, 'bad');
});

for (const strategy of ['conflict markers', 'merge=union']) {
  test(`two clones that merge with ${strategy} agree, whichever way they merge`, (t) => {
    const box = sandbox(t).project(calls(3));
    if (strategy === 'merge=union') box.write('.gitattributes', '*.jsonl merge=union\n');
    box.git('init', '-b', 'main');
    box.git('add', '.');
    box.git('commit', '-m', 'log');
    const labels = {
      left: [
        ['1', 'good', 'a'],
        ['2', 'good', 'a'],
        ['3', 'good', 'a'],
      ],
      right: [
        ['1', 'good', 'b'],
        ['2', 'bad', 'b'],
        ['3', 'bad', 'a'],
      ],
    };
    for (const [clone, given] of Object.entries(labels)) {
      box.git('clone', '.', `../${clone}`);
      for (const [id, value, actor] of given)
        box.run(['-C', `../${clone}`, 'label', `int-${id}`, '--label', value, '--actor', actor]);
      box.git('-C', `../${clone}`, 'commit', '-am', clone);
      box.git('-C', `../${clone}`, 'branch', 'own');
    }
    const [left, right] = [
      ['left', 'right'],
      ['right', 'left'],
    ].map(([into, from]) => {
      const merge = () =>
        box.git('-C', `../${into}`, 'pull', '--no-rebase', '--no-edit', `../${from}`, 'own');
      if (strategy === 'merge=union') merge();
      else assert.throws(merge);
      return box.list('-C', `../${into}`);
    });
    assert.deepEqual(
      left.map(({ verdict }) => verdict),
      ['good', 'disputed', 'bad'],
    );
    assert.deepEqual(left, right);
  });
}
