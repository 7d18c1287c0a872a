// What holds for every format. One that has no fixture fails here.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ids, jsonLines } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { fixtureOf, FORMAT_IDS, writerOf } from './fixtures/fixture.ts';

const tuning = { quietMs: 0 };
const promptOf = (number) => `question ${number} about the café ☕`;

async function loaded(store, query) {
  await store.load();
  return rowsOf(store, query);
}

async function setUp(t, id) {
  const [box, fixture] = [sandbox(t), await fixtureOf(id)];
  const recordsOf = (...numbers) =>
    numbers.flatMap((number) => fixture.records(number, promptOf(number), `output ${number}`));
  const open = (more) => box.store([fixture.file], { tuning: { ...tuning, ...more } });
  return { box, fixture, path: box.path(fixture.file), recordsOf, open };
}

for (const id of FORMAT_IDS) {
  test(`${id}: ids hold across reopening and growth, and following gives what opening does`, async (t) => {
    const { fixture, path, recordsOf, open } = await setUp(t, id);
    const writer = writerOf(fixture, path);
    writer.add(recordsOf(1, 2));
    const store = await open();
    const before = await loaded(store);
    assert.deepEqual(await loaded(await open()), before);
    writer.add(recordsOf(3, 4));
    const after = await loaded(store);
    assert.deepEqual(await loaded(await open()), after);
    writer.close();

    assert.deepEqual(ids(after).slice(0, before.length), ids(before));
    assert.equal(new Set(ids(after)).size, after.length);
    assert.deepEqual([...new Set(after.flatMap(({ prompt }) => prompt ?? []))], [1, 2, 3, 4].map(promptOf));
    assert.deepEqual([store.problems(), store.index.require(store.index.timeline.all[0]).format], [[], id]);
    const found = await rowsOf(store, 'prompt:"question 3 about the cafe"');
    assert.deepEqual([...new Set(found.map(({ prompt }) => prompt))], [promptOf(3)]);
  });

  test(`${id}: the result is the same however the input is chunked`, async (t) => {
    const { box, fixture, path, recordsOf, open } = await setUp(t, id);
    const [records, random] = [recordsOf(1, 2, 3), seeded(1)];
    const writer = fixture.database?.(path);
    const whole = writer ? records : Buffer.from(jsonLines(records));
    let store;
    for (
      let at = 0, size = 1;
      at < whole.length;
      at += size, size = Math.ceil((random.next() * whole.length) / 8)
    ) {
      if (writer) writer.add(records.slice(at, at + size));
      else box.append(fixture.file, whole.subarray(at, at + size));
      await (store ??= await open()).load();
    }
    const expected = await loaded(await open());
    assert.ok(expected.some(({ prompt }) => prompt === promptOf(3)));
    assert.deepEqual([await loaded(store), store.problems()], [expected, []]);
    assert.deepEqual(await loaded(await open({ firstBytes: 50, sliceBytes: 70 })), expected);
    writer?.close();
  });

  test(`${id}: damage costs only its own record, and is reported`, async (t) => {
    const { box, fixture, path, recordsOf, open } = await setUp(t, id);
    const writer = writerOf(fixture, path);
    writer.add(recordsOf(1));
    const first = await loaded(await open());
    writer.add(recordsOf(2));
    const spoilt = ids(await loaded(await open())).slice(first.length);
    writer.add(recordsOf(3));
    const others = (rows) => rows.filter((row) => !spoilt.includes(row.id));
    const expected = others(await loaded(await open()));
    if (fixture.database) writer.damage(2);
    else {
      const torn = jsonLines(recordsOf(1, 2)).slice(0, -20);
      box.write(fixture.file, `${torn}\n<<<<<<< HEAD\n\0\0\0\n${jsonLines(recordsOf(3))}`);
    }
    const store = await open();
    const rows = await loaded(store);
    writer.close();
    assert.deepEqual(
      rows.filter((row) => ids(expected).includes(row.id)),
      expected,
    );
    assert.ok(rows.length <= expected.length + spoilt.length);
    assert.ok(
      fixture.database ? store.problemCount > 0 : store.problemCount === 3,
      JSON.stringify(store.problems()),
    );
  });

  test(`${id}: reading creates nothing, and a label changes no byte of the source`, async (t) => {
    const { box, fixture, path, recordsOf, open } = await setUp(t, id);
    const writer = writerOf(fixture, path);
    writer.add(recordsOf(1, 2));
    writer.close();
    const [bytes, files] = [readFileSync(path), readdirSync(box.cwd)];
    const [{ id: target }] = await loaded(await open());
    assert.deepEqual(readdirSync(box.cwd), files);
    assert.equal(box.run(['label', target, '--label', 'good', '-f', fixture.file]).status, 0);
    assert.deepEqual(ids(await loaded(await open(), 'verdict:good')), [target]);
    // A Beads log is the one source that keeps its own labels.
    assert.deepEqual(readFileSync(path).subarray(0, id === 'beads' ? bytes.length : undefined), bytes);
  });
}
