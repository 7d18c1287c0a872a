import assert from 'node:assert/strict';
import { renameSync, rmSync, truncateSync } from 'node:fs';
import { test } from 'node:test';
import { call, calls, ids, jsonLines, label } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { randomLog } from '../support/random-log.ts';
import { LOG, rowsOf, sandbox } from '../support/sandbox.ts';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 40);

async function reading(store) {
  const rows = await rowsOf(store);
  return {
    rows,
    count: store.index.rowCount,
    labelled: store.index.labels.labelledCount,
    problems: store.problems(),
  };
}

test('the result is the same however the bytes are chunked or appended', async (t) => {
  const box = sandbox(t);
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = seeded(seed);
    const bytes = Buffer.from(
      randomLog(random, 40, { isDamaged: true }).join('\n') + random.pick(['\n', '']),
    );
    const stores = [await box.store([box.write('log', bytes)])];
    const whole = await reading(stores[0]);
    assert.equal(whole.count, whole.rows.length);

    const tuning = { firstBytes: 1 + random.below(300), sliceBytes: 1 + random.below(700) };
    stores.push(await box.store(['log'], { tuning }));
    assert.deepEqual(await reading(stores[1]), whole, `seed ${seed}, chunked`);

    rmSync(box.path('log'));
    stores.push(await box.store([box.write('log', '')], { tuning }));
    for (let from = 0, to = 0; from < bytes.length; from = to) {
      box.append('log', bytes.subarray(from, (to = from + 1 + random.below(400))));
      await stores[2].load();
    }
    assert.deepEqual(await reading(stores[2]), whole, `seed ${seed}, appended`);
    for (const store of stores) store.close();
  }
});

test('rows are in order of time at full precision, and one with no time stays beside its neighbour', async (t) => {
  const times = [
    '2026-01-01T00:00:07.12Z',
    undefined,
    '2026-01-01T00:00:07Z',
    '2026-01-01T00:00:07.119999999Z',
  ];
  const box = sandbox(t).project(times.map((created_at, index) => call(index + 1, { created_at })));
  assert.deepEqual(ids(await rowsOf(await box.store())), ['int-3', 'int-4', 'int-1', 'int-2']);
});

test('repeats count once, and different entries with one id are kept and reported', async (t) => {
  const store = await sandbox(t)
    .project([call(1), call(1), call(2), call(2, { prompt: 'other' }), label(3, 2, 'good')])
    .store();
  assert.deepEqual(
    (await rowsOf(store)).map(({ prompt, verdict }) => [prompt, verdict]),
    [
      ['prompt 1', null],
      ['prompt 2', 'good'],
      ['other', 'good'],
    ],
  );
  assert.deepEqual(
    store.problems().map(({ line }) => line),
    [3, 4],
  );
});

test('an unfinished last line waits for its end', async (t) => {
  const line = jsonLines([call(2)]);
  const box = sandbox(t).project(jsonLines([call(1)]) + line.slice(0, 30));
  const store = await box.store();
  assert.deepEqual([ids(await rowsOf(store)), store.problems()[0].line], [['int-1'], 2]);
  box.append(LOG, line.slice(30));
  assert.deepEqual([ids(await rowsOf(store)), store.problemCount], [['int-1', 'int-2'], 0]);
});

const UPHEAVALS = {
  truncation: [(box) => truncateSync(box.path(LOG), jsonLines([call(1)]).length), [1]],
  deletion: [(box) => rmSync(box.path(LOG)), []],
  'a new file in its place': [
    (box) => renameSync(box.write('new', [call(7), call(8), call(9)]), box.path(LOG)),
    [7, 8, 9],
  ],
  'a longer rewrite in place': [(box) => box.write(LOG, [call(6), call(7), call(8), call(9)]), [6, 7, 8, 9]],
};

for (const [name, [upset, expected]] of Object.entries(UPHEAVALS)) {
  test(`the store survives ${name}`, async (t) => {
    const box = sandbox(t).project(calls(3));
    const store = await box.store();
    await store.load();
    upset(box);
    assert.deepEqual(
      ids(await rowsOf(store)),
      expected.map((number) => `int-${number}`),
    );
    box.append(LOG, [call(20)]);
    assert.equal((await rowsOf(store)).at(-1).id, 'int-20');
  });
}

test('nothing is read through an offset that has gone stale', async (t) => {
  const box = sandbox(t).project(calls(3));
  const store = await box.store();
  box.write(LOG, calls(3).toReversed());
  assert.equal(store.index.step(store.index.find('int-1')), undefined);
  assert.equal((await rowsOf(store))[0].prompt, 'prompt 1');
});

test('worker threads give the same answers as the main thread', async (t) => {
  const box = sandbox(t);
  const filler = call(0, { prompt: 'filler '.repeat(3000) });
  const lines = randomLog(seeded(1), 1500).flatMap((line, index) => [
    line,
    JSON.stringify({ ...filler, id: `filler-${index}` }),
  ]);
  const store = await box.store([box.write('log', lines.join('\n'))]);
  assert.ok(box.read('log').length > 30e6);
  for (const query of ['retry -café', '~tiemout', '-filler'])
    assert.deepEqual(box.list('log', '-q', query), await rowsOf(store, query));
});
