import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { call, change, fakeKey, label, tool } from '../support/entries.ts';
import { bundledInk, drawnBy, headless } from '../support/explorer.ts';
import { LOG, sandbox } from '../support/sandbox.ts';

const DAY = 86_400;
const close = (number, actor, reason) => ({ ...change(number, `bd-${number}`, 'closed', reason), actor });
const CLOSES = [
  close(1, 'ana', 'Fixed the cart'),
  close(8 * DAY, 'ana', ''),
  close(9 * DAY, 'ana', ''),
  close(10 * DAY, 'ana', 'Fixed the tax'),
  close(11 * DAY, 'ben', ''),
  close(12 * DAY, 'ben', 'Duplicate'),
];

const by = (field) => ['B', ...field, 'enter'];
const textOf = ({ frame: { view } }) =>
  [[...view.heading, ...view.place], ...view.lines].map(lineText).join('\n');

async function explore(t, entries) {
  const box = sandbox(t).project(entries);
  const store = await box.store();
  const session = await headless(store);
  await session.load();
  /** Presses keys, and waits for the table that they lead to. */
  const tableAfter = async (keys, sign = /Count /) => {
    await session.press(keys);
    while (session.frame.view.type !== 'sheet' || !sign.test(textOf(session)))
      await new Promise((resolve) => session.screen.subscribe(resolve));
    return textOf(session);
  };
  return { box, store, session, tableAfter };
}

test('a group has rates, leads to its rows, and is where Esc comes back to', async (t) => {
  const { box, session, tableAfter } = await explore(t, [...CLOSES, call(2)]);
  const table = await tableAfter([...'/to:closed', 'enter', ...by('actor')]);
  assert.match(table, /▸ ana +4 +67% +█+ +2 +50%/);
  await session.press(['j', 'enter']);
  assert.equal(session.frame.view.query.text, 'to:closed actor:ben');
  await session.press(['*', '2', 'y']);
  assert.deepEqual(
    box
      .labels()
      .map(({ parent_id }) => parent_id)
      .toSorted(),
    [`int-${12 * DAY}`, `int-${11 * DAY}`].toSorted(),
  );
  assert.match(await tableAfter(['escape'], /Bad/), /By actor for to:closed[^]*▸ ben +2 /);
  await session.press(['escape']);
  assert.equal(session.frame.view.query.text, 'to:closed');
});

test('keys typed ahead of a table act on it', async (t) => {
  const { session } = await explore(t, CLOSES);
  await session.press([...by('actor'), 'r', 'j', 'enter']);
  assert.equal(session.frame.view.query.text, 'actor:ana');
});

test('a second field, another order, and the period before', async (t) => {
  const { session, tableAfter } = await explore(t, CLOSES);
  assert.match(await tableAfter([...by('actor'), '+', ...'week', 'enter']), /▸ ana · 2026-08-31 +3 /);
  await session.press(['c']);
  assert.match(session.notice, /periods already/);
  assert.match(await tableAfter(['-', 'O', ...'time', 'enter']), /sorted by time[^]*▸ ben/);
  const compared = await tableAfter(['c', 'j']);
  assert.match(compared, /2026-08-30 to 2026-09-05, beside 2026-08-23 to 2026-08-29/);
  assert.match(compared, /ben +2 .* 0 +new.*\n▸ ana +3 .* 1 +\+200%/);
  await session.press(['enter']);
  assert.equal(session.frame.view.query.tally.matches, 3);
});

test('a cause shows its example and when it was seen, and no secret', async (t) => {
  const key = fakeKey('ghp_', 36);
  const { session, tableAfter } = await explore(t, [
    tool(0, { error: `cannot open /a/b.txt with ${key}`, actor: key }),
    tool(120, { error: `cannot open /c/d.txt with ${key}`, actor: key }),
    tool(200),
  ]);
  const table = await tableAfter(by('error'));
  assert.match(
    table,
    /1 row has no error[^]*Seen +\S+ \d\d:\d\d to \S+ \d\d:\d\d\n +Example .*cannot open \/c\/d.txt/,
  );
  assert.ok(!(table + (await tableAfter(by('actor')))).includes(key));
  await session.press(['enter']);
  assert.equal(session.frame.view.query.tally.matches, 2);
  assert.ok(!session.frame.view.query.text.includes(key));
});

test('the table follows a log that grows or is replaced, and keeps its group', async (t) => {
  const { box, store, tableAfter } = await explore(t, CLOSES);
  await tableAfter([...by('actor'), 'j']);
  box.append(
    LOG,
    [2, 3, 4].map((number) => close(number, 'ben', '')),
  );
  await store.refresh();
  assert.match(await tableAfter([], /ben +5/), /▸ ben +5 .*\n  ana +4/);
  renameSync(box.write('other', [close(7, 'cy', 'Done here')]), box.path(LOG));
  await store.refresh();
  assert.match(await tableAfter([], /cy/), /▸ cy +1 [^]*Done here/);
});

test('groups, stats and completions keep to a screen of any size', async (t) => {
  const { session } = await explore(t, CLOSES);
  const drawn = await drawnBy(await bundledInk(), session);
  t.after(drawn.unmount);
  for (const keys of [by('reason'), ['c', 'G'], ['escape', 's'], ['l', 'G'], ['escape', ...'/actor:']]) {
    await session.press(keys);
    for (const [width, height] of [
      [1, 1],
      [6, 4],
      [12, 20],
      [21, 9],
      [300, 3],
      [80, 24],
    ]) {
      session.resize(width, height);
      await session.look();
      assert.equal(drawn.rows.length, height, `${keys} at ${width}x${height}`);
    }
  }
  assert.match(drawn.rows.join('\n'), /ana.*4/);
});

test("blind mode keeps others' verdicts out of groups, completions and stats that Esc comes back to", async (t) => {
  const { session, tableAfter } = await explore(t, [call(1), call(2), label(3, 1, 'bad')]);
  const shown = [];
  assert.match(await tableAfter(by('actor')), /Bad/);
  await session.press(['enter', 'b']);
  session.screen.subscribe(() => session.frame.view.type === 'sheet' && shown.push(textOf(session)));
  await tableAfter(['escape']);
  for (const field of ['verdict', 'label', 'reviewer', 'first']) await tableAfter(by(field), /Count |no /);
  await session.press(['escape', ...'/first:']);
  assert.deepEqual(session.frame.view.query.field.suggestions.options, []);
  assert.doesNotMatch(shown.join('\n'), /\bbad\b|reviewer-a/i);
  await tableAfter(['escape', 'b', 's'], /Over time/);
  await session.press(['enter', 'b']);
  shown.length = 0;
  await tableAfter(['escape'], /leave blind mode/);
  assert.doesNotMatch(shown.join('\n'), /Review/);
});
