import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { ms, newMessage, oldCall, oldMessage, openCodeStore, sessionRow } from '../support/opencode.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';

function setUp(t, generations) {
  const box = sandbox(t);
  const path = `${box.home}/.local/share/opencode/opencode.db`;
  mkdirSync(dirname(path), { recursive: true });
  const writer = openCodeStore(path, generations);
  const open = async (options) => {
    const store = await box.store([], {
      transcripts: true,
      withoutLog: true,
      tuning: { quietMs: 0 },
      ...options,
    });
    return Object.assign(async (query) => (await store.load(), rowsOf(store, query)), { store });
  };
  return { box, path, writer, open };
}

const turn = (session, second, prompt) => [
  ...oldMessage(session, second, 'user', [prompt]),
  ...oldMessage(session, second + 1, 'assistant', ['done']),
];
const promptsOf = (rows) => rows.flatMap(({ prompt }) => prompt ?? []);

test("an upgraded database gives each of this project's sessions once, with its subagents and money", async (t) => {
  const { box, writer, open } = setUp(t, [1, 2]);
  const directory = box.cwd;
  writer.add([
    sessionRow(1, 'ses_both', { directory }),
    turn('ses_both', 1, 'the old copy'),
    sessionRow(2, 'ses_both', { directory }),
    newMessage('ses_both', 1, 'user', { text: 'the new copy' }),
    newMessage('ses_both', 2, 'assistant', { content: [{ type: 'text', text: 'done' }] }),
    sessionRow(1, 'ses_child', { directory, parent_id: 'ses_both' }),
    turn('ses_child', 3, 'a task'),
    sessionRow(1, 'ses_other'),
    turn('ses_other', 5, 'elsewhere'),
  ]);
  assert.deepEqual(promptsOf(await (await open())()), ['the new copy']);
  assert.deepEqual(promptsOf(await (await open({ allProjects: true }))()), ['the new copy', 'elsewhere']);
  const [{ title, turns, tokens, cost_usd }, ...others] = box.json(['sessions', '--json']);
  assert.deepEqual(
    [title, turns, tokens, cost_usd, others],
    ['title of ses_both', 1, { input: 20, output: 10, cache_read: 10, cache_write: 2 }, 0.5, []],
  );
});

test('rows that change in place, an undo and the deletion that follows it are all followed', async (t) => {
  const { box, writer, open } = setUp(t);
  const reply = (state) =>
    oldMessage('ses_1', 11, 'assistant', [oldCall('bash', { command: 'make' }, state)]);
  writer.add([sessionRow(1, 'ses_1', { directory: box.cwd }), turn('ses_1', 1, 'one')]);
  writer.add([oldMessage('ses_1', 10, 'user', ['two']), reply({ status: 'running' })]);
  const rows = await open();
  assert.equal((await rows('tool:bash'))[0].extra.status, 'running');
  writer.add(reply({ output: 'no rule', metadata: { exit: 2 } }));
  assert.deepEqual(
    (await rows('tool:bash')).map(({ exit_code, error }) => [exit_code, error]),
    [[2, 'no rule']],
  );
  writer.add(
    reply({ status: 'error', error: 'The user rejected permission to use this specific tool call.' }),
  );
  assert.equal((await rows('signal:refused')).length, 1);
  writer.database.exec(`UPDATE session SET revert = '{"messageID":"msg_ses_1_10"}'`);
  assert.deepEqual(
    (await rows('is:undone')).map(({ kind }) => kind),
    ['llm_call', 'tool_call'],
  );
  writer.database.exec(`DELETE FROM message WHERE time_created >= ${ms(10)}`);
  assert.deepEqual(promptsOf(await rows()), ['one']);
});

test("a label is private, and stands in for a deleted session in that session's project alone", async (t) => {
  const { box, writer, open } = setUp(t);
  writer.add([sessionRow(1, 'ses_1', { directory: box.cwd }), turn('ses_1', 1, 'here')]);
  writer.add([sessionRow(1, 'ses_2'), turn('ses_2', 5, 'elsewhere')]);
  for (const { id } of await (
    await open({ allProjects: true })
  )())
    assert.equal(box.run(['label', id, '--label', 'good', '--all-projects']).status, 0);
  const rows = await open();
  assert.deepEqual([promptsOf(await rows('verdict:good')), await rows('is:changed')], [['here'], []]);
  writer.database.exec('DELETE FROM session');
  assert.deepEqual(promptsOf(await rows('verdict:good')), ['here']);
  assert.ok(box.exists(`${box.home}/.local/share/auditlens/transcript-labels.jsonl`));
});

test('the pages of the credential table are never read, and a damaged database costs no other agent', async (t) => {
  const { box, path, writer, open } = setUp(t);
  writer.add([
    sessionRow(1, 'ses_1', { directory: box.cwd }),
    turn('ses_1', 1, 'one'),
    { table: 'credential', value: 'x' },
  ]);
  const { rootpage } = writer.database
    .prepare("SELECT rootpage FROM sqlite_master WHERE name = 'credential'")
    .get();
  writer.close();
  // Any query that touched the table would now fail.
  const copy = box.write('copy.db', readFileSync(path).fill(0xff, (rootpage - 1) * 4096, rootpage * 4096));
  assert.throws(() => openCodeStore(copy).database.prepare('SELECT * FROM credential').all(), /malformed/);
  const rows = await open({ paths: [copy], transcripts: false });
  assert.deepEqual([promptsOf(await rows()), rows.store.problems()], [['one'], []]);

  box.write(`${dirname(path)}/opencode-beta.db`, readFileSync(path).fill(0xff, 100));
  const all = await open();
  assert.deepEqual(promptsOf(await all()), ['one']);
  assert.match(all.store.notes().join(), /opencode-beta\.db is a damaged SQLite database/);
});

test('a search finds what was thought, and not the name for it', async (t) => {
  const { box, writer, open } = setUp(t);
  writer.add([sessionRow(1, 'ses_1', { directory: box.cwd }), oldMessage('ses_1', 1, 'user', ['one'])]);
  writer.add(oldMessage('ses_1', 2, 'assistant', [{ type: 'reasoning', text: 'perhaps' }, 'done']));
  const rows = await open();
  assert.deepEqual([promptsOf(await rows('perhaps')), await rows('thinking')], [['one'], []]);
});

test('an export has the steps of its session in the database, and counts once beside it', async (t) => {
  const { box, path, writer, open } = setUp(t, [2]);
  const messages = [
    newMessage('ses_1', 1, 'user', { text: 'one' }),
    newMessage('ses_1', 2, 'assistant', { content: [{ type: 'text', text: 'a' }] }),
  ];
  writer.add([sessionRow(2, 'ses_1'), messages]);
  const exported = {
    info: { id: 'ses_1', title: 'title of ses_1', location: { directory: '/project' } },
    messages: messages.map(({ id, type, data }) => ({ id, type, ...JSON.parse(data) })),
  };
  box.write('out.json', JSON.stringify(exported, null, 2));
  const read = async (...paths) => (await open({ paths, transcripts: false }))();
  const expected = await read(path);
  assert.equal(expected.length, 1);
  assert.deepEqual([await read('out.json'), await read('out.json', path)], [expected, expected]);
});
