import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { turnIdFor } from '../../src/formats/transcripts/conversation.ts';
import { sessionIdFor } from '../../src/model/session.ts';
import { at, ids } from '../support/entries.ts';
import { caseFile, rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeSession, claudeTurn } from '../support/transcripts.ts';

const { user, say, use, result, record } = claudeSession();

for (const [name, fork] of [
  ['codex-fork', 'rollout-fork.jsonl'],
  ['claude-sdk-fork', 's3.jsonl'],
]) {
  test(`${name}: a label on a copy shows on the original once that turns up, unchanged`, async (t) => {
    const box = sandbox(t);
    box.write(`all/${fork}`, box.read(caseFile(`${name}/${fork}`)));
    for (const { id } of box.list('all').slice(0, 2)) box.run(['label', id, '--label', 'good', '-f', 'all']);
    const store = await box.store(['all']);
    await store.load();
    cpSync(caseFile(name), box.path('all'), { recursive: true, force: false });
    const rows = await rowsOf(store);
    assert.deepEqual(
      rows.map(({ verdict }) => verdict),
      ['good', 'good', null],
    );
    assert.notEqual(rows[0].extra.run_id, rows[2].extra.run_id);
    assert.deepEqual(await rowsOf(store, 'is:changed'), []);
  });
}

/** As release 0.1.0 kept a label: with no seal, after a copy of the turn as that release read it. */
function releasedLabel(box, { uuid, timestamp }, copy, second) {
  const id = turnIdFor(uuid);
  const extra = { run_id: 'session-1', transcript: box.path('s.jsonl'), ...copy.extra };
  box.write('../home/.local/share/auditlens/transcript-labels.jsonl', [
    { id, kind: 'llm_call', created_at: timestamp, ...copy, extra },
    { id: 'int-1', kind: 'label', created_at: at(second), actor: 'dev', parent_id: id, label: 'good' },
  ]);
}

test('a label from 0.1.0 is not outdated by a better reading, and is by what came after it', (t) => {
  const box = sandbox(t);
  const attachment = { type: 'queued_command', commandMode: 'prompt', prompt: 'Use tabs' };
  const [first, queued] = [user(1, 'Go'), record('attachment', 4, undefined, { attachment })];
  box.write('s.jsonl', [first, use(2, 'a', 'Bash', {}), result(3, 'a', 'ok'), queued, say(5, 'Done.')]);
  const standing = () => ['label:good', 'is:changed'].map((query) => ids(box.list('s.jsonl', '-q', query)));
  const turn = [turnIdFor(first.uuid)];
  releasedLabel(box, queued, { prompt: 'Use tabs', response: 'Done.', extra: { latency_ms: 1000 } }, 10);
  assert.deepEqual(standing(), [turn, []]);
  releasedLabel(box, first, { prompt: 'Go' }, 10);
  assert.deepEqual(standing(), [turn, []]);
  releasedLabel(box, first, { prompt: 'Go' }, 3);
  assert.deepEqual(standing(), [turn, turn]);
});

test('a label on a session is outdated once it goes on, and outlives its transcript', async (t) => {
  const box = sandbox(t);
  const id = sessionIdFor('session-1');
  box.write('all/s.jsonl', claudeTurn(1, 'Go', 'ls'));
  const standing = async () => {
    const store = await box.store(['all']);
    await store.load();
    const { index } = store;
    return [
      index.require(index.find(id)).prompt,
      index.verdictOf(index.find(id)),
      index.isChanged(index.find(id)),
    ];
  };
  box.run(['label', id, '--label', 'bad', '-f', 'all']);
  box.write('all/s/subagents/agent-1.jsonl', claudeTurn(2, 'Look', 'ls', { agentId: 'one' }));
  assert.deepEqual(await standing(), ['Go', 'bad', false]);
  box.append('all/s.jsonl', [user(20, 'More')]);
  assert.deepEqual(await standing(), ['Go', 'bad', true]);
  rmSync(box.path('all'), { recursive: true });
  assert.deepEqual(await standing(), ['Go', 'bad', false]);
});
