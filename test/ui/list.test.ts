// The list's rows, tabs, orders, folds and split, and finding an action.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { firstFrame } from '../../src/ui/rows/first-frame.ts';
import { call, calls, change, label, tool } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { conversation, writeStory } from './conversation.ts';

const NAMED = { '\r': 'enter', '\x1b': 'escape', ' ': 'space', '→': 'right', '←': 'left' };
const DAY = 86_400;
const LONG = 'A reason that goes on. '.repeat(12);

async function open(box, paths = [], options = {}) {
  const store = await box.store(paths);
  await store.load();
  const explorer = await headless(store, options);
  const lines = () => firstFrame(explorer.frame).map((line) => lineText(line).trimEnd());
  const counts = () => Object.fromEntries(explorer.frame.header.tabs.map(({ name, count }) => [name, count]));
  return Object.assign(explorer, {
    store,
    lines,
    counts,
    rows: () => lines().filter((line) => /^[ ▸][ ●][ ✓✗!] \d\d:\d\d /.test(line)),
    tab: () => explorer.frame.header.tabs.find(({ isActive }) => isActive).name,
    async type(keys) {
      for (const key of keys) await explorer.press([NAMED[key] ?? key]);
    },
    click(text) {
      const line = lines().findIndex((shown) => shown.includes(text));
      explorer.keyboard.press('click', `${lines()[line].indexOf(text) + 1};${line + 1}`);
      return explorer.look();
    },
    until: (holds) =>
      new Promise((resolve) => {
        // The timers that count do not keep a process alive.
        const alive = setInterval(() => holds() && resolve(clearInterval(alive)), 5);
      }),
  });
}

const close = (number, issue, reason, actor = 'agent') => ({
  ...change(number, issue, 'closed', reason, 'in_progress'),
  actor,
});
const burst = (from, count, reason, actor) =>
  Array.from({ length: count }, (_, at) => close(from + at, `bd-${from + at}`, reason, actor));
const labelled = (box) => box.labels().map(({ parent_id, label: value }) => `${parent_id} ${value}`);

test('half of a narrow row is its text, and a wide row is not cut beside a pane', async (t) => {
  const explorer = await open(
    sandbox(t).project([
      close(1, 'storefront-cache-eviction-rules', LONG, 'Someone With A Long Name'),
      close(2, 'storefront-cache-warming-rules', LONG),
      call(DAY, { issue_id: 'storefront-a3f', model: 'a-model-with-a-long-name-2026', prompt: LONG }),
    ]),
  );
  assert.match(explorer.lines()[2], /When +Issue +Actor +What +Text/);
  assert.equal(explorer.lines().filter((line) => /── (?:Monday 24|Tuesday 25) August/.test(line)).length, 2);
  assert.equal(explorer.rows().length, 3);
  for (const row of explorer.rows()) assert.ok(row.length - row.indexOf('A reason') >= 40, row);
  assert.match(explorer.rows().join('\n'), / a3f [^]* cache-w\S*les +agent[^]* cache-e\S*les +Som/);
  explorer.resize(160, 45);
  for (const row of explorer.rows()) assert.equal(row.length, 159);
});

test('one actor takes no column, even where another name gave labels', async (t) => {
  const explorer = await open(sandbox(t).project([...calls(2), label(3, 1, 'good')]));
  assert.doesNotMatch(explorer.lines()[2], /Actor/);
});

