import assert from 'node:assert/strict';
import { mkdirSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { call, calls, label } from '../support/entries.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { ctrl, KEYS, paste } from '../support/terminal.ts';

const given = (box, name) =>
  box
    .labels(name)
    .map((written) => [written.parent_id, written.label, written.reason].filter(Boolean).join(' '));
const verdicts = (box) => box.list().map(({ verdict }) => verdict);
const selects = (text) => (screen) => screen.selected.includes(text);

for (const args of [[], ['-q', 'is:unlabelled']]) {
  test(`a burst of verdicts labels one entry each, and undo comes back (${args[1] ?? 'no query'})`, async (t) => {
    const box = sandbox(t).project(calls(5));
    const screen = await box.explore(args);
    await screen.press('112', '3 labelled');
    assert.deepEqual(given(box), ['int-5 good', 'int-4 good', 'int-3 bad']);
    assert.match(screen.selected, /prompt 2/);
    await screen.press('uu', 'Undid good on int-4');
    assert.match(screen.selected, /prompt 4/);
    assert.deepEqual(verdicts(box), [null, null, null, null, 'good']);
  });
}

test('the form takes editing keys, CJK and a paste, and a paste never fires keys', async (t) => {
  const box = sandbox(t).project(calls(2));
  const screen = await box.explore();
  await screen.press(paste('12q\r'), 'Pasted text is ignored');
  await screen.press(
    `lb\t\rwrong word${ctrl('w')}理由${paste(' one\ntwo')}${ctrl('a')}a ${KEYS.enter}`,
    'Saved bad',
  );
  assert.deepEqual(given(box), ['int-2 bad a wrong 理由 one two']);
});

test('a better answer and a reason each add to the label, and are undone one at a time', async (t) => {
  const box = sandbox(t).project(calls(1));
  box.write('editor', 'printf "better than " | cat - "$1" > "$1.new"; mv "$1.new" "$1"');
  const screen = await box.explore([], { env: { EDITOR: 'sh editor' } });
  await screen.press('c', 'Saved a better answer');
  await screen.press('rtoo vague\r', 'Saved the reason');
  const [first, second] = box.labels();
  assert.deepEqual(
    [second.label, second.reason, second.extra],
    ['bad', 'too vague', { correction: 'better than response 1', supersedes: first.id }],
  );
  await screen.press('u', 'Undid the reason for bad');
  assert.deepEqual(box.list()[0].labels, [first]);
});

test('a reason goes to the verdict just given, also when that verdict already stood', async (t) => {
  const box = sandbox(t).project(calls(3));
  const screen = await box.explore();
  await screen.press('21', '2 labelled');
  await screen.press('g2', 'is already bad');
  await screen.press('rtoo vague\r', 'Saved the reason');
  assert.deepEqual(given(box), ['int-3 bad', 'int-2 good', 'int-3 bad too vague']);
});

test('a failed write says why and keeps what was typed', async (t) => {
  const box = sandbox(t).project(calls(1));
  const screen = await box.explore(['--labels', 'later/labels.jsonl']);
  await screen.press('lbad\rmy long reason\r', /no\s+such\s+file\s+or\s+folder[^]*my long reason/);
  mkdirSync(box.path('later'));
  await screen.press(KEYS.enter, 'Saved bad');
  assert.deepEqual(given(box, 'later/labels.jsonl'), ['int-1 bad my long reason']);
});

test('a closed gate asks once, holds the keys typed ahead, and never edits the config', async (t) => {
  const box = sandbox(t).project(calls(4), { isGateOpen: false });
  const screen = await box.explore();
  await screen.press('1', 'switched off');
  await screen.press('n', 'Not saved');
  await screen.press('112', 'switched off');
  assert.deepEqual(given(box), []);
  await screen.press('y', '3 labelled');
  await (await box.explore()).press('G2', '4 labelled');
  assert.deepEqual(
    [verdicts(box), box.exists('.beads/config.yaml')],
    [['bad', 'bad', 'good', 'good'], false],
  );
});

test('--read-only and a false BD_AUDIT_ENABLED write nothing', async (t) => {
  const box = sandbox(t).project(calls(1));
  await (await box.explore(['--read-only'])).press('1', 'nothing is written');
  await (await box.explore([LOG], { env: { BD_AUDIT_ENABLED: '0' } })).press('1', 'sidecar is disabled');
  assert.deepEqual(given(box), []);
});

test('marked matches are labelled after a count and the spellings, and one u undoes them', async (t) => {
  const box = sandbox(t).project([...calls(3), call(4, { prompt: 'other', response: 'other' })]);
  const screen = await box.explore(['-q', 'respnose']);
  await screen.press('*2', /Label 3 marked entries bad \(searched with respnose → response\)/);
  await screen.press('y', '3 labelled');
  assert.deepEqual(verdicts(box), ['bad', 'bad', 'bad', null]);
  await screen.press('u', '0 labelled');
  await screen.press(' 1', 'Label 1 marked entry good');
});

test('tags keep their keys as others overtake them', async (t) => {
  const box = sandbox(t).project([...calls(4), label(5, 1, 'slow')]);
  const screen = await box.explore();
  await screen.press('lflaky\r\rj4j4', /3 slow {2}4 flaky/);
  await screen.waitFor('4 labelled');
  assert.deepEqual(given(box).slice(1), ['int-4 flaky', 'int-3 flaky', 'int-2 flaky']);
});

test("another terminal's labels show live and leave the cursor alone, even on a row that stops matching", async (t) => {
  const box = sandbox(t).project(calls(3));
  const screen = await box.explore(['-q', 'is:unlabelled']);
  await screen.press('j', selects('prompt 2'));
  box.append(LOG, [label(4, 2, 'bad', { reason: 'too short' }), call(5)]);
  await screen.waitFor('prompt 5');
  assert.match(screen.selected, /✗.*prompt 2/);
  await screen.press('lgood\rjust right\r', 'Saved');
  await screen.press(`/${ctrl('u')}is:disputed\r`, /too short +│ just right/);
});

test("blind mode hides others' verdicts until one's own is given, for whoever has the keyboard", async (t) => {
  const box = sandbox(t).project([call(1), label(2, 1, 'bad', { reason: 'a spoiler' })]);
  const screen = await box.explore(['--blind']);
  assert.doesNotMatch(screen.screen, /spoiler|✗/);
  await screen.press('1', 'a spoiler');
  await screen.press('asecond\r', 'as second');
  assert.doesNotMatch(screen.screen, /spoiler/);
  await screen.press('2', 'Saved');
  assert.deepEqual(
    box.labels().map(({ actor }) => actor),
    ['reviewer-a', 'dev', 'second'],
  );
});

test('labels that git discards are noticed and restored as they were', async (t) => {
  const box = sandbox(t).project(calls(3));
  box.git('init');
  box.git('add', '.');
  box.git('commit', '-m', 'log');
  const screen = await box.explore();
  await screen.press('12u', 'Undid');
  const labelled = box.read(LOG);
  box.git('restore', '.');
  await screen.waitFor('3 labels written here vanished');
  await screen.press('U', 'Restored 3 labels');
  assert.equal(box.read(LOG), labelled);
});

test('a log that git ignores is pointed out', async (t) => {
  const box = sandbox(t).project(calls(1));
  box.git('init');
  box.write('.beads/.gitignore', 'interactions.jsonl\n');
  const screen = await box.explore();
  await screen.waitFor('ignored by git');
  assert.match(screen.screen, /labels reach no one else/);
});

test('the cursor stays on its entry when the file is deleted and comes back otherwise', async (t) => {
  const box = sandbox(t).project(calls(3));
  const screen = await box.explore();
  await screen.press('j', selects('prompt 2'));
  rmSync(box.path(LOG));
  await screen.waitFor('does not exist');
  box.write(LOG, [call(9), call(8), call(2), call(1)]);
  await screen.waitFor('4 entries');
  // A key that comes with the very frame that shows the entry again is refused, as no one could have seen that.
  await screen.press('u', 'Nothing to undo');
  await screen.press('1', 'Saved');
  assert.deepEqual(given(box), ['int-2 good']);
});

test('a reason typed ahead is not taken for an answer to the gate', async (t) => {
  const box = sandbox(t).project(calls(2), { isGateOpen: false });
  const screen = await box.explore();
  await screen.press('2rvery many retries\r', 'switched off');
  await screen.press('y', 'Saved the reason');
  assert.equal(box.list()[1].labels[0].reason, 'very many retries');
});

test('an editor gets every key', async (t) => {
  const box = sandbox(t).project(calls(1));
  box.write('editor', 'echo ready; read -r line; echo "$line" > "$1"');
  const screen = await box.explore([], { env: { EDITOR: 'sh editor' } });
  await screen.press('c', 'ready');
  await screen.press('121212\r', 'Saved a better answer');
  assert.deepEqual(
    box.labels().map(({ extra }) => extra.correction),
    ['121212'],
  );
});

test('an escape sequence that arrives in two pieces fires no key', async (t) => {
  const box = sandbox(t).project(calls(3));
  const screen = await box.explore();
  await screen.press('j\x1b[20', '2/3');
  await screen.press('0~112\x1b[201~', 'Pasted text is ignored');
  await screen.press('?', 'Help');
  await screen.press(KEYS.esc, '/ to search');
  await screen.press('[1;5Bk', '1/3');
  assert.deepEqual(given(box), []);
});
