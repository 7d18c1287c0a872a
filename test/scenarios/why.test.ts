import assert from 'node:assert/strict';
import { test } from 'node:test';
import { authoring, RETRY, SYNC, write } from '../support/authoring.ts';
import { BIN } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';

function twoAuthors(t) {
  const { box, commit, session } = authoring(t);
  session('first', 0, [write('a.ts', SYNC)], { prompt: 'Sync the orders' });
  commit(100, 'Sync', { 'a.ts': SYNC, 'b.ts': 'const byHand = "nobody but a person wrote this";\n' });
  session('second', 200, [write('a.ts', SYNC + RETRY)], { prompt: 'Retry with a delay' });
  commit(300, 'Retry', { 'a.ts': SYNC + RETRY });
  return { box, why: (target) => box.spawn(process.execPath, [BIN, 'why', target, '-f', '../sessions']) };
}

test('why opens the reader at the edit, ready for a verdict', async (t) => {
  const { box, why } = twoAuthors(t);
  const screen = why('a.ts:2');
  await screen.waitFor(
    /Sync the orders[^]*Step 1 of first[^]*▸ +Write[^]*Inferred: this call wrote the line/,
  );
  await screen.press('2', 'Saved bad');
  const [{ entry_id }] = box.json(['why', 'a.ts:2', '-f', '../sessions', '--json'])[0].causes;
  assert.deepEqual(
    box.list('../sessions', '-q', 'verdict:bad').map(({ id }) => id),
    [entry_id],
  );
});

test("several causes, and a file's sessions, are chosen from", async (t) => {
  const { why } = twoAuthors(t);
  const lines = why('a.ts:1-11');
  await lines.waitFor(/Step 1 of first[^]*Esc lists all\s+2\s+sessions/);
  await lines.press(KEYS.esc, '2 sessions wrote this');
  await lines.press(`j${KEYS.enter}`, 'Step 1 of second');
  const file = why('a.ts');
  await file.waitFor(/2 sessions changed this file[^]*Retry with a delay[^]*Sync the orders/);
  await file.press(KEYS.enter, 'Step 1 of second');
});

test('with no cause it prints why not, and ends', async (t) => {
  const screen = twoAuthors(t).why('b.ts:1');
  assert.equal((await screen.exited).exitCode, 0);
  assert.match(screen.screen, /No session is named/);
});
