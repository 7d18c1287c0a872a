import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lineText } from '../../src/text/line.ts';
import { readAt } from '../../src/ui/actions/explaining.ts';
import { passageRows, requestRow } from '../../src/ui/rows/reader.ts';
import { Handle } from '../../src/ui/state/handle.ts';
import { headless } from '../support/explorer.ts';
import { seeded } from '../support/random.ts';
import { sandbox } from '../support/sandbox.ts';
import { conversation, writeStory } from './conversation.ts';

/** The reader on the only session of a folder. */
async function read(box, { height = 60, options } = {}) {
  const store = await box.store(['claude']);
  await store.load();
  const explorer = await headless(store, options?.(store));
  explorer.resize(80, height);
  if (!options) await explorer.press(['enter']);
  const rows = () =>
    explorer.frame.view.passages.flatMap((passage) => passageRows(passage, 77)).map(lineText);
  return Object.assign(explorer, {
    store,
    text: () => [lineText(requestRow(explorer.frame.view, 80)), ...rows()].join('\n'),
    pointed: () => rows().find((row) => row.startsWith('▸')) ?? '',
    find: (text) => explorer.press(['/', ...text, 'enter']),
    /** What each standing label is on. */
    labels: () =>
      Array.from(store.index.labels.parents).flatMap((record) => {
        const { body, prompt } = store.index.require(record);
        const name = body.type === 'tool-call' ? body.input.command : `${body.type} ${prompt}`;
        return store.index.labels.standing(record).map(({ value }) => `${value}: ${name}`);
      }),
  });
}

async function readStory(t, options) {
  const box = sandbox(t);
  const story = writeStory(box);
  return { box, story, reader: await read(box, options) };
}

test('runs of calls are folded, and failures and signals stay in view with the end of their output', async (t) => {
  const { reader } = await readStory(t);
  const text = reader.text();
  assert.match(
    text,
    /\+ 4 calls +Bash 2 · Read · Edit +cart\.ts, git log, npm test\n +Bash exit 1 +npm test/,
  );
  assert.match(text, /passed 30\n.*FAIL cart rounds twice/);
  assert.match(text, /\+ 2 calls[^\n]*\n +Bash +refused +git commit[^]*⚑ refused/);
  assert.doesNotMatch(text, /passed 1\n|quokka|likely culprit|Bash +git status\n/);
});

test('a subagent stands under its call, a question is one, and what befell a turn is marked', async (t) => {
  const { reader } = await readStory(t);
  const text = reader.text();
  assert.match(
    text,
    /Task +Look around.*\n +Task +┃ Search the code\n +┃ \+ 2 calls.*\n +Report +┃ Only the invoice/,
  );
  assert.match(text, /Asks +Mend the invoice too\?\n +1\. Yes\n +2\. Later\n +Person +Later/);
  assert.match(text, /Left for later[^]*context compacted here[^]*Turn 3 · interrupted/);
});

test('a fold opens in place, a call by steps, and both close again', async (t) => {
  const { reader } = await readStory(t);
  const folded = reader.text().replace(/^[▸┃]/gm, ' ');
  await reader.press([...'jjj', 'enter']);
  assert.match(reader.text(), /▸ +- 4 calls.*\n +Read +cart\.ts\n +Bash +git log/);
  await reader.press([...'jj', 'enter']);
  assert.match(reader.text(), /▸ +Bash.*git log.*\n.*the quokka commit/);
  await reader.press(['j', 'right']);
  assert.match(reader.text(), /passed 1\n/);
  await reader.press(['left', 'left', 'left', 'g']);
  assert.equal(reader.text().replace(/^[▸┃]/gm, ' '), folded);
});

test('z goes through three levels and T shows thinking, and neither loses the selected step', async (t) => {
  const { reader } = await readStory(t, { height: 24 });
  await reader.press('e');
  const seen = [];
  for (const key of 'zzzTT') {
    await reader.press(key);
    assert.match(reader.pointed(), /Bash exit 1/);
    seen.push(
      [/quokka/, /passed 1\n/, /likely culprit/].map((sign) => Number(sign.test(reader.text()))).join(''),
    );
  }
  assert.deepEqual(seen, ['100', '110', '000', '001', '000']);
});

test('a search opens what holds a match, goes round, and leaves the list as it was', async (t) => {
  const { reader } = await readStory(t, { height: 24 });
  await reader.find('quokka');
  assert.match(reader.pointed(), /the quokka commit/);
  await reader.find('culprit');
  assert.match(reader.pointed(), /thinks +Rounding is the likely culprit/);
  await reader.find('invoice.ts');
  const first = reader.pointed();
  await reader.press('n');
  assert.match(`${first}\n${reader.pointed()}`, /invoice\.ts:12 *\n.*Read +invoice\.ts/);
  await reader.press('N');
  assert.equal(reader.pointed(), first);
  await reader.find('zebra');
  assert.equal(reader.notice, 'Nothing in this session matches zebra');
  assert.match(reader.pointed(), /Grep/);
  await reader.find('tool:Edit');
  assert.match(reader.pointed(), /Edit/);
  await reader.press(['escape']);
  assert.equal(reader.frame.view.query.text, '');
});

