import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, calls, change, fakeKey, jsonLines, label, tool } from '../support/entries.ts';
import { BIN, LOG, sandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';
import { claudeTurn } from '../support/transcripts.ts';

const selects = (text) => (screen) => screen.selected.includes(text);

const STORY = [
  change(1, 'bd-1', 'in_progress'),
  call(2, { issue_id: 'bd-1', prompt: 'Why does the retry time out?' }),
  tool(3, { issue_id: 'bd-1', exit_code: 1, error: 'timer leak', extra: { command: 'npm test' } }),
  change(7300, 'bd-1', 'closed', 'Uses a fake timer', 'in_progress'),
  change(7400, 'bd-2', 'closed'),
  label(7500, 7400, 'bad'),
];

test('the list is newest first, with a row and a detail for each kind', async (t) => {
  const box = sandbox(t).project(STORY);
  box.write('.beads/issues.jsonl', [{ id: 'bd-2', title: 'Second issue' }]);
  const screen = await box.explore();
  assert.match(screen.lines[0], /\.beads\/interactions\.jsonl +5 entries │ 1 flagged +1 labelled · as dev/);
  assert.deepEqual(
    screen.lines.slice(2, 9).map((line) => line.replace(/(?: 2026)? ─+$/, '').trimEnd()),
    [
      '    When  Issue What          Text',
      ' ── Monday 24 August',
      '▸ ✗ 11:03 bd-2  → closed      ⚑ (no reason) · Second issue',
      '    11:01 bd-1  → closed      Uses a fake timer',
      '    09:00 bd-1  bash exit 1   npm test',
      '    09:00 bd-1  llm           Why does the retry time out?',
      '    09:00 bd-1  → in_progress',
    ],
  );
  await screen.press(']', selects('fake timer'));
  await screen.press('e\r', /Input\n.*npm test[^]*Error\n.*timer leak/);
  await screen.press('Jv', '"kind": "llm_call"');
});

test('a query narrows as it is typed, corrects a typo, and keeps the cursor', async (t) => {
  const screen = await sandbox(t).project(STORY).explore();
  await screen.press('jj/timer', '2 matches');
  assert.match(screen.selected, /timer leak/);
  await screen.press(' is:fai', '│ failed');
  assert.match(screen.screen, /2 matches/);
  await screen.press(KEYS.esc, '/ to search');
  await screen.press('/rerty\r', /1 match\n +rerty → retry/);
});

test('filters come from counted lists, from i, and from a figure', async (t) => {
  const screen = await sandbox(t).project(STORY).explore();
  await screen.press('fkind\r', /3 +field_change/);
  await screen.press('feild\r', /\/ kind:field_change .* 3 matches/);
  await screen.press('i', /issue:bd-2 .* 1 match/);
  await screen.press(KEYS.esc, /\/ kind:field_change +1.* 3 matches/);
  await screen.press(KEYS.esc, '/ to search');
  await screen.press('s', 'Over time');
  await screen.press('j\r', /is:failed +1 match/);
  await screen.press(KEYS.esc, /▸ failed/);
});

test("t tells an issue's story, and Esc returns", async (t) => {
  const screen = await sandbox(t).project(STORY).explore();
  await screen.press(
    'jt',
    /not its current state[^]*in_progress[^]*retry time out[^]*exit 1[^]*timer leak[^]*2 h 2 min later[^]*fake timer/,
  );
  await screen.press('kk', selects('llm'));
  await screen.press(KEYS.esc, '/ to search');
  assert.match(screen.selected, /fake timer/);
});

test('w jumps to the call, offers a choice, or says that none fits', async (t) => {
  const box = sandbox(t).project([
    change(13, 'bd-1', 'closed'),
    change(14, 'bd-2', 'closed'),
    change(15, 'bd-3', 'closed'),
  ]);
  box.write('s.jsonl', [
    ...claudeTurn(10, 'Close them', 'bd close bd-1 bd-2'),
    ...claudeTurn(40, 'Again', 'bd close bd-2'),
  ]);
  const screen = await box.explore([LOG, 's.jsonl', '--kind', 'field_change']);
  await screen.press('w', 'No call in the open transcripts');
  await screen.press('jw', '2 calls fit this change');
  await screen.press(KEYS.esc, '3 matches');
  await screen.press('jw', /Close them[^]*▸.*bd close bd-1 bd-2[^]*All done[^]*Inferred: bd close bd-1/);
  assert.match(screen.selected, /Bash/);
});

test('a long prompt scrolls, and n finds a match far into it', async (t) => {
  const screen = await sandbox(t)
    .project([call(1, { prompt: `${'filler 数据 '.repeat(20_000)}needle ${'tail '.repeat(1000)}` })])
    .explore(['-q', 'needle']);
  assert.match(screen.selected, /….*needle/);
  await screen.press('n', /▸.*needle/);
  await screen.press('G', /response 1[^]*int-1 · llm_call/);
});

test('secrets are masked on screen, in a copy and in the pager, until S', async (t) => {
  const key = fakeKey('ghp_', 36);
  const box = sandbox(t).project([call(1, { prompt: `use ${key}` })]);
  const screen = await box.explore([], { env: { PAGER: 'cat > paged' } });
  await screen.press('ovyprompt\r', 'Sent the prompt (27 characters) to the terminal');
  assert.equal(atob(/\x1b\]52;c;(.*?)\x07/.exec(screen.output)[1]), 'use [REDACTED:github-token]');
  assert.match(box.read('paged'), /use \[REDACTED:github-token\]/);
  assert.ok(!screen.output.includes(key.slice(0, 12)));
  await screen.press('S', key);
});

