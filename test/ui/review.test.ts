// From notes to tags, and from disputes to rulings, on the screen.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { call, calls, label } from '../support/entries.ts';
import { headless } from '../support/explorer.ts';
import { LOG, rowsOf, sandbox } from '../support/sandbox.ts';
import { conversation, writeStory } from './conversation.ts';

const NAMED = { '\r': 'enter', '\x1b': 'escape', '\x15': 'ctrl-u', '\t': 'tab', ' ': 'space' };

async function open(box, paths = [], options = {}) {
  const store = await box.store(paths);
  await store.load();
  const explorer = await headless(store, options);
  const { index } = store;
  const saying = ({ value, reason, isRuling }) =>
    `${isRuling ? 'ruled ' : ''}${value}${reason && `(${reason})`}`;
  return Object.assign(explorer, {
    store,
    async type(keys) {
      for (const key of keys) await explorer.press([NAMED[key] ?? key]);
    },
    text() {
      const { title, tally, lines, preview } = explorer.frame.view;
      return [title, tally, ...lines, ...(preview?.lines ?? [])].map(lineText).join('\n');
    },
    on: (id) => index.labels.standing(index.find(id)).map(saying).join(' '),
    tagKeys: () =>
      explorer.frame.footer
        .flat()
        .filter(([key]) => /^[3-9]$/.test(key))
        .join(' '),
  });
}

const own = (number, parent, value, fields) => label(number, parent, value, { actor: 'dev', ...fields });
const note = (reason) => ({ reason, extra: { note: true } });

