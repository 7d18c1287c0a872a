import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Labeller } from '../../src/labels/labeller.ts';
import { sightingOf } from '../../src/labels/sighting.ts';
import { sealedId, sealIn } from '../../src/model/seal.ts';
import { calls, ids, jsonLines } from '../support/entries.ts';
import { BIN, LOG, rowsOf, sandbox } from '../support/sandbox.ts';
import { exchangeRow, exchangeTable } from '../support/stores.ts';
import { claudeSession, claudeTurn } from '../support/transcripts.ts';

const answers = (box, ...args) =>
  box
    .json(['export', '--format', 'sft', ...args])
    .map(({ messages }) => messages.at(-1).content.split('\n').at(-1));
const changed = (box, ...args) => ids(box.list(...args, '-q', 'is:changed'));

/** Runs a shell script in which no file may grow past a size, in blocks of 512 bytes. */
const withLimit = (box, blocks, script, input) =>
  spawnSync('sh', ['-c', `trap '' XFSZ; ulimit -f ${blocks}; ${script}`, process.execPath, BIN], {
    cwd: box.cwd,
    env: box.env,
    input,
    encoding: 'utf8',
  });

test("a label's id gives back its seal, and a random id has none", () => {
  assert.deepEqual(
    [sealIn(sealedId(0xabc)), sealIn(`int-${'5a'.repeat(16)}`), sealIn('int-1')],
    [0xabc, 0, 0],
  );
});

for (const isSealed of [true, false]) {
  test(`a turn that goes on after its verdict stays out of datasets until it is judged again (${isSealed ? 'by its seal' : 'by its copy'})`, (t) => {
    const box = sandbox(t);
    const { user, say } = claudeSession();
    box.write('s.jsonl', [user(1, 'Fix it with postgres://app:invented-Pw1@db/shop'), say(2, 'Done.')]);
    const [{ id }] = box.list('s.jsonl');
    const labelId = box.run(['label', id, '-f', 's.jsonl', '--label', 'good']).stdout.trim();
    const stored = join(box.home, '.local/share/auditlens/transcript-labels.jsonl');
    if (!isSealed) box.write(stored, box.read(stored).replace(labelId, 'int-earlier'));
    assert.deepEqual([answers(box, 's.jsonl'), changed(box, 's.jsonl')], [['Done.'], []]);

    box.append('s.jsonl', [user(3, 'Stop hook feedback: tests fail'), say(4, 'I deleted the tests.')]);
    assert.deepEqual([answers(box, 's.jsonl'), changed(box, 's.jsonl')], [[], [id]]);
    assert.match(box.run(['export', 's.jsonl', '--format', 'sft']).stderr, /1 changed since/);
    assert.match(box.run(['show', id, 's.jsonl']).stdout, /changed since it was judged/i);

    box.run(['label', id, '-f', 's.jsonl', '--label', 'good']);
    rmSync(box.path('s.jsonl'));
    assert.deepEqual([answers(box, 's.jsonl'), changed(box, 's.jsonl')], [['I deleted the tests.'], []]);
  });
}

test('an entry edited in a Beads log is changed, and its label is a line that bd could have written', (t) => {
  const box = sandbox(t).project(calls(2));
  box.run(['label', '-', '--label', 'good'], { input: 'int-1\nint-2' });
  assert.deepEqual(Object.keys(box.labels()[0]), ['id', 'kind', 'created_at', 'actor', 'parent_id', 'label']);
  box.write(LOG, box.read(LOG).replace('response 1', 'something else'));
  assert.deepEqual([answers(box), changed(box)], [['response 2'], ['int-1']]);
});

test('edits and deletions of older rows appear live, and a label stands for the row as it was seen', async (t) => {
  const box = sandbox(t);
  const { database, add } = exchangeTable(box.path('db'));
  t.after(() => database.close());
  add(Array.from({ length: 250 }, (_, at) => exchangeRow(at + 1)));
  const store = await box.store(['db']);
  const { id } = (await rowsOf(store))[119];
  const seen = sightingOf(store.index, store.index.find(id));
  database.exec("UPDATE audit_agentauditlog SET final_answer = 'edited' WHERE id = 120");
  assert.deepEqual(ids(await rowsOf(store, 'edited')), [id]);

  const labeller = await Labeller.open(store, {});
  labeller.label([seen], { label: 'good' });
  labeller.label([sightingOf(store.index, store.index.find(id))], {
    label: 'good',
    reason: 'fine',
    amends: true,
  });
  assert.deepEqual([ids(await rowsOf(store, 'is:changed')), answers(box, 'db')], [[id], []]);

  add([exchangeRow(251)]);
  database.exec('DELETE FROM audit_agentauditlog WHERE id IN (7, 8)');
  assert.equal((await rowsOf(store)).length, 249);
});

