import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { openLog } from '../../src/index.ts';
import { sessionIdFor } from '../../src/model/session.ts';
import { toJson } from '../../src/text/exact-json.ts';
import { call, calls, fakeKey, ids, jsonLines, label } from '../support/entries.ts';
import { parseLines, sandbox } from '../support/sandbox.ts';
import { exchangeRow, exchangeTable, page, runEvents } from '../support/stores.ts';
import { claudeSession, claudeTurn } from '../support/transcripts.ts';

const SECRET = fakeKey('ghp_', 36);
const SESSION = sessionIdFor('session-1');
const { user, use, result, say } = claudeSession();
const TRANSCRIPT = [
  ...claudeTurn(0, `deploy with ${SECRET}`, `gh auth ${SECRET}`),
  user(10, 'fix it'),
  use(11, 'edit', 'Edit', { file_path: '/project/a.ts', old_string: 'a', new_string: 'b' }),
  result(12, 'edit', 'done \ud83d'),
  say(13, 'Fixed.'),
  user(20, 'and test'),
  use(21, 'test', 'Bash', { command: 'npm test' }),
];

function reviewed(t) {
  const box = sandbox(t);
  const open = async (paths, actor = 'dev') => {
    const log = await openLog(paths, { cwd: box.cwd, env: box.env, actor });
    t.after(() => log.close());
    return log;
  };
  const exported = (source, ...more) => {
    box.json(['export', source, '--format', 'jsonl', '-o', 'out.jsonl', ...more]);
    return box.read('out.jsonl');
  };
  return { box, open, exported };
}

/** What views and datasets go by, less what is blank. */
async function stepsIn(box, path) {
  const store = await box.store([path]);
  await store.load();
  const steps = Array.from({ length: store.index.recordCount }, (_, record) => store.index.require(record));
  const isSaid = (value) => value && (typeof value !== 'object' || Object.keys(value).length > 0);
  const plain = ({ id, body, usage, session, parent, status }) =>
    JSON.parse(toJson({ id, body, usage, session, parent, status }), (_, value) =>
      isSaid(value)
        ? (value.toWellFormed?.().replaceAll(SECRET, '[REDACTED:github-token]') ?? value)
        : undefined,
    );
  return steps.map(plain).toSorted((left, right) => (left.id < right.id ? -1 : 1));
}

const SOURCES = {
  'a transcript': (box) =>
    box.write('session.jsonl', [
      ...claudeTurn(30, 'first', 'ls', { sessionId: 'session-2' }),
      claudeSession({ sessionId: 'session-2' }).user(40, 'unanswered'),
      ...TRANSCRIPT,
    ]),
  'a Beads log': (box) => box.write('log.jsonl', [call(1, { prompt: SECRET, labels: ['own'] }), call(2)]),
  'a BearAgent run': (box) => box.write('page.json', JSON.stringify(page(runEvents(1)))),
  'an AgentAuditLog table': (box) => {
    const { add, database } = exchangeTable(box.path('db.sqlite3'));
    add([exchangeRow(1), exchangeRow(2)]);
    database.close();
    return box.path('db.sqlite3');
  },
};

for (const [name, write] of Object.entries(SOURCES)) {
  test(`an export of ${name} opens again whole, alone or beside it`, async (t) => {
    const { box, open, exported } = reviewed(t);
    const source = write(box);
    const log = await open(source);
    for (const { id } of await log.query()) await log.label(id, 'good', { reason: 'fine' });
    const text = exported(source);
    const rows = box.list(source);
    assert.deepEqual([ids(parseLines(text)), text.includes(SECRET)], [ids(rows), false]);
    assert.deepEqual(await stepsIn(box, 'out.jsonl'), await stepsIn(box, source));
    const dataset = (path) => box.json(['export', path, '--format', 'kto', '--provenance']);
    assert.notDeepEqual(dataset(source), []);
    assert.deepEqual(dataset('out.jsonl'), dataset(source));
    box.write('wide.jsonl', Buffer.from(`\ufeff${text}`, 'utf16le'));
    for (const paths of [['out.jsonl'], ['wide.jsonl'], [source, 'out.jsonl'], ['out.jsonl', source]]) {
      const again = await open(paths);
      const found = [(await again.query('label:good')).length, (await again.query()).length];
      assert.deepEqual(found, [rows.length, rows.length]);
      assert.deepEqual([await again.query('is:changed'), await again.problems()], [[], []]);
    }
    assert.deepEqual(await (await open(['out.jsonl', source])).query(), await log.query());
  });
}

