// A review keeps its place, its sample and its blindness.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyOf } from '../../src/model/hash.ts';
import { shortened, squeezed } from '../../src/render/row-columns.ts';
import { lineText, span } from '../../src/text/line.ts';
import { call, calls, label } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { sandbox } from '../support/sandbox.ts';
import { conversation } from './conversation.ts';

const NAMED = { '\r': 'enter', '\x1b': 'escape', '\t': 'tab' };

async function open(box, options = {}, paths = []) {
  const store = await box.store(paths);
  await store.load();
  const explorer = await headless(store, options);
  return Object.assign(explorer, {
    async type(keys) {
      for (const key of keys) await explorer.press([NAMED[key] ?? key]);
    },
    rows: () => explorer.frame.view.table.rows.map(({ card }) => card.step.id),
    tagKeys: () => explorer.frame.footer.flat().flatMap(([key, tag]) => (/^[3-9]$/.test(key) ? tag : [])),
  });
}

test('undo brings back a row that its tag keeps from matching, until the cursor leaves it', async (t) => {
  const explorer = await open(sandbox(t).project(calls(3)), { query: 'is:unlabelled' });
  await explorer.type('lSlow\r\r22uu');
  assert.deepEqual([explorer.selected, explorer.rows()], ['int-3', ['int-3', 'int-2', 'int-1']]);
  await explorer.type('j');
  assert.deepEqual(explorer.rows(), ['int-2', 'int-1']);
});

test("blind, no key or completion gives another's tag, and each key comes back", async (t) => {
  const box = sandbox(t).project([
    ...calls(2),
    label(10, 1, 'Theirs'),
    label(11, 1, 'mine', { actor: 'dev' }),
  ]);
  const sighted = await open(box);
  const keys = sighted.tagKeys();
  assert.deepEqual(keys.toSorted(), ['Theirs', 'mine']);
  await sighted.type('b');
  for (const explorer of [sighted, await open(box, { blind: true })]) {
    assert.deepEqual(explorer.tagKeys(), ['mine']);
    await explorer.type(String(3 + keys.indexOf('Theirs')));
    assert.match(explorer.notice, /No tag is on/);
    await explorer.type('lTh\t');
    assert.doesNotMatch(JSON.stringify(explorer.frame), /Theirs/);
    await explorer.type('\x1bb');
    assert.deepEqual(explorer.tagKeys(), keys);
  }
});

test('backing out of groups and stats returns to the row, and help opens in both', async (t) => {
  const box = sandbox(t);
  for (const [at, name] of ['a', 'b', 'c', 'd'].entries())
    box.write(
      `claude/${name}.jsonl`,
      conversation(name, at * 100)
        .ask(name)
        .run('ls')
        .say('Done.')
        .take(),
    );
  const explorer = await open(box, {}, ['claude']);
  await explorer.type('jj');
  const { selected } = explorer;
  for (const keys of ['Btool\r', 's']) {
    await explorer.type(`${keys}?`);
    assert.equal(explorer.frame.view.type, 'help');
    await explorer.type('\x1b\r');
    assert.equal(explorer.frame.view.table.unit, 'entries');
    await explorer.type('G\x1b\x1b');
    assert.equal(explorer.selected, selected);
  }
});

test('the disputes and the notes keep to the sample', async (t) => {
  const disputes = [1, 2, 3].flatMap((number) => [
    label(10 + number, number, 'good', { actor: 'dev', reason: 'fine' }),
    label(20 + number, number, 'bad'),
  ]);
  const sample = { unit: 'entries', keys: new Set([keyOf('int-2')]), recipe: '' };
  const explorer = await open(sandbox(t).project([...calls(3), ...disputes]), { sample });
  for (const keys of ['P', '\x1bW', 'W']) {
    await explorer.type(keys);
    assert.equal(explorer.selected, 'int-2');
    assert.match(lineText(explorer.frame.view.tally), /1 of 1$/);
  }
});

test('the tabs keep their counts while a term has no value', async (t) => {
  const log = [...calls(400), label(500, 1, 'good'), label(501, 1, 'bad', { actor: 'dev' }), call(502)];
  const explorer = await open(sandbox(t).project(log));
  const { tabs } = explorer.frame.header;
  assert.equal(tabs.length, 2);
  await explorer.type('/branch:');
  assert.deepEqual(explorer.frame.header.tabs, tabs);
});

test('a cut name has one ellipsis, and a duration is never cut', () => {
  assert.equal(lineText(shortened('#12 订单售后 Order support', 16)), '#12 订单售…pport');
  const lead = [span('success', 'good'), span(' '), span('2.5 s', 'dim'), span(' '), span('model', 'dim')];
  assert.deepEqual(
    [17, 13, 10].map((room) => lineText(squeezed(lead, room))),
    ['success 2.5 s mo…', 'success 2.5 s', 'success'],
  );
});
