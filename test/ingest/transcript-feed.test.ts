import assert from 'node:assert/strict';
import { rmSync, utimesSync } from 'node:fs';
import { test } from 'node:test';
import { someText } from '../../src/model/step-text.ts';
import { looseSource } from '../../src/text/loose.ts';
import { call, ids, jsonLines } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { WORDS } from '../support/random-log.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeSession, claudeTurn, codexRecord } from '../support/transcripts.ts';

function randomTranscripts(random) {
  const text = () => `x ${Array.from({ length: random.below(5) }, () => random.pick(WORDS)).join(' ')}`;
  const { user, say, use, result } = claudeSession();
  const turns = (make) => Array.from({ length: 12 }, (_, turn) => make(turn * 10)).flat();
  return {
    'claude.jsonl': turns((at) => [
      user(at, text()),
      say(at + 1, text()),
      use(at + 2, `c${at}`, 'Bash', { command: text() }),
      result(
        at + 3,
        `c${at}`,
        random.chance(0.5) ? text() : [text(), text()].map((part) => ({ type: 'text', text: part })),
        {
          toolUseResult: { unread: 'retry timeout' },
        },
      ),
      say(at + 4, text()),
    ]),
    'codex.jsonl': [
      codexRecord(0, 'session_meta', { id: 'one', cwd: '/project' }),
      ...turns((at) => [
        codexRecord(at, 'event_msg', { type: 'user_message', message: text() }),
        codexRecord(at + 1, 'response_item', {
          type: 'function_call',
          name: 'sh',
          call_id: `c${at}`,
          arguments: JSON.stringify({ cmd: text() }),
        }),
        codexRecord(at + 2, 'response_item', {
          type: 'function_call_output',
          call_id: `c${at}`,
          output: `Wall time: 1\nOutput:\n${text()}`,
        }),
      ]),
    ],
  };
}

test("a search of a transcript's own bytes agrees with one of its steps", async (t) => {
  const box = sandbox(t);
  const escaped = (json) =>
    json.replace(/[^\0-\x7f]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
  let found = 0;
  for (let seed = 0; seed < 6; seed++) {
    for (const [name, records] of Object.entries(randomTranscripts(seeded(seed))))
      box.write(`${seed}/${name}`, seed % 3 === 2 ? escaped(jsonLines(records)) : records);
    const store = await box.store([`${seed}`]);
    const steps = (await rowsOf(store)).map(({ id }) => store.index.step(store.index.find(id)));
    for (const word of [
      ...WORDS.filter((one) => one.trim()),
      'cmd',
      'command',
      'wall',
      'turn',
      'bash',
      'cafe',
      'unread',
    ]) {
      const pattern = new RegExp(looseSource(word), 'iu');
      const expected = steps.filter((step) => someText(step, 'any', (text) => pattern.test(text)));
      assert.deepEqual(
        ids(await rowsOf(store, `"${word.replace(/["\\]/g, '\\$&')}"`)),
        ids(expected),
        `seed ${seed}: ${word}`,
      );
      found += expected.length;
    }
  }
  assert.ok(found > 1000);
});

test('transcripts need no temporary file, and read the same in jobs as live', async (t) => {
  const box = sandbox(t);
  const paths = Array.from({ length: 30 }, (_, at) =>
    box.write(`all/${at}.jsonl`, claudeTurn(at * 10, `Ask ${at}`, 'make', { sessionId: `s${at}` })),
  );
  const live = box.list('all');
  for (const path of paths) utimesSync(path, 1000, 1000);
  assert.equal(live.length, 60);
  assert.deepEqual(box.json(['list', '--json', 'all'], { env: { TMPDIR: box.path('absent') } }), live);
});

test('a transcript that is rewritten or deleted is noticed, and never read through old offsets', async (t) => {
  const box = sandbox(t);
  box.write('t/a.jsonl', claudeTurn(1, 'first', 'ls'));
  box.write('t/b.jsonl', claudeTurn(20, 'other', 'ls', { sessionId: 'b' }));
  const store = await box.store(['t']);
  const prompts = async () => (await rowsOf(store, 'kind:llm_call')).map(({ prompt }) => prompt);
  assert.deepEqual(await prompts(), ['first', 'other']);
  box.write('t/a.jsonl', claudeTurn(1, 'a longer one', 'ls'));
  assert.deepEqual(await prompts(), ['a longer one', 'other']);
  rmSync(box.path('t/a.jsonl'));
  assert.deepEqual(await prompts(), ['other']);
});

test('a Beads entry is shown by what it is, whatever its id or kind resembles', (t) => {
  const run = call(1, { id: 'r1', kind: 'run', extra: { run_id: 'r1', branch: 'ownword' } });
  const turn = call(2, { id: `turn-${'a'.repeat(24)}`, extra: { run_id: 'r1', note: 'ownword' } });
  const box = sandbox(t).project([run, turn]);
  for (const { id } of [run, turn]) assert.match(box.run(['show', id]).stdout, /ownword/);
});