test('each tab counts the rows that it shows, under any query', async (t) => {
  const box = sandbox(t).project([
    close(1, 'bd-1', ''),
    close(2, 'bd-2', 'Closed'),
    call(3, { prompt: 'git' }),
    call(4),
    ...[3, 4].flatMap((on) => [label(10 + on, on, 'good'), label(20 + on, on, 'bad', { actor: 'other' })]),
  ]);
  writeStory(box);
  box.write('claude/other.jsonl', conversation('other', -100).ask('Look').run('ls').say('Seen.').take());
  for (const query of ['', 'git', '-issue:bd-1']) {
    const explorer = await open(box, [LOG, 'claude'], { query });
    await explorer.until(() => Object.keys(explorer.counts()).length === 4);
    const counts = explorer.counts();
    explorer.resize(80, 200);
    const terms = { entries: '', flagged: 'is:flagged', disputed: 'is:disputed' };
    for (const name of ['flagged', 'disputed', 'sessions', 'entries']) {
      await explorer.type('→');
      await explorer.until(() => !Object.values(explorer.counts()).includes(undefined));
      assert.deepEqual([explorer.tab(), explorer.frame.view.table.rows.length], [name, counts[name]], query);
      assert.deepEqual(explorer.counts(), counts);
      if (name in terms)
        assert.equal(box.list(LOG, 'claude', `--query=${query} ${terms[name]}`).length, counts[name]);
    }
    await explorer.press(['shift-tab']);
    assert.equal(explorer.tab(), 'sessions');
  }
});

test('a large log is counted between keys, and again when it grows', async (t) => {
  const box = sandbox(t).project([...calls(6000), close(7000, 'bd-1', '')]);
  const explorer = await open(box);
  await explorer.until(() => explorer.counts().flagged === 1);
  box.append(LOG, [close(7001, 'bd-2', '')]);
  await explorer.load();
  await explorer.until(() => explorer.counts().flagged === 2);
  assert.deepEqual(explorer.counts(), { entries: 6002, flagged: 2 });
});

test('a sorted list shows its value and dates, and the same order again reverses it', async (t) => {
  const box = sandbox(t).project([3, 9, 5].map((code, at) => tool(at * DAY + 1, { exit_code: code })));
  const explorer = await open(box, [], { order: { field: 'exit' } });
  const shown = () =>
    explorer
      .lines()
      .slice(2, 6)
      .map((line) => line.slice(4).split(/ +/).slice(0, 2).join(' '));
  assert.deepEqual(shown(), ['Exit↓ When', '9 2026-08-25', '5 2026-08-26', '3 2026-08-24']);
  await explorer.type('Oexit\r');
  assert.deepEqual(shown(), ['Exit↑ When', '3 2026-08-24', '5 2026-08-26', '9 2026-08-25']);
  await explorer.type('12');
  assert.deepEqual(labelled(box), ['int-1 good', `int-${2 * DAY + 1} bad`]);
  await explorer.type('Otime\r');
  assert.match(explorer.lines()[3], /── Wednesday 26 August/);
});

test('sessions are sorted too', async (t) => {
  const box = sandbox(t);
  box.write('claude/a.jsonl', conversation('a', 0).ask('Busy').run('ls').run('pwd').take());
  box.write('claude/b.jsonl', conversation('b', 900).ask('Idle').run('ls').take());
  const explorer = await open(box, ['claude']);
  await explorer.type('Ocalls\r');
  assert.match(explorer.lines().slice(2, 5).join('\n'), /Calls↓.*\n▸ +2 +2026.*Busy\n +1 +2026.*Idle/);
});

const BURSTS = [
  call(1),
  ...burst(10, 6, 'Stale'),
  close(16, 'bd-16', 'Fixed for real'),
  ...burst(17, 6, 'Stale'),
  ...burst(30, 3, 'Stale', 'another'),
];

test('identical closes of one burst stand as one row, which unfolds', async (t) => {
  const explorer = await open(sandbox(t).project(BURSTS));
  const texts = () =>
    explorer.rows().map((row) => /(?:\+ \d+ closes )?(?:⚑ )?(?:Stale|Fixed|prompt)/.exec(row)[0]);
  const folded = ['Stale', 'Stale', 'Stale', '+ 12 closes ⚑ Stale', '⚑ Fixed', 'prompt'];
  explorer.resize(80, 60);
  assert.deepEqual(texts(), folded);
  assert.deepEqual(explorer.counts(), { entries: 17, flagged: 13 });
  await explorer.type('jjjj');
  assert.equal(explorer.selected, 'int-16');
  await explorer.type('k\r');
  assert.equal(texts().length, 17);
  await explorer.type('jjz');
  assert.deepEqual(texts(), folded);
  await explorer.type('gz');
  assert.equal(texts().length, 17);
  await explorer.type('z/-issue:bd-10,bd-11\r');
  assert.ok(texts().includes('+ 10 closes ⚑ Stale'));
});