test('leaving and returning keeps the place and the folds', async (t) => {
  const { reader } = await readStory(t, { height: 24 });
  await reader.press(['e', 'enter', 'j']);
  const before = reader.text();
  await reader.press(['escape', 'tab', 'tab', 'enter']);
  assert.equal(reader.text(), before);
});

test('labels go on the step, the turn or the session that is selected, and never on a fold', async (t) => {
  const { reader } = await readStory(t);
  await reader.press('1jjj2');
  assert.match(reader.notice, /several calls/);
  await reader.press('e2');
  assert.match(reader.pointed(), /npm test/);
  await reader.press(['j', '1', 'L', ...'risky', 'enter', 'enter']);
  assert.match(reader.pointed(), /It rounds once now/);
  assert.deepEqual(reader.labels().toSorted(), [
    'bad: npm test',
    'good: session Make the cart add up',
    'good: turn Make the cart add up',
    'risky: session Make the cart add up',
  ]);
  await reader.press('u');
  assert.match(reader.pointed(), /It rounds once now/);
  await reader.press('uu');
  assert.match(reader.pointed(), /npm test/);
  assert.deepEqual(reader.labels(), ['good: session Make the cart add up']);
});

test('a running session grows into view, and takes the cursor along only after F', async (t) => {
  const box = sandbox(t);
  const story = conversation().ask('Go').say('Starting.').run('make one');
  box.write('claude/story.jsonl', story.take());
  const reader = await read(box, { height: 14 });
  const grow = () => (box.append('claude/story.jsonl', story.take()), reader.load());
  await reader.press('G');
  story.run('make two').say('Half way.').fail('make three', 'broken');
  await grow();
  assert.match(reader.text(), /▸ +Bash +make one[^]*Half way[^]*broken/);
  await reader.press('F');
  story.say('Giving up.').ask('Try again').run('make four');
  await grow();
  assert.match(reader.pointed(), /make four/);

  // The key was pressed on the frame before the one that moved on.
  const { scene } = reader.screen;
  story.say('Next.').run('make five');
  box.append('claude/story.jsonl', story.take());
  reader.screen.freeze();
  await reader.store.load();
  reader.screen.refresh();
  assert.equal(reader.screen.scene, scene);
  await reader.press('2');
  assert.deepEqual(reader.labels(), []);
});

test('a step that leaves the transcript leaves a stand-in, which takes no label', async (t) => {
  const box = sandbox(t);
  const story = conversation().ask('Go').say('One.').run('make one').say('Two.');
  const kept = story.take();
  box.write('claude/story.jsonl', [...kept, ...story.run('make two').take()]);
  const reader = await read(box);
  await reader.press('G');
  box.write('claude/story.jsonl', kept);
  await reader.load();
  await reader.press('2');
  assert.match(reader.notice, /has left/);
  assert.deepEqual(reader.labels(), []);
});

function writeLong(box, calls) {
  const story = conversation().ask('Mend every module');
  for (let call = 0; call < calls; call++) {
    if (call % 10 === 0) story.say(`Now for group ${call / 10}.`);
    story.run(`make module-${call}`);
  }
  box.write('claude/story.jsonl', story.take());
}

test("it opens at a step with the request and the agent's words in view, reading only what is near", async (t) => {
  const box = sandbox(t);
  writeLong(box, 3000);
  let reads = 0;
  const options = ({ index }) => {
    const handle = new Handle(index, index.timeline.all.filter((record) => index.isRow(record))[1508]);
    const step = index.step.bind(index);
    index.step = (record) => (reads++, step(record));
    return { start: (parts) => readAt(parts, handle, 'It wrote that line') };
  };
  const reader = await read(box, { height: 24, options });
  assert.match(
    reader.text(),
    /Turn 1: Mend every module[^]*Now for group 150\.\n.*10 calls.*\n▸ +Bash +make module-1507/,
  );
  assert.equal(reader.notice, 'It wrote that line');
  await reader.press('G');
  assert.match(reader.text(), /group 299/);
  assert.ok(reads < 600, `${reads} steps were read`);
});

test('j shows every line, and at any size and after any key the cursor is in sight', async (t) => {
  const { reader } = await readStory(t, { height: 500 });
  await reader.press('zz');
  const rowsOf = () => reader.frame.view.passages.flatMap(({ lines }) => lines.map(lineText));
  const unseen = new Set(rowsOf());
  reader.resize(80, 12);
  for (let key = 0; key < 120; key++) {
    for (const row of rowsOf()) unseen.delete(row);
    await reader.press('j');
  }
  assert.deepEqual([...unseen], []);

  const random = seeded(1);
  const keys = [
    ...'jjjkkkgG{}eE<>zTJKn]',
    'enter',
    'left',
    'right',
    'pagedown',
    'pageup',
    'ctrl-d',
    'ctrl-u',
  ];
  await reader.find('the');
  for (let step = 0; step < 600; step++) {
    if (random.chance(0.05)) reader.resize(80, 8 + random.below(30));
    await reader.press([random.pick(keys)]);
    assert.match(reader.pointed(), /▸.*[^ ┃]/, `step ${step}`);
    assert.equal(rowsOf().length, reader.frame.room.height - 1, `step ${step}`);
  }
});
