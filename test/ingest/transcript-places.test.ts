import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { isWithin } from '../../src/io/paths.ts';
import { call, jsonLines } from '../support/entries.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeTurn, codexRecord } from '../support/transcripts.ts';

/** A zstd frame of one block that is stored as it is. */
function zstd(text) {
  const header = Buffer.from('28b52ffd0058000000', 'hex');
  header.writeUIntLE(Buffer.byteLength(text) * 8 + 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}

const rollout = (name, cwd, repository_url) => [
  codexRecord(0, 'session_meta', { id: name, cwd, git: { repository_url } }),
  codexRecord(1, 'event_msg', { type: 'user_message', message: name }),
];
const session = (name, cwd, second = 1) => claudeTurn(second, name, 'ls', { sessionId: name, cwd });
const promptsIn = async (store) =>
  (await rowsOf(store, 'kind:llm_call')).map(({ prompt }) => prompt).toSorted();

test("a project's sessions are found wherever it was worked on, and no other's", async (t) => {
  const box = sandbox(t);
  const beside = box.path('../beside');
  box.git('init', '-q');
  box.git('commit', '-q', '--allow-empty', '-m', 'first');
  box.git('worktree', 'add', '-q', beside);
  box.git('remote', 'add', 'origin', 'git@example.com:us/shop.git');
  const [claude, codex] = [`${box.home}/.claude/projects`, `${box.home}/.codex`];
  box.write(`${claude}/a/worktree.jsonl`, session('worktree', beside));
  box.write(`${claude}/a/other.jsonl`, session('other', '/other'));
  box.write(`${claude}/a/moved.jsonl`, [...session('before', '/other'), ...session('moved in', box.cwd, 20)]);
  box.write('../disk/linked.jsonl', session('linked', box.cwd));
  symlinkSync(box.path('../disk'), `${claude}/b`);
  symlinkSync(claude, `${claude}/a/circle`);
  box.write(
    `${codex}/sessions/1.jsonl`,
    rollout('removed', `${codex}/worktrees/1/project`, 'https://example.com/us/shop'),
  );
  box.write(
    `${codex}/sessions/2.jsonl`,
    rollout('namesake', `${codex}/worktrees/2/project`, 'https://example.com/them/shop'),
  );
  box.write(`${codex}/sessions/3.jsonl.zst`, zstd(jsonLines(rollout('packed', box.cwd))));
  const own = ['before', 'linked', 'moved in', 'packed', 'removed', 'worktree'];
  for (const cwd of [box.cwd, beside])
    assert.deepEqual(await promptsIn(await box.store([], { cwd, transcripts: true })), own);
  assert.deepEqual(
    await promptsIn(await box.store([], { allProjects: true })),
    [...own, 'namesake', 'other'].toSorted(),
  );
});

test('a running session appears once it moves into the project', async (t) => {
  const box = sandbox(t);
  const path = box.write('../home/.claude/projects/a/s.jsonl', session('before', '/other'));
  const store = await box.store([], { transcripts: true });
  assert.deepEqual(await promptsIn(store), []);
  box.append(path, session('after', box.cwd, 20));
  assert.deepEqual(await promptsIn(store), ['after', 'before']);
});

test('a project that was moved is told how to reach its older sessions, and that works', async (t) => {
  const box = sandbox(t);
  box.write('../home/.claude/projects/a/s.jsonl', session('old', '/gone/my work/project'));
  box.write('../home/.claude/projects/a/t.jsonl', session('other', '/gone/other'));
  const store = await box.store([], { transcripts: true });
  await store.load();
  const [, query] = /1 transcript ran in \/gone\/my work\/project.* --all-projects -q '(.*)'/.exec(
    store.notes().join('\n'),
  );
  const rows = await rowsOf(await box.store([], { allProjects: true }), `${query} kind:llm_call`);
  assert.deepEqual(
    rows.map(({ prompt }) => prompt),
    ['old'],
  );
});

test('on macOS alone, letter case and Unicode form do not tell paths apart', (t) => {
  const { platform } = process;
  t.after(() => Object.defineProperty(process, 'platform', { value: platform }));
  for (const value of ['darwin', 'linux']) {
    Object.defineProperty(process, 'platform', { value });
    assert.equal(isWithin('/users/Cafe\u0301/src', '/Users/caf\u00e9'), value === 'darwin');
  }
});

for (const [ending, pack] of Object.entries({ gz: gzipSync, zst: zstd })) {
  test(`a .${ending} file reads, searches and takes labels as a plain one, and is never written`, (t) => {
    const box = sandbox(t);
    mkdirSync(box.path('packed'));
    for (const [name, records] of Object.entries({
      log: [call(1, { prompt: 'zebra' })],
      session: session('zebra', '/a'),
    })) {
      const [plain, packed] = [
        box.write(`${name}.jsonl`, records),
        box.write(`packed/${name}.jsonl.${ending}`, pack(jsonLines(records))),
      ];
      const rows = box.list(packed, '-q', 'zebra');
      assert.deepEqual(rows, box.list(plain, '-q', 'zebra'));
      const before = box.read(packed);
      box.run(['label', rows[0].id, '--label', 'good', '-f', packed]);
      assert.deepEqual([box.list(packed, '-q', 'zebra')[0].verdict, box.read(packed)], ['good', before]);
      assert.equal(box.exists(`${packed}.labels.jsonl`), name === 'log');
    }
  });
}
