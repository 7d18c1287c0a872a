import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { call, change, fakeKey, tool } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { sandbox } from '../support/sandbox.ts';
import { claudeTurn } from '../support/transcripts.ts';

const KEY = fakeKey('ghp_', 36);
const ENTRIES = [
  ...Array.from({ length: 300 }, (_, number) => tool(number * 600)),
  tool(1, { tool_name: KEY, exit_code: 1 }),
  call(2, { model: 'm', extra: { usage: { input_tokens: 1500, output_tokens: 500 } } }),
  change(3, 'bd-1', 'in_progress'),
  change(63, 'bd-1', 'closed', '', 'in_progress'),
];

const textOf = ({ frame }) => frame.view.lines.map(lineText).join('\n');

async function statsOf(store) {
  const session = await headless(store);
  await session.load();
  session.resize(160, 45);
  await session.press(['s']);
  while (textOf(session).includes('Counting')) await new Promise((done) => session.screen.subscribe(done));
  return session;
}

test('wide stats stand in columns, and every count leads to its rows and back', async (t) => {
  const session = await statsOf(await sandbox(t).project(ENTRIES).store());
  const page = textOf(session);
  assert.match(page, /Entries +Signals +Closes\n +failed +1 █ <1%/);
  assert.match(page, /and 1 with no failure[^]*Time to close/);
  assert.doesNotMatch(page, new RegExp(`Latency|Failures by model|NaN|${KEY}`));
  const seen = new Set();
  for (const key of ['left', 'right', 'right', 'j', 'l', 'l', 'g', ...'j'.repeat(12), 'G']) {
    await session.press([key]);
    const before = textOf(session);
    const [, count] = /▸ \S+ +(\d+)/.exec(before) ?? /, (\d+) entr/.exec(before);
    await session.press(['enter']);
    if (session.frame.view.type === 'sheet') continue;
    assert.equal(session.frame.view.query.tally.matches, Number(count), before);
    seen.add(session.frame.view.query.text);
    await session.press(['escape']);
    assert.equal(textOf(session), before);
  }
  assert.ok(seen.size > 12, [...seen].join('\n'));
});

test('from the list of sessions, a figure leads to entries, and Esc back to the sessions', async (t) => {
  const box = sandbox(t);
  const session = await statsOf(await box.store([box.write('a.jsonl', claudeTurn(0, 'Go', 'ls'))]));
  await session.press(['j', 'enter']);
  assert.equal(session.frame.view.table.unit, 'entries');
  await session.press(['escape', 'escape']);
  assert.equal(session.frame.view.table.unit, 'sessions');
});
