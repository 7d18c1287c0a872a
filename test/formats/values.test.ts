import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, fakeKey, ids, label } from '../support/entries.ts';
import { caseFile, LOG, sandbox } from '../support/sandbox.ts';
import { bearStore, exchangeRow, exchangeTable, runEvents, runId } from '../support/stores.ts';
import { claudeTurn } from '../support/transcripts.ts';

const LONG = '1788256800123456789';

test('a long integer keeps its digits in record, show, list, exports and search', (t) => {
  const box = sandbox(t);
  box.run(['record', '-f', 'log'], { input: box.read(caseFile('big-integer/log.jsonl')) });
  assert.match(box.read('log'), new RegExp(`"n":${LONG}}`));
  for (const args of [
    'show int-0',
    'show int-0 --json',
    'list --json',
    'export --format csv',
    `list --json -q ${LONG}`,
  ])
    assert.ok(box.run([...args.split(' '), '-f', 'log']).stdout.includes(LONG), args);
  assert.deepEqual(box.list('log', '-q', '1788256800123456800'), []);
});

test('table rows whose long keys round alike stay apart', (t) => {
  const box = sandbox(t);
  const table = exchangeTable(box.path('db'));
  table.add([0n, 1n].map((step) => ({ ...exchangeRow(1), id: BigInt(LONG) + step })));
  table.database.close();
  assert.deepEqual(
    box.list('db').map(({ extra }) => extra.key),
    [LONG, '1788256800123456790'],
  );
});

test('digits are a time in any unit, and a time that cannot be read is a problem', (t) => {
  const times = [
    '1788256800',
    '1788256800000',
    '1788256800000000',
    1788256800000000,
    '1788256800000000000',
    '1788256800.0',
  ];
  const box = sandbox(t).project(times.map((created_at, at) => call(at, { created_at })));
  assert.deepEqual([...new Set(box.list().map(({ created_at }) => created_at))], ['2026-09-01T10:00:00Z']);
  assert.equal(box.list(caseFile('epoch-time/log.jsonl'), '-q', 'since:2026-09-01').length, 1);
  assert.equal(box.run(['check']).status, 0);
  box.append(LOG, [call(8, { created_at: 'last Tuesday' }), call(9, { created_at: '2026-13-01T00:00:00Z' })]);
  assert.match(box.run(['check']).stdout, /:7: the time "last Tuesday"[^]*:8: the time "2026-13/);
});

test("Python's NaN and Infinity are values, and a kind may be in any case", (t) => {
  const box = sandbox(t).project([label(2, 1, 'good', { kind: 'Label' })]);
  box.append(
    LOG,
    '{"id": "int-1", "kind": "llm_call", "prompt": "a \\"NaN\\"", "extra": {"loss": NaN, "best": [-Infinity]}}\n',
  );
  const [row, ...others] = box.list();
  assert.deepEqual(
    [row.prompt, row.extra, row.verdict, others],
    ['a "NaN"', { loss: 'NaN', best: ['-Infinity'] }, 'good', []],
  );
  assert.equal(box.run(['check']).status, 0);
});

test('words are found whatever their accents, form, quotation marks or escapes', (t) => {
  const box = sandbox(t).project([
    call(1, { prompt: 'I don’t know' }),
    call(2, { prompt: '{"q":"\\u914d\\u9001"}' }),
  ]);
  const found = (path, query) =>
    ids(box.list(path, '-q', query))
      .map((id) => id.at(-1))
      .join();
  const accents = caseFile('search-accents/log.jsonl');
  assert.deepEqual(
    ['resume', 'fruhling', 'ガイド', '한글', 'カイト'].map((word) => found(accents, word)),
    ['4', '4', '5', '5', ''],
  );
  assert.deepEqual(
    [found(LOG, "don't"), found(LOG, '配送'), found(caseFile('escaped-json-in-text/log.jsonl'), '配送')],
    ['1', '2', '1'],
  );
});

test('an id that was made up is found only by a word that names it', (t) => {
  const box = sandbox(t);
  box.write('s.jsonl', claudeTurn(1, 'Go', 'make'));
  const [turn] = box.list('s.jsonl');
  assert.deepEqual(
    ['turn', turn.id.slice(8, 14)].map((word) => box.list('s.jsonl', '-q', word).length),
    [0, 0],
  );
  assert.equal(box.list('s.jsonl', '-q', turn.id.slice(0, 13))[0].id, turn.id);
});

test('a secret is never written or exported, and is masked in all that is printed until --reveal', (t) => {
  const key = fakeKey('sk-', 48);
  const box = sandbox(t).project([
    call(1, { prompt: `use ${key}`, model: key }),
    label(2, 1, 'good', { reason: key }),
    call(3, { response: key }),
  ]);
  const before = box.read(LOG);
  assert.match(box.run(['record', '--kind', 'x', '--prompt', key]).stderr, /redacted a secret: openai-key/);
  box.run(['label', 'int-1', '--label', 'tag', '--reason', key]);
  assert.ok(!box.read(LOG).slice(before.length).includes(key));
  const shows = (...args) => box.run(args).stdout.includes(key.slice(0, 20));
  for (const format of ['sft', 'kto', 'jsonl', 'csv', 'markdown'])
    assert.ok(!shows('export', '--format', format, '--provenance', '--reveal'), format);
  const runs = bearStore(box.path('db'));
  runs.add(runEvents(1, { objective: key }));
  runs.database.close();
  for (const command of [
    'list',
    'list --json',
    'list --json -q id:int-3',
    'show int-1',
    'show int-1 --json',
    'stats --json',
    `events ${runId(1)} -f db --json`,
  ])
    assert.deepEqual(
      [shows(...command.split(' ')), shows(...command.split(' '), '--reveal')],
      [false, true],
      command,
    );
});