test('under verdict:none a note or a tag keeps the row, a verdict moves on, and a note is no tag', async (t) => {
  const box = sandbox(t).project(calls(3));
  const explorer = await open(box, [], { query: 'verdict:none' });
  await explorer.type('mtoo short\rlslow\r\r');
  assert.deepEqual([explorer.selected, explorer.tagKeys()], ['int-3', '3,slow']);
  assert.equal(explorer.frame.view.query.tally.done, 0);
  await explorer.type('2');
  assert.deepEqual([explorer.selected, explorer.on('int-3')], ['int-2', 'note(too short) slow bad']);
  assert.deepEqual(explorer.frame.view.query.tally, { type: 'matches', matches: 2, done: 1, total: 3 });
  assert.match(box.run(['list']).stdout, /#slow ¶/);
  assert.match(box.run(['show', 'int-3']).stdout, /note by dev: too short/);
});

test('a note is reworded with r, and taken off whole when it is emptied', async (t) => {
  const explorer = await open(sandbox(t).project(calls(1)));
  await explorer.type('mfirst\rmsecnod\rr\x15second\r');
  assert.equal(explorer.on('int-1'), 'note(first) note(second)');
  await explorer.type('r\x15\r');
  assert.equal(explorer.on('int-1'), 'note(first)');
  await explorer.type('u');
  assert.equal(explorer.on('int-1'), 'note(first) note(second)');
});

test("a tag's key takes off yesterday's, in any case, and on marks it goes on until all have it", async (t) => {
  const theirs = label(12, 2, 'flaky');
  const explorer = await open(
    sandbox(t).project([...calls(2), own(10, 2, 'Flaky'), own(11, 2, 'FLAKY'), theirs]),
  );
  await explorer.type('3');
  assert.match(explorer.notice, /^Took flaky off int-2/i);
  assert.equal(explorer.on('int-2'), 'flaky');
  await explorer.type('u*3y');
  assert.match(`${explorer.on('int-1')} | ${explorer.on('int-2')}`, /^\w+ \| FLAKY flaky$/);
  await explorer.type('*3y');
  assert.deepEqual([explorer.on('int-1'), explorer.on('int-2')], ['', 'flaky']);
});

test('W lists my notes and reasons whatever the query, to be narrowed, marked and tagged', async (t) => {
  const said = [
    own(10, 1, 'note', note('a timeout')),
    own(11, 2, 'bad', { reason: 'one timeout' }),
    own(12, 3, 'note', note('rude')),
    label(13, 4, 'note', note('theirs')),
  ];
  const explorer = await open(sandbox(t).project([...calls(5), ...said]), [], { query: 'id:int-5' });
  await explorer.type('W');
  assert.match(explorer.text(), /1 of 3[^]*note: rude[^]*bad: one timeout[^]*note: a timeout/);
  await explorer.type('W');
  assert.match(explorer.text(), /1 of 4[^]*note · reviewer-a: theirs/);
  await explorer.type('W/timeout\r*lgives-up\r\r');
  assert.equal(lineText(explorer.frame.prompt.lines[0]), 'Label 2 marked entries gives-up? (y/n)');
  await explorer.type('y');
  assert.deepEqual(
    (await rowsOf(explorer.store, 'label:gives-up')).map(({ id }) => id),
    ['int-1', 'int-2'],
  );
  await explorer.type('jr!\r\r');
  assert.deepEqual([explorer.on('int-1'), explorer.frame.view.type], ['gives-up note(a timeout!)', 'detail']);
  assert.equal(explorer.selected, 'int-1');
});

test('# counts tags, leads to their rows, and merges or renames them as one step that keeps the keys', async (t) => {
  const tags = ['flaky', 'Flaky', 'flaky', 'flakey', 'flakey', 'slow'].map((tag, at) =>
    own(10 + at, at + 1, tag),
  );
  const box = sandbox(t).project([...calls(7), ...tags, label(20, 7, 'theirs')]);
  const explorer = await open(box);
  await explorer.type('#\r');
  assert.match(explorer.text(), /Tagged flaky\n1 of 3/);
  await explorer.type('\x1bjrFLAKY\r');
  assert.match(explorer.notice, /^Merged flakey into flaky on 2 entries/);
  assert.match(explorer.text(), /▸ 3 flaky +5 .*\n +5 slow +1 /);
  await explorer.type('u');
  assert.match(explorer.text(), /3 flaky +3 .*\n +4 flakey +2 /);
  await explorer.type('jjrlate\r');
  assert.match(explorer.text(), /▸ 5 late +1 /);
  await explorer.type('Gr');
  assert.match(explorer.notice, /Only your own/);
  await explorer.type('\rareviewer-a\r\x1b');
  assert.match(explorer.text(), /theirs .* 1 yours/);
  assert.equal((await open(box)).tagKeys(), '3,flaky 4,flakey 5,late 6,theirs');
});

const DISPUTED = [
  ...calls(4),
  ...[1, 3, 4].map((parent) => label(10 + parent, parent, 'bad', { reason: `against ${parent}` })),
  ...[1, 3].map((parent) => own(20 + parent, parent, 'good', { reason: `for ${parent}` })),
];

test('P shows both sides, and a ruling settles one, moves on and is undone', async (t) => {
  const box = sandbox(t).project(DISPUTED);
  const explorer = await open(box);
  await explorer.type('P');
  assert.match(explorer.text(), /2 to settle[^]*against 3 .* for 3/);
  await explorer.type('=2skipped\r');
  assert.deepEqual([explorer.selected, explorer.on('int-3')], ['int-1', 'bad(against 3) ruled bad(skipped)']);
  assert.match(
    box.run(['show', 'int-3']).stdout,
    /ruled bad by dev: skipped\n.*against 3\noverruled good by dev: for 3/,
  );
  await explorer.type('=1\rrfine\r');
  assert.equal(explorer.on('int-1'), 'good(for 1) ruled good(fine)');
  assert.match(explorer.text(), /all settled/);
  await explorer.type('uuu');
  assert.deepEqual([explorer.selected, explorer.on('int-3')], ['int-3', 'bad(against 3) good(for 3)']);
  assert.match(explorer.text(), /2 to settle/);
});

test('the queue keeps its cursor while the log is replaced, and refuses a row that has gone', async (t) => {
  const box = sandbox(t).project(DISPUTED);
  const explorer = await open(box);
  const replace = async (entries) => {
    renameSync(box.write('next', entries), box.path(LOG));
    explorer.store.refresh();
    await explorer.load();
  };
  await explorer.type('P');
  await replace([call(0), ...DISPUTED, own(30, 4, 'good')]);
  assert.equal(explorer.selected, 'int-3');
  assert.match(explorer.text(), /3 to settle/);
  await replace(calls(2));
  await explorer.type('=');
  assert.match(explorer.notice, /has left the list/);
  assert.match(explorer.text(), /0 to settle|settled/);
});

test('blind, no view shows what others said of an entry that I have not judged', async (t) => {
  const hidden = [
    label(30, 4, 'good', { actor: 'cy', reason: 'hidden' }),
    label(31, 4, 'hidden-tag'),
    label(32, 4, 'note', note('hidden')),
    label(33, 2, 'bad', { reason: 'hidden', extra: { ruling: true } }),
    own(34, 4, 'note', note('mine')),
    own(35, 4, 'my-tag'),
  ];
  const explorer = await open(sandbox(t).project([...DISPUTED, ...hidden]), [], { blind: true });
  explorer.resize(160, 45);
  for (const keys of ['W', 'W', '#', '\r', 'P']) {
    await explorer.type(keys);
    assert.doesNotMatch(explorer.text() + explorer.tagKeys(), /hidden|against 4|prompt 2/, keys);
  }
  assert.match(explorer.text(), /2 to settle/);
  await explorer.type('b');
  assert.match(explorer.text(), /3 to settle/);
  await explorer.type('bazoe\r');
  assert.match(explorer.text(), /Nothing is left/);
  await explorer.type('\x1b\x1b');
  assert.doesNotMatch(explorer.text(), /tag /);
});

test('sessions and their steps are noted, tagged and ruled alike, and x takes the session that is meant', async (t) => {
  const box = sandbox(t);
  writeStory(box);
  box.write('claude/late.jsonl', conversation('late', 7200).ask('Rotate it').say('Rotated.').take());
  const explorer = await open(box, ['claude']);
  await explorer.type('mtidy\r1\rmon a step\r');
  await explorer.type('emfailing\r\x1bgaben\r2P');
  assert.match(explorer.text(), /1 to settle[^]*session.*Rotate it *\n +dev good · ben bad/);
  await explorer.type('=1\r\x1badev\rW');
  assert.match(explorer.text(), /note: tidy[^]*note: failing/);
  await explorer.type('jt');
  assert.equal(explorer.frame.view.selected.step.body.input.command, 'npm test');
  await explorer.type('xjsonl\r\r');
  assert.deepEqual([...new Set(box.entries('review.jsonl').map(({ extra }) => extra.run_id))], ['story']);
  await explorer.type('\x1b\x1b\t/verdict:good\rx');
  assert.match(explorer.frame.view.options[0].note, /^1 good/);
  await explorer.type('\r\r');
  assert.deepEqual(
    box.entries('sft.jsonl')[0].messages.map(({ content }) => content),
    ['Rotate it', 'Rotated.'],
  );
});

test('x offers first what the rows can give, and says what a dataset left out', async (t) => {
  const explorer = await open(sandbox(t).project(DISPUTED));
  await explorer.type('x');
  assert.deepEqual(
    explorer.frame.view.options.slice(0, 2).map(({ name }) => name),
    ['kto', 'markdown'],
  );
  await explorer.type('\r\r');
  assert.match(explorer.notice, /exported 1 example; left out .*2 disputed/);
});

test('a click selects the row whose note it is on, and a second one opens it', async (t) => {
  const explorer = await open(sandbox(t).project(DISPUTED));
  await explorer.type('W');
  for (const view of ['review', 'detail']) {
    explorer.keyboard.press('click', '10;6');
    await explorer.look();
    assert.deepEqual([explorer.selected, explorer.frame.view.type], ['int-1', view]);
  }
});
