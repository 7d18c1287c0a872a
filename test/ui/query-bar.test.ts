import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { call, fakeKey, tool } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { sandbox } from '../support/sandbox.ts';
import { claudeTurn } from '../support/transcripts.ts';

const KEY = fakeKey('ghp_', 36);
const ENTRIES = [
  tool(1, { actor: 'Ana Lee', exit_code: 1 }),
  tool(2, { actor: 'Ana Lee' }),
  tool(3, { actor: 'anton' }),
  call(4, { actor: 'Ana Lee', response: `${'a'.repeat(60)}!` }),
  call(5, { actor: KEY }),
];

async function explore(box, paths) {
  const session = await headless(await box.store(paths));
  await session.load();
  const query = () => session.frame.view.query;
  return Object.assign(session, {
    query,
    offered: () =>
      query().field.suggestions?.options.map(({ name, count }) => `${name} ${count ?? ''}`.trim()),
    said: () => `${session.frame.view.remarks.map(lineText).join(' ')} ${session.notice}`.trim(),
  });
}

test('Tab completes a field, and then its values, counted among the rest of the query', async (t) => {
  const session = await explore(sandbox(t).project(ENTRIES));
  await session.press([...'/kind:tool_call -(x act']);
  assert.deepEqual(session.query().field.suggestions.options[0].note, 'who did it');
  await session.press(['ctrl-u', ...'kind:tool_call act', 'tab']);
  assert.deepEqual(session.offered(), ['Ana Lee 2', 'anton 1']);
  await session.press(['tab']);
  assert.deepEqual(
    [session.query().field.text, session.query().tally.matches],
    ['kind:tool_call actor:"Ana Lee"', 2],
  );
  await session.press([...',ant', 'tab', 'enter']);
  assert.deepEqual(
    [session.query().text, session.query().tally.matches],
    ['kind:tool_call actor:"Ana Lee",anton', 3],
  );
  await session.press(['escape', ...'/is:f', 'tab', ...' signal:hid', 'tab', 'enter']);
  assert.equal(session.query().text, 'is:failed signal:hidden-failure');
});

test('a half-typed term is left out without a complaint, and a finished one is explained', async (t) => {
  const session = await explore(sandbox(t).project(ENTRIES));
  for (const term of ['is:fai', 'actor:an', 'since:2', 're:(a', 'git:mai', 'saved:tri', 'latency:>']) {
    await session.press([...`/kind:tool_call ${term}`]);
    assert.deepEqual([term, session.said(), session.query().tally.matches], [term, '', 3]);
    await session.press(['escape']);
  }
  for (const [term, message] of [
    ['git:nowhere..HEAD', /git repository/],
    ['saved:tri', /no query is saved as "tri"/],
    ['actor:zed', /no row has actor:zed; there are Ana Lee, .*REDACTED/],
    ['since:1h', /the log ends on 2026-08-24/],
  ]) {
    await session.press([...`/${term}`, 'enter']);
    assert.match(session.said(), message);
    await session.press(['escape']);
    assert.equal(session.said(), '');
  }
});

test('a pattern that runs away says so, and keys work meanwhile and after', async (t) => {
  const session = await explore(sandbox(t).project(ENTRIES));
  await session.press([...'/re:(a+)+$', 'enter']);
  await session.press(['?']);
  assert.notEqual(session.frame.view.type, 'list');
  await session.press(['escape']);
  while (!session.notice) await new Promise((done) => session.screen.subscribe(done));
  assert.match(session.notice, /stopped/);
  await session.press(['escape']);
  assert.equal(session.query().tally.rows, 5);
});

test('history outlasts a sitting, privately, and neither it nor completion holds a secret', async (t) => {
  const box = sandbox(t).project(ENTRIES);
  const first = await explore(box);
  await first.press([...'/actor:']);
  assert.deepEqual(first.offered(), ['Ana Lee 3', 'anton 1']);
  await first.press([...'anton', 'enter', 'escape', ...`/${KEY}`, 'enter', 'Q', 'enter']);
  assert.match(first.notice, /holds a secret/);
  const second = await explore(box);
  await second.press(['/', 'up', 'enter']);
  assert.equal(second.query().text, 'actor:anton');
  const folder = join(box.home, '.local/state/auditlens');
  const [file] = readdirSync(folder).map((name) => join(folder, name));
  assert.deepEqual([statSync(file).mode & 0o077, readFileSync(file, 'utf8').includes(KEY)], [0, false]);
});

test('Q saves a query, runs it and deletes it', async (t) => {
  const box = sandbox(t).project(ENTRIES);
  const session = await explore(box);
  await session.press([...'/is:failed', 'enter', 'Q', 'enter', ...'triage', 'enter', 'escape']);
  assert.deepEqual(box.json(['queries', '--json']), [{ triage: 'is:failed' }]);
  await session.press([...'/saved:t', 'tab', 'enter']);
  assert.deepEqual([session.query().text, session.query().tally.matches], ['saved:triage', 1]);
  await session.press(['escape', 'Q', ...'tri', 'enter']);
  assert.equal(session.query().text, 'is:failed');
  await session.press(['Q', ...'delete', 'enter', 'enter']);
  assert.deepEqual(box.json(['queries', '--json']), [{}]);
});

test('among sessions, a value counts sessions, or nothing', async (t) => {
  const box = sandbox(t);
  const twice = (sessionId) => [0, 9].flatMap((second) => claudeTurn(second, 'Go', 'ls', { sessionId }));
  const session = await explore(
    box,
    ['a', 'b'].map((name) => box.write(`${name}.jsonl`, twice(name))),
  );
  await session.press([...'ftool', 'enter']);
  assert.deepEqual(
    session.frame.view.options.map(({ name, count }) => [name, count]),
    [['Bash', 2]],
  );
  await session.press(['escape', ...'/Go tool:']);
  assert.deepEqual(session.offered(), ['Bash']);
});