test('a folded row is labelled at once, after a question, and undone at once', async (t) => {
  const box = sandbox(t).project(BURSTS);
  const explorer = await open(box);
  await explorer.type('jjj2');
  assert.match(lineText(explorer.frame.prompt.lines[0]), /^Label 12 marked entries bad\?/);
  await explorer.type('nj1');
  assert.deepEqual(labelled(box), ['int-16 good']);
  await explorer.type('kk2y');
  const stale = [10, 11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 22].map((number) => `int-${number} bad`);
  assert.deepEqual(labelled(box).slice(1).toSorted(), stale);
  assert.match(explorer.rows()[3], /^▸ ✗ .*\+ 12 closes/);
  await explorer.type('u');
  assert.equal(explorer.frame.header.labelled, 1);
  await explorer.type('D1\x1b');
  assert.equal(explorer.frame.header.labelled, 2);
  assert.match(explorer.rows().join('\n'), /12 closes ⚑ 1 labelled/);
});

test("an issue's thread sums up its signals", async (t) => {
  const reopen = change(2, 'bd-1', 'open', '', 'closed');
  const explorer = await open(sandbox(t).project([close(1, 'bd-1', ''), reopen, close(3, 'bd-1', '')]));
  await explorer.type('t');
  assert.equal(lineText(explorer.frame.view.lines[0]), ' ⚑ 1 did-not-hold · 2 unexplained');
});

test('the split moves, and the detail hides', async (t) => {
  const explorer = await open(sandbox(t).project(calls(50)));
  const before = explorer.rows().length;
  await explorer.type('++');
  assert.equal(explorer.rows().length, before + 2);
  await explorer.type('p');
  assert.deepEqual([explorer.rows().length, explorer.frame.view.preview], [18, undefined]);
  await explorer.type('p--');
  assert.equal(explorer.rows().length, before);
});

test('a click selects a row, then opens it, and turns to a tab', async (t) => {
  const explorer = await open(sandbox(t).project([call(1), call(DAY), close(2 * DAY, 'bd-1', '')]));
  await explorer.click('Monday');
  assert.equal(explorer.selected, `int-${2 * DAY}`);
  await explorer.click('prompt 1');
  assert.equal(explorer.selected, 'int-1');
  await explorer.click('flagged');
  assert.equal(explorer.tab(), 'flagged');
  await explorer.click('(no reason)');
  assert.equal(explorer.frame.view.type, 'detail');
});

test('help is narrowed by typing, and presses the key that is picked', async (t) => {
  const box = sandbox(t).project([call(1), tool(2, { exit_code: 1 }), call(3)]);
  const explorer = await open(box);
  await explorer.type('G?previous fail\r');
  assert.equal(explorer.selected, 'int-2');
  await explorer.type('?\r');
  assert.deepEqual([explorer.frame.view.type, labelled(box)], ['help', []]);
  await explorer.type('bad\r');
  assert.deepEqual(labelled(box), ['int-2 bad']);
  await explorer.type('?thinking\r');
  assert.match(explorer.notice, /T does not work in this view/);
  await explorer.type('\x1b??');
  assert.equal(explorer.frame.view.type, 'list');
});

test('list marks a row that has a signal', (t) => {
  const { stdout } = sandbox(t)
    .project([close(1, 'bd-1', ''), close(2, 'bd-2', 'Done')])
    .run(['list']);
  assert.match(stdout, /^int-1 .*24.*closed {2}⚑ \(no reason\)\nint-2 .*24.*closed {2}Done\n$/);
});
