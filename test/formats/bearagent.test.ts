import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import Database from 'libsql';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { bearStore, page, runEvents, runId } from '../support/stores.ts';

function setUp(t, ...runs) {
  const box = sandbox(t);
  mkdirSync(box.path('data'));
  const writer = bearStore(box.path('data/bearagent.db'));
  t.after(() => writer.database.close());
  writer.add(runs.flat());
  return { box, writer, inspect: (number) => box.json(['inspect', runId(number), '--json'])[0].result };
}

test('commits in the WAL are read, and a running call completes in place', async (t) => {
  const events = runEvents(1);
  const { box, writer, inspect } = setUp(t, events.slice(0, 7));
  const store = await box.store(['data/bearagent.db']);
  const statuses = async () => (await rowsOf(store)).map(({ kind, extra }) => `${kind} ${extra.status}`);
  assert.deepEqual(await statuses(), ['run running', 'llm_call succeeded', 'tool_call running']);
  assert.deepEqual([inspect(1).state.status, inspect(1).artifacts], ['running', []]);
  writer.add(events.slice(7));
  assert.deepEqual(await statuses(), [
    'run succeeded',
    'llm_call succeeded',
    'tool_call succeeded',
    'llm_call succeeded',
  ]);
  assert.equal(inspect(1).artifacts[0].sha256, 'abc123');
});

test('every event version gives the same usage, and none makes up a fingerprint', (t) => {
  const versions = [1, 2, 3, 4, 5];
  const { inspect } = setUp(t, ...versions.map((version) => runEvents(version, { version })));
  for (const version of versions) {
    const { state, artifacts, run_fingerprint } = inspect(version);
    assert.deepEqual(state.budget_usage, {
      cost_microusd: 100,
      input_tokens: 200,
      model_iterations: 2,
      output_tokens: 20,
      tool_calls: 1,
    });
    assert.deepEqual(
      [artifacts.length, run_fingerprint],
      [version === 1 ? 0 : 1, version < 3 ? undefined : null],
    );
  }
});

test('the repeated conversation is no hit, and an unpriced cost is unknown', (t) => {
  const { box } = setUp(t, runEvents(1, { objective: 'water the basil', pricing: 'unpriced' }));
  assert.deepEqual(
    box.list('data/bearagent.db', '-q', 'basil').map(({ kind, response }) => [kind, response]),
    [['run', 'answer 1']],
  );
  assert.match(
    box.run(['show', runId(1), '-f', 'data/bearagent.db']).stdout,
    /cost +unknown[^]*sha256 abc123[^]*fingerprint +not recorded/,
  );
});

test('a gap or an unknown version is said, and hides no other run', (t) => {
  const { box } = setUp(t, runEvents(1).toSpliced(4, 1), runEvents(2, { version: 9 }), runEvents(3));
  const runs = box
    .list('data/bearagent.db', '--kind', 'run')
    .map(({ id, extra }) => [id, extra.incomplete ?? extra.status]);
  assert.deepEqual(Object.fromEntries(runs), {
    [runId(1)]: 'event 5 is missing',
    [runId(2)]: 'event 1 has the unknown version 9',
    [runId(3)]: 'succeeded',
  });
  const { status, stdout } = box.run(['inspect', runId(1), '--json']);
  assert.deepEqual([status, JSON.parse(stdout).error.code], [1, 'persistence_error']);
});

test('pages make a whole run only when they are all there', (t) => {
  const events = runEvents(1);
  const { box } = setUp(t, events);
  box.write('one.json', page(events.slice(0, 5), true));
  box.write('two.json', page(events.slice(5)));
  assert.deepEqual(box.list('two.json', 'one.json'), box.list('data/bearagent.db'));
  assert.deepEqual(
    ['one.json', 'two.json'].map((name) => box.list(name, '--kind', 'run')[0].extra.incomplete),
    ['events after 5 are missing', 'events 1 to 5 are missing'],
  );
});

test('events pages as BearAgent does, and shows no payload to people', (t) => {
  const events = runEvents(1);
  const { box } = setUp(t, events);
  const [{ result }] = box.json(['events', '00000001', '--after-sequence', '2', '--limit', '3', '--json']);
  assert.deepEqual(
    [result.events, result.next_after_sequence, result.has_more],
    [events.slice(2, 5), 5, true],
  );
  assert.doesNotMatch(box.run(['events', runId(1)]).stdout, /objective/);
  assert.equal(box.run(['events', runId(1), '--limit', '0']).status, 2);
});

test('labels go beside the store, whose bytes stay as they were', (t) => {
  const { box } = setUp(t, runEvents(1));
  const bytes = () => ['', '-wal'].map((ending) => readFileSync(box.path(`data/bearagent.db${ending}`)));
  const before = bytes();
  box.run(['label', runId(1), '--label', 'good', '-f', 'data/bearagent.db']);
  assert.deepEqual(
    box.json(['export', 'data/bearagent.db', '--format', 'sft'])[0].messages.map(({ role }) => role),
    ['user', 'assistant', 'tool', 'assistant'],
  );
  assert.deepEqual([bytes(), box.labels('data/bearagent.db.labels.jsonl').length], [before, 1]);
});

test('a foreign, locked or damaged database gets one line', (t) => {
  const box = sandbox(t);
  const database = new Database(box.path('other.db'));
  database.exec('CREATE TABLE notes (text)');
  const failure = (name) => box.run(['list', name]).stderr;
  assert.match(failure('other.db'), /^Error: .*neither BearAgent events nor an AgentAuditLog table.*\n$/);
  box.write('damaged.db', readFileSync(box.path('other.db')).fill(7, 100));
  assert.match(failure('damaged.db'), /^Error: .*damaged SQLite database.*\n$/);
  database.exec('BEGIN EXCLUSIVE');
  assert.match(failure('other.db'), /^Error: .*locked by another program.*\n$/);
  database.close();
});