test('x exports the current query, and asks before replacing a file', async (t) => {
  const box = sandbox(t).project([...calls(2), label(3, 1, 'good'), label(4, 2, 'good')]);
  box.write('sft.jsonl', 'old');
  const screen = await box.explore(['-q', '"prompt 2"']);
  await screen.press('x\r\r', 'Replace it?');
  await screen.press('y', 'exported 1 example');
  assert.equal(box.entries('sft.jsonl')[0].messages[0].content, 'prompt 2');
});

test('reopening offers the place and the query, without taking a key', async (t) => {
  const box = sandbox(t).project(calls(5));
  const first = await box.explore();
  await first.press('/prompt\rjj', selects('prompt 3'));
  await first.send('q').exited;
  const screen = await box.explore();
  await screen.press('j', selects('prompt 4'));
  assert.match(screen.screen, /R resume where you stopped: prompt/);
  await screen.press('R', selects('prompt 3'));
});

test('a sample stays the same while it is labelled', async (t) => {
  const screen = await sandbox(t).project(calls(50)).explore(['--sample', '3', '-q', 'is:unlabelled']);
  await screen.press('11', '2 labelled');
  assert.match(screen.lines[1], /2\/3 done · 1 match/);
});

test('new entries never move the cursor, unless F is on', async (t) => {
  const box = sandbox(t).project(calls(1));
  const screen = await box.explore();
  box.append(LOG, [call(2)]);
  await screen.waitFor('2 entries');
  assert.match(screen.selected, /prompt 1/);
  await screen.press('F', 'following');
  box.append(LOG, [call(3)]);
  await screen.waitFor(selects('prompt 3'));
});

test('problems are counted on screen, and listed one key away', async (t) => {
  const screen = await sandbox(t)
    .project(`=======\n${jsonLines(calls(1))}`)
    .explore();
  assert.match(screen.lines[0], /1 problem \(!\)/);
  await screen.press('!', 'interactions.jsonl:1: git conflict marker');
});

test('a pipe is read while keys come from the terminal', async (t) => {
  const box = sandbox(t).project(calls(3));
  const screen = box.spawn('sh', ['-c', `cat ${LOG} | "$0" "$1"`, process.execPath, BIN]);
  await screen.waitFor(/standard input +3 entries/);
  // A verdict that comes in the instant after the log has loaded is refused, so some frames pass first.
  await screen.press('G', ({ selected }) => selected.includes('prompt 1'));
  await screen.press('k', ({ selected }) => selected.includes('prompt 2'));
  await screen.press('1', '--labels FILE');
  assert.match(screen.selected, /prompt 2/);
  assert.equal((await screen.send('q').exited).exitCode, 0);
});

test('with no log, the screen says how to get one and opens the demo', async (t) => {
  const screen = await sandbox(t).explore();
  assert.match(screen.screen, /bd config set audit\.enabled true/);
  await screen.press('d', 'invented data');
  await screen.press('1', 'Saved good');
});
