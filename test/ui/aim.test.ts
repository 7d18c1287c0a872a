// A label lands on the entry that was visibly selected, or nowhere.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { call, calls, label, tool } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { exchangeRow, exchangeTable } from '../support/stores.ts';

const IN_SLICES = { tuning: { firstBytes: 1000, sliceBytes: 2000, quietMs: 1 } };
const given = (box) => box.labels().map((written) => `${written.parent_id} ${written.label}`);

async function open(t, entries, options) {
  const box = sandbox(t).project(entries);
  const store = await box.store([], IN_SLICES);
  await store.load();
  const replace = (others) => renameSync(box.write('next', others), box.path(LOG));
  return { box, replace, explorer: await headless(store, options) };
}

test('a key that meets a replaced log labels the entry that was on screen', async (t) => {
  const { box, explorer, replace } = await open(t, calls(60).slice(7));
  await explorer.press('jjj');
  replace(calls(60));
  await explorer.press('2');
  assert.deepEqual([given(box), explorer.selected], [['int-57 bad'], 'int-56']);
});

test('label keys that wait out a replacement are refused, with what was typed after them', async (t) => {
  const { box, explorer, replace } = await open(t, [call(1), call(3), call(5)]);
  replace(calls(5));
  await explorer.press([...'21rvague', 'enter']);
  assert.deepEqual(given(box), ['int-5 bad']);
  assert.equal(box.labels()[0].reason, undefined);
  assert.match(explorer.notice, /changed under that key/);
});

test('so is a key that was typed before the frame that moved on, and read after it', async (t) => {
  const { box, explorer, replace } = await open(t, [call(1), call(3), call(5)]);
  replace(calls(5));
  explorer.keyboard.press('2');
  await explorer.keyboard.idle();
  await explorer.press('2');
  assert.deepEqual(given(box), ['int-5 bad']);
});

test('the cursor waits for its entry through a half-written log, and its stand-in takes no label', async (t) => {
  const { box, explorer, replace } = await open(t, calls(60));
  await explorer.press('jj');
  replace(calls(30));
  await explorer.load();
  for (const keys of ['1', 'lbad', 'c', ['space'], '2j2']) {
    await explorer.press(keys);
    assert.match(explorer.notice, /has left the list/);
  }
  assert.deepEqual([explorer.selected, given(box)], ['int-30', []]);
  box.append(LOG, calls(60).slice(30));
  await explorer.load();
  assert.equal(explorer.selected, 'int-58');
  await explorer.press('1');
  assert.deepEqual(given(box), ['int-58 good']);
});

test('moving off a stand-in chooses another entry for good', async (t) => {
  const { box, explorer, replace } = await open(t, calls(9));
  replace(calls(5));
  await explorer.load();
  await explorer.press('j1');
  box.append(LOG, calls(9).slice(5));
  await explorer.load();
  assert.deepEqual([given(box), explorer.selected], [['int-4 good'], 'int-3']);
});

test('an entry that a new version takes out of the query leaves a stand-in too', async (t) => {
  const { box, explorer, replace } = await open(t, calls(3), { query: 'is:unlabelled' });
  replace([...calls(3), label(4, 3, 'good')]);
  await explorer.load();
  await explorer.press('2');
  assert.deepEqual(given(box), ['int-3 good']);
});

for (const [keys, id] of [
  ['G2', 'int-1'],
  ['e2', 'int-2'],
  ['tG2', 'int-400'],
  ['tg2', 'int-1'],
]) {
  test(`${keys} during a load waits for the entry that it means`, async (t) => {
    const entries = calls(400).with(1, tool(2, { exit_code: 1 }));
    const box = sandbox(t).project(entries.map((entry) => ({ ...entry, issue_id: 'bd-1' })));
    const store = await box.store([], IN_SLICES);
    const explorer = await headless(store);
    assert.ok(store.index.rowCount < 100);
    await explorer.press(keys);
    assert.deepEqual(given(box), [`${id} bad`]);
  });
}

test('in a queue, a tag and then a verdict land on one entry', async (t) => {
  const { box, explorer } = await open(t, [...calls(3), label(4, 1, 'slow')], { query: 'is:unlabelled' });
  await explorer.press('3');
  await explorer.press(['x', 'escape']);
  await explorer.press('232');
  assert.deepEqual(given(box).slice(1), ['int-3 slow', 'int-3 bad', 'int-2 slow', 'int-2 bad']);
});

test('verdicts save while a table is updated, stand for what was shown, and can be given anew', async (t) => {
  const box = sandbox(t);
  const { database, add } = exchangeTable(box.path('db.sqlite3'));
  t.after(() => database.close());
  add(Array.from({ length: 20 }, (_, at) => exchangeRow(at + 1)));
  const answer = (text) =>
    database.prepare('UPDATE audit_agentauditlog SET final_answer = ? WHERE id = 20').run(text);
  const store = await box.store(['db.sqlite3'], IN_SLICES);
  await store.load();
  const explorer = await headless(store);
  const newest = explorer.selected;
  for (let row = 0; row < 20; row++) {
    answer(`version ${row}`);
    await explorer.press('1');
    await explorer.load();
  }
  const labels = () => box.labels('db.sqlite3.labels.jsonl');
  assert.equal(new Set(labels().map(({ parent_id }) => parent_id)).size, 20);
  assert.ok(store.index.isChanged(store.index.find(newest)));
  await explorer.press('g');
  await explorer.press('1');
  assert.deepEqual([labels().length, store.index.isChanged(store.index.find(newest))], [21, false]);
});