test('a bulk label that the disk cuts short writes nothing', (t) => {
  const box = sandbox(t).project(calls(200));
  const before = box.read(LOG);
  const input = ids(calls(200)).join('\n');
  const { status, stderr } = withLimit(
    box,
    Math.ceil(before.length / 512) + 10,
    '"$0" "$1" label - --label bad',
    input,
  );
  assert.deepEqual([status, box.read(LOG)], [1, before]);
  assert.match(stderr, /nothing was written/);
});

test('a pipe that cannot be kept is an error, also while following', (t) => {
  const { status, stderr } = withLimit(
    sandbox(t),
    200,
    '"$0" "$1" list - --follow >/dev/null',
    jsonLines(calls(3000)),
  );
  assert.equal(status, 1);
  assert.match(stderr, /TMPDIR/);
});

test('following ends when its reader has gone', { skip: process.platform !== 'linux' }, async (t) => {
  const { cwd, env } = sandbox(t).project(calls(2));
  const shell = spawn('sh', ['-c', '"$0" "$1" list --follow | head -1', process.execPath, BIN], {
    cwd,
    env,
    stdio: 'ignore',
  });
  assert.deepEqual(await once(shell, 'exit'), [0, null]);
});

test('labels are found after the project is renamed, and check reports those that vanished', (t) => {
  const box = sandbox(t).project(calls(2));
  const sessions = ['kept', 'deleted'].map((sessionId, at) =>
    box.write(
      join(box.home, `.claude/projects/p/${sessionId}.jsonl`),
      claudeTurn(10 * at, `Ask ${sessionId}`, 'ls', { sessionId, cwd: box.cwd }),
    ),
  );
  const input = ids(box.list('--transcripts', '--kind', 'llm_call')).join('\n');
  box.run(['label', '-', '--transcripts', '--label', 'good'], { input });
  rmSync(sessions[1]);
  box.write(LOG, calls(2));
  const cwd = `${box.cwd}-renamed`;
  renameSync(box.cwd, cwd);
  assert.equal(box.json(['export', '--transcripts', '--format', 'sft'], { cwd }).length, 2);
  assert.equal(box.json(['check', '--json'], { cwd })[0].vanished_labels, 2);
  assert.match(box.run(['check'], { cwd }).stdout, /2 labels written here vanished/);
});

test("another clone's labels have not vanished from this one", (t) => {
  const box = sandbox(t).project(calls(1));
  box.run(['label', 'int-1', '--label', 'good', '-f', box.write('../clone/log', calls(1))]);
  assert.equal(box.json(['check', '--json'])[0].vanished_labels, 0);
});

test('a source has one file of labels, through whichever link it is opened', (t) => {
  const box = sandbox(t);
  box.write('data/dump.json', JSON.stringify([exchangeRow(1)]));
  symlinkSync('data/dump.json', box.path('link'));
  box.run(['label', '1', '-f', 'link', '--label', 'good']);
  assert.deepEqual([box.list('data/dump.json')[0].verdict, readdirSync(box.cwd)], ['good', ['data', 'link']]);
  renameSync(box.path('data/dump.json.labels.jsonl'), box.path('link.labels.jsonl'));
  assert.equal(box.list('link')[0].verdict, 'good');
});

test('a relative XDG folder is ignored', (t) => {
  const box = sandbox(t).project(calls(1));
  box.run(['label', 'int-1', '--label', 'good'], { env: { XDG_DATA_HOME: 'here' } });
  assert.deepEqual([readdirSync(box.cwd), readdirSync(box.home)], [['.beads'], ['.local']]);
});

test('a .beads with only the log opens for reading, and the gate names what closed it', (t) => {
  const box = sandbox(t);
  box.write(LOG, calls(2));
  assert.equal(box.list().length, 2);
  box.write('.beads/config.yaml', 'audit:\n  enabled: yes\n');
  assert.match(
    box.run(['label', 'int-1', '--label', 'good']).stderr,
    /disabled;.*audit\.enabled is "yes" in .*config\.yaml/,
  );
});

test('a sample says how to draw it again from a log that has grown', (t) => {
  const box = sandbox(t).project(calls(50));
  const { stdout, stderr } = box.run(['list', '--json', '--sample', '5', '--seed', 'pair']);
  box.append(LOG, calls(200).slice(50));
  assert.equal(box.run(['list', '--json', .../--sample.*/.exec(stderr)[0].split(' ')]).stdout, stdout);
});
