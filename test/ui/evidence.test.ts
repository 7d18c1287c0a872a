import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { change, fakeKey } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { repository } from '../support/repository.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcripts.ts';

const KEY = fakeKey('ghp_', 36);
const CODE = `export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n`;

async function explore(t, { withTranscript = false } = {}) {
  const box = sandbox(t);
  const hash = repository(box)(20, `Add \x1b[2J the total with ${KEY}`, { 'cart.js': CODE });
  box.project([
    change(30, 'bd-1', 'closed', 'Fixed in commit 1234abc'),
    change(40, 'bd-2', 'closed', `Done in commit ${hash.slice(0, 8)}`),
  ]);
  const { user, use, result } = claudeSession({ cwd: box.cwd });
  const transcript = box.write('../a.jsonl', [
    user(1, 'Sum the cart'),
    use(2, 'call-1', 'Write', { file_path: box.path('cart.js'), content: CODE }),
    result(3, 'call-1', 'File created'),
  ]);
  const session = await headless(await box.store(withTranscript ? [LOG, transcript] : []));
  await session.load();
  return session;
}

async function detailWith(session, sign) {
  const text = () => session.frame.view.lines.map(lineText).join('\n');
  while (!text().includes(sign)) await new Promise((done) => session.screen.subscribe(done));
  return text();
}

test('a cited commit shows in the detail, and C pages it with nothing secret or raw in it', async (t) => {
  const session = await explore(t);
  const paged = [];
  session.host.run = async (_, { input }) => (paged.push(input), 0);
  await session.press(['enter', 'C']);
  assert.match(await detailWith(session, 'Cited commit'), /the total with \[REDACTED[^]*cart\.js \+3/);
  assert.match(paged[0], /␛\[2J the total with \[REDACTED[^]*\n\+export function total/);
  await session.press(['J', 'C']);
  assert.equal(session.notice, '1234abc: this clone does not have it');
  await detailWith(session, 'this clone does not have it');
  await session.press(['w']);
  assert.match(session.notice, /run again with --transcripts/);
});

test('w leads from a close to the edit that wrote its commit, or says why it cannot', async (t) => {
  const session = await explore(t, { withTranscript: true });
  await session.press(['w']);
  assert.deepEqual(
    [session.frame.view.type, session.frame.view.selected.step.body.type],
    ['reader', 'tool-call'],
  );
  assert.match(session.notice, /^Inferred: this session wrote the cited commit/);
  await session.press(['escape', 'j', 'w']);
  assert.match(session.notice, /this clone does not\s+have it/);
});
