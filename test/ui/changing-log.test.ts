// What the screen shows while a log loads, grows or is replaced.
import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { passageRows, readerTitle } from '../../src/ui/rows/reader.ts';
import { call, calls, label } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { conversation } from './conversation.ts';

async function open(box, paths = []) {
  const store = await box.store(paths);
  await store.load();
  return Object.assign(await headless(store), { store });
}

test('a transcript is a list of sessions from the first frame, whatever is pressed as it loads', async (t) => {
  const box = sandbox(t);
  const story = conversation();
  for (let turn = 0; turn < 300; turn++) story.ask(`ask ${turn}`).run('ls', 'x'.repeat(4000)).say('done');
  box.write('claude/story.jsonl', story.take());
  for (let at = 0; at < 20; at++) box.write(`claude/${at}.jsonl`, conversation(`s${at}`).ask('Go').take());
  const store = await box.store(['claude'], { withoutCache: true });
  const explorer = await headless(store);
  const units = new Set([explorer.frame.view.table.unit]);
  let wasHalfRead = false;
  const { index } = store;
  const add = index.add.bind(index);
  // A frame or a key may come between any two arrivals, before they have been put in their sessions.
  t.mock.method(index, 'add', (arrival) => {
    add(arrival);
    wasHalfRead ||= index.rowCount > index.sessions.rowCount;
    explorer.screen.refresh();
    units.add(explorer.frame.view.table.unit);
    if (wasHalfRead) explorer.keyboard.press('j');
  });
  await explorer.load();
  units.add(explorer.frame.view.table.unit);
  assert.ok(wasHalfRead);
  assert.deepEqual([...units], ['sessions']);
});

test('the reader says that a turn or a session has changed since its verdict', async (t) => {
  const box = sandbox(t);
  const story = conversation().ask('Mend it').say('Mended.');
  box.write('claude/story.jsonl', story.take());
  const explorer = await open(box, ['claude']);
  for (const key of ['1', 'enter', 'G', '1']) await explorer.press([key]);
  const title = () => lineText(readerTitle(explorer.frame.view, 80));
  const text = () =>
    explorer.frame.view.passages.flatMap((passage) => passageRows(passage, 77).map(lineText)).join('\n');
  assert.doesNotMatch(title() + text(), /changed|blind/i);
  box.append('claude/story.jsonl', story.run('npm test').say('Not quite.').take());
  await explorer.load();
  assert.match(title(), /^✓ changed Mend it.*on turn 1 ✓ changed/);
  assert.match(
    text(),
    /good by dev\n.*Changed since[^]*Turn 1 · good · changed[^]*good by dev\n.*Changed since/,
  );
  await explorer.press(['b']);
  assert.match(title(), /blind/);
});

test('notes that leave the log leave their list, and no verdict goes to the row that takes their place', async (t) => {
  const noted = (number) => label(10 + number, number, 'slow', { actor: 'dev', reason: 'why' });
  const box = sandbox(t).project([...calls(2), noted(1), noted(2)]);
  const explorer = await open(box);
  await explorer.press(['W']);
  renameSync(box.write('next', [call(1), noted(1)]), box.path(LOG));
  await explorer.load();
  assert.equal(explorer.selected, 'int-1');
  assert.match(lineText(explorer.frame.view.tally), /1 of 1/);
  await explorer.press(['1']);
  assert.match(explorer.notice, /has left the list/);
  await explorer.press(['j']);
  await explorer.press(['1']);
  assert.match(explorer.notice, /Saved good on int-1/);
});

test('an empty list blames no query when there is none', async (t) => {
  const box = sandbox(t);
  box.write('claude/story.jsonl', conversation().ask('Mend it').say('Mended.').take());
  box.write(LOG, calls(1));
  const explorer = await open(box, ['claude/story.jsonl', LOG]);
  await explorer.press(['shift-tab']);
  rmSync(box.path('claude/story.jsonl'));
  await explorer.load();
  assert.match(explorer.frame.view.remarks.map(lineText).join(''), /story.jsonl does not exist/);
});
