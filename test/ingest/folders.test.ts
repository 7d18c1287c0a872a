import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { fixtureOf, FORMAT_IDS, writerOf } from '../formats/fixtures/fixture.ts';
import {
  copilotEvent,
  copilotStart,
  geminiHeader,
  geminiPrompt,
  piHeader,
  piPrompt,
} from '../support/agents.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';

async function promptsIn(store) {
  await store.load();
  return [...new Set((await rowsOf(store)).flatMap(({ prompt }) => prompt ?? []))].toSorted();
}

test('a folder opens every format that it holds, each once, and passes over other JSON', async (t) => {
  const box = sandbox(t);
  const paths = [];
  for (const id of FORMAT_IDS) {
    const fixture = await fixtureOf(id);
    const path = box.path(`all/${id}/${fixture.file}`);
    mkdirSync(dirname(path), { recursive: true });
    const writer = writerOf(fixture, path);
    writer.add(fixture.records(1, id, 'output'));
    writer.close();
    paths.push(path);
  }
  box.write('all/package.json', '{"name":"shop"}');
  box.write('all/beads/issues.jsonl', [{ id: 'shop-1', title: 'An issue' }]);
  const store = await box.store(['all', ...paths.slice(0, 2)]);
  assert.deepEqual(await promptsIn(store), FORMAT_IDS.toSorted());
  assert.deepEqual([store.problems(), store.notes(), store.index.repeatCount], [[], [], 0]);

  const { id } = (await rowsOf(store, 'prompt:chat'))[0];
  assert.equal(box.run(['label', id, '--label', 'good', '-f', 'all']).status, 0);
  assert.deepEqual(
    box.list('all', '-q', 'verdict:good').map((row) => row.id),
    [id],
  );
  box.write('none/package.json', '{"name":"shop"}');
  await assert.rejects(box.store(['none']), /none is a folder with no log/);
});

test("each agent's own folder is searched for this project's sessions", async (t) => {
  const box = sandbox(t);
  const gemini = (folder, sessionId) => [geminiHeader(folder, { sessionId }), geminiPrompt(1, sessionId)];
  for (const [name, cwd] of Object.entries({ here: box.path('src'), elsewhere: '/elsewhere' })) {
    box.write(`../home/.pi/agent/sessions/${name}/s.jsonl`, [
      piHeader({ cwd, id: name }),
      piPrompt(1, `pi ${name}`),
    ]);
    const start = copilotStart(cwd);
    start.data.sessionId = name;
    box.write(`../home/.copilot/session-state/${name}/events.jsonl`, [
      start,
      copilotEvent(1, 'user.message', { content: `copilot ${name}` }),
    ]);
    box.write(`../home/.gemini/tmp/${name}/.project_root`, cwd);
    box.write(`../home/.gemini/tmp/${name}/chats/session-1.jsonl`, gemini(cwd, `gemini ${name}`));
  }
  // Older releases record the folder nowhere, and only its hash tells.
  const [header, ...messages] = gemini(box.cwd, 'hashed here');
  box.write('../home/.gemini/tmp/abc/chats/session-1.json', JSON.stringify({ ...header, messages }, null, 2));
  box.write('../home/.gemini/tmp/abc/logs.json', '[]');
  const open = (more) => box.store([], { transcripts: true, withoutLog: true, ...more });
  assert.deepEqual(await promptsIn(await open()), ['copilot here', 'gemini here', 'hashed here', 'pi here']);
  const all = await open({ allProjects: true });
  assert.deepEqual([(await promptsIn(all)).length, all.notes()], [7, []]);
});