test('twins whose secrets were masked give way to their originals, whichever file comes first', async (t) => {
  const { box, open, exported } = reviewed(t);
  const twins = [1, 2, 3].map((number) => call(number, { id: 'int-twin', prompt: `${number} ${SECRET}` }));
  const source = box.write('log.jsonl', [...twins, twins[1]]);
  exported(source);
  const alone = await open(source);
  assert.equal((await alone.query()).length, 3);
  for (const paths of [
    [source, 'out.jsonl'],
    ['out.jsonl', source],
  ]) {
    const both = await open(paths);
    assert.deepEqual(
      [await both.query(), await both.problems()],
      [await alone.query(), await alone.problems()],
    );
  }
});

for (const query of ['', 'kind:llm_call']) {
  test(`a colleague's labels come back on a session that has grown, from an export of "${query}"`, async (t) => {
    const { box, open, exported } = reviewed(t);
    const source = box.write('session.jsonl', TRANSCRIPT);
    const mine = await open(source);
    const [first, second, last] = ids(await mine.query('kind:llm_call'));
    await mine.label(first, 'good');
    exported(source, '-q', query);
    const hers = await open('out.jsonl', 'ana');
    for (const id of [first, second, last]) await hers.label(id, 'bad');
    box.append('session.jsonl', [
      result(22, 'test', 'ok'),
      say(23, 'Green.'),
      ...claudeTurn(30, 'more', 'ls'),
    ]);

    for (const paths of [
      [source, 'out.jsonl'],
      ['out.jsonl', source],
    ]) {
      const both = await open(paths);
      assert.deepEqual(ids(await both.query()), ids(await mine.query()));
      assert.deepEqual(
        (await both.query('kind:llm_call')).map(({ verdict }) => verdict),
        ['disputed', 'bad', 'bad', null],
      );
      assert.deepEqual([ids(await both.query('is:changed')), await both.problems()], [[last], []]);
    }
  });
}

test('a session goes with its labels only when all of it is exported', async (t) => {
  const { box, open, exported } = reviewed(t);
  const source = box.write('session.jsonl', TRANSCRIPT);
  await (await open(source)).label(SESSION, 'bad', { reason: 'pasted a key' });
  assert.doesNotMatch(exported(source, '-q', 'tool:Edit'), /pasted a key|deploy with/);
  assert.equal((await (await open('out.jsonl')).get(SESSION)).verdict, null);
  rmSync(box.path('out.jsonl'));
  exported(source);
  assert.equal((await (await open('out.jsonl')).get(SESSION)).verdict, 'bad');
});

test('an export keeps agreement and what has changed, but not the words that were taken back', async (t) => {
  const { box, open, exported } = reviewed(t);
  const source = box.write('log.jsonl', [...calls(2), label(3, 1, 'good')]);
  const log = await open(source);
  await log.undo(await log.label('int-1', 'bad', { reason: 'a rude remark' }));
  await log.label('int-1', 'good', { reason: 'quokka' });
  await log.label('int-2', 'good');
  box.write('log.jsonl', box.read('log.jsonl').replace('response 2', 'rewritten'));
  assert.doesNotMatch(exported(source), /rude/);
  const again = await open('out.jsonl');
  assert.deepEqual(await again.stats(), await log.stats());
  assert.equal((await again.stats()).agreement[0].agreement, 0);
  assert.deepEqual(ids(await again.query('is:changed')), ['int-2']);

  await again.unlabel('int-1', 'good');
  assert.deepEqual(await again.query('quokka'), []);
});

test('entries that only share an id with an exported row are all kept', (t) => {
  const box = sandbox(t);
  const row = (entry) => ({ ...entry, verdict: null, labels: [] });
  box.write('twins.jsonl', [row(call(1)), row(call(1, { prompt: 'other' }))]);
  box.write('one.jsonl', jsonLines([row(call(1))]));
  box.write('later.jsonl', [call(2, { id: 'int-1' })]);
  assert.deepEqual([box.list('twins.jsonl').length, box.list('one.jsonl', 'later.jsonl').length], [2, 2]);
});
