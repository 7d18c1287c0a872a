import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { exchangeRow, exchangeTable } from '../support/stores.ts';

const ROWS = [
  exchangeRow(1),
  exchangeRow(2),
  exchangeRow(3, { status: 'failed', error_message: 'timeout', scenario_id: 'hr', scenario_name: 'HR' }),
];

function setUp(t, rows = ROWS) {
  const box = sandbox(t);
  const table = exchangeTable(box.path('db.sqlite3'), 'renamed log');
  t.after(() => table.database.close());
  table.add(rows);
  return { box, table };
}

test('the table and all its dumps give the same rows and ids, in any time zone', (t) => {
  const { box } = setUp(t);
  const dumped = ROWS.map(({ id, created_at, ...fields }) => ({
    model: 'audit.agentauditlog',
    pk: id,
    fields: { ...fields, created_at: `${created_at.replace(' ', 'T').slice(0, 23)}Z` },
  }));
  const dumps = [
    JSON.stringify([{ model: 'auth.group', pk: 1, fields: { name: 'staff' } }, ...dumped]),
    JSON.stringify(dumped, undefined, 2),
    dumped,
    ROWS,
  ];
  const expected = box.list('db.sqlite3');
  assert.deepEqual(
    expected.map(({ created_at }) => created_at),
    [1, 2, 3].map((second) => `2026-08-24T09:00:0${second}.183Z`),
  );
  for (const dump of dumps)
    assert.deepEqual(
      box.json(['list', '--json', box.write('dump', dump)], { env: { TZ: 'Asia/Shanghai' } }),
      expected,
    );
});

test('queries reach scenarios, failures and escaped text', async (t) => {
  const store = await setUp(t).box.store(['db.sqlite3']);
  const keys = async (query) => (await rowsOf(store, query)).map(({ extra }) => extra.key).join('');
  assert.deepEqual(
    await Promise.all(
      ['scenario:orders', 'scenario:"订单 support"', 'is:failed', '运输中', 'carrier', 'chunk_id'].map(keys),
    ),
    ['12', '12', '23', '123', '2', ''],
  );
});

test('the row and the detail explain the answer', (t) => {
  const { box } = setUp(t);
  assert.match(
    box.run(['list', 'db.sqlite3']).stdout,
    /#2 订单 support +success 1 tool failed 1\.2 s model-1 +question 2/,
  );
  assert.match(
    box.run(['show', '2', '-f', 'db.sqlite3']).stdout,
    /question 2[^]*answer 2[^]*✗ failed track[^]*carrier is down[^]*████████░░ 0\.80 · faq\.md · faq-1[^]*"state"[^]*raw/,
  );
});

test('new rows are followed, and a reused key gets a new id', async (t) => {
  const { box, table } = setUp(
    t,
    Array.from({ length: 250 }, (_, index) => exchangeRow(index + 1)),
  );
  const store = await box.store(['db.sqlite3']);
  const [first] = await rowsOf(store);
  table.add([exchangeRow(251)]);
  assert.equal((await rowsOf(store)).length, 251);
  table.database.exec('DELETE FROM "renamed log"');
  table.add([exchangeRow(1, { created_at: '2026-12-01 00:00:00' })]);
  const rows = await rowsOf(store);
  assert.deepEqual(
    rows.map(({ extra }) => extra.key),
    ['1'],
  );
  assert.notEqual(rows[0].id, first.id);
});

test('text that is not UTF-8 does not stop a table', (t) => {
  const { box, table } = setUp(t);
  table.database.exec(
    `UPDATE "renamed log" SET user_input = CAST(x'636166e9' AS TEXT), raw_output = x'6869' WHERE id = 1`,
  );
  const [row] = box.list('db.sqlite3');
  assert.deepEqual([row.prompt, row.extra.raw_output], ['caf\ufffd', 'hi']);
});
