import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openLog } from '../../src/index.ts';
import { Labeller } from '../../src/labels/labeller.ts';
import { sightingOf } from '../../src/labels/sighting.ts';
import { at, call, calls, label } from '../support/entries.ts';
import { LOG, rowsOf, sandbox } from '../support/sandbox.ts';

const by =
  (actor) =>
  (number, value, fields, parent = 1) =>
    label(number, parent, value, { actor, ...fields });
const [ana, ben, cy] = ['ana', 'ben', 'cy'].map(by);
const undo = (number, parent, fields) => ben(number, 'retracted', fields, parent);
const ruling = { extra: { ruling: true } };
const dispute = [ana(2, 'good'), ben(3, 'bad')];

async function firstIn(box, path) {
  const store = await box.store([path]);
  const held = [];
  for (const value of ['ana', 'ben', 'cy'].flatMap((name) => [`${name}=good`, `${name}=bad`]))
    if ((await rowsOf(store, `first:${value}`)).length > 0) held.push(value);
  return held.join(' ');
}

// Labels as bd writes them, which say nothing of what their writer saw.
const CASES = [
  ['a change before any dispute counts', [ben(2, 'good'), ben(3, 'bad'), ana(4, 'good')]],
  ['a change that makes the dispute counts', [ana(2, 'good'), ben(3, 'good'), ben(4, 'bad')]],
  ['giving way does not count', [...dispute, ben(4, 'good')]],
  ['nor does a second change', [...dispute, ben(4, 'good'), ana(5, 'bad'), ben(6, 'bad')]],
  ['nor an undo', [...dispute, undo(4, 3)]],
  ['nor an undo and a new verdict', [...dispute, undo(4, 3), ben(5, 'good')]],
  ['nor an undo from a slow clock', [ana(2, 'good'), ben(5, 'bad'), undo(3, 5)]],
  [
    'nor a change from a slow clock',
    [ana(2, 'good'), ben(5, 'bad'), ben(3, 'good', { extra: { supersedes: 'int-5' } })],
  ],
  [
    'nor a change at the very time of the dispute',
    [ben(2, 'bad'), ben(3, 'good'), ana(4, 'good', { created_at: at(3) })],
  ],
  ['nor a ruling', [...dispute, ben(4, 'good', ruling), cy(5, 'good', ruling)]],
  ['nor a change after a ruling', [ben(2, 'bad'), cy(3, 'good', ruling), ben(4, 'good'), ana(5, 'good')]],
  ['an undo before any dispute counts', [ben(2, 'bad'), ben(3, 'good'), undo(4, 3), ana(5, 'good')]],
  ['so does undoing that', [ben(2, 'bad'), undo(3, 2), undo(4, 3), ana(5, 'good')]],
  [
    "a third reviewer's first verdict counts",
    [...dispute, cy(4, 'bad'), cy(5, 'good')],
    'ana=good ben=bad cy=bad',
  ],
];

for (const [name, labels, expected = 'ana=good ben=bad'] of CASES) {
  test(`independent verdicts: ${name}`, async (t) => {
    const box = sandbox(t);
    for (const lines of [[call(1), ...labels], [call(1), ...labels].toReversed()])
      assert.equal(await firstIn(box, box.write('log', lines)), expected);
  });
}

test('changes of mind in a clone count until the merge, and nothing after it does', async (t) => {
  const box = sandbox(t);
  const open = async (actor) => {
    const log = await openLog(box.write(actor, calls(4)), { cwd: box.cwd, env: box.env, actor });
    t.after(() => log.close());
    return log;
  };
  const [hers, his] = [await open('ana'), await open('ben')];
  for (const [place, value] of ['good', 'good', 'good', 'bad'].entries())
    await hers.label(`int-${place + 1}`, value);
  await his.label('int-1', 'bad');
  await his.label('int-1', 'good');
  await his.label('int-2', 'bad');
  const regretted = await his.label('int-3', 'bad');
  await his.undo(await his.label('int-4', 'good'));
  await his.label('int-4', 'bad');
  box.append('ben', box.labels('ana'));
  const table = { good: { good: 1, bad: 2 }, bad: { good: 0, bad: 1 } };
  const expected = [{ reviewers: ['ana', 'ben'], entries: 4, agreement: 0.5, kappa: 0.2, table }];
  assert.deepEqual((await his.stats()).agreement, expected);

  await his.label('int-2', 'good');
  await his.undo(regretted);
  await his.label('int-3', 'good');
  const { agreement, verdicts } = await his.stats();
  assert.deepEqual([agreement, verdicts], [expected, { good: 3, bad: 1, disputed: 0 }]);
  assert.match(
    box.run(['stats', 'ben']).stdout,
    /50% agree, kappa 0\.20[^]*both good +1 [^]*only ben bad +2 /,
  );
});

test('undoing in blind mode does not make the next verdict independent', async (t) => {
  const box = sandbox(t).project([call(1), ana(2, 'good')]);
  const store = await box.store();
  store.index.labels.hideOthersFrom('ben');
  const labeller = await Labeller.open(store, { actor: 'ben' });
  const seen = [sightingOf(store.index, store.index.find('int-1'))];
  labeller.retract([labeller.label(seen, { label: 'bad' })[0].id]);
  labeller.label(seen, { label: 'good' });
  assert.equal(await firstIn(box, LOG), 'ana=good ben=bad');
});

test('a dispute still counts once both sides have withdrawn', (t) => {
  const box = sandbox(t).project([call(1), ...dispute, undo(4, 3), ana(5, 'retracted', {}, 2)]);
  const [{ labelled, agreement }] = box.json(['stats', '--json']);
  assert.deepEqual([labelled, agreement[0].table.good.bad], [0, 1]);
});
