import assert from 'node:assert/strict';
import { test } from 'node:test';
import { calls } from '../support/entries.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';
import { conversation, writeStory } from '../ui/conversation.ts';

const selects = (text) => (screen) => screen.selected.includes(text);
const sessions = (box) => box.json(['sessions', 'claude', '--json']);
const verdicts = (box) =>
  sessions(box).flatMap(({ title, verdict }) => (verdict ? `${title}: ${verdict}` : []));

/** The story, and after it some sessions of one turn, an hour apart. */
function writeSessions(box, count = 3) {
  writeStory(box);
  for (let at = 1; at <= count; at++) {
    const chore = conversation(`chore-${at}`, at * 3600)
      .ask(`Chore ${at}`)
      .run(`make ${at}`)
      .say('Done.');
    box.write(`claude/chore-${at}.jsonl`, chore.take());
  }
  return box;
}

test('a session is found, read to where it went wrong and labelled with that step, without losing the place', async (t) => {
  const box = writeSessions(sandbox(t));
  const screen = await box.explore(['claude']);
  assert.match(screen.screen, /4 sessions[^]*Title[^]*24 August[^]*▸.*Chore 3/);
  await screen.press('e', /▸.*Make the cart add up +✗1 ⚑2[^]*1 file \+1 −1[^]*⚑ refused/);
  await screen.press('\re', selects('Bash exit 1'));
  await screen.press('2rnever ran it again\r', 'bad by dev: never ran it again');
  await screen.press('Lbad\r\r', 'Saved bad on session story');
  assert.match(screen.selected, /Bash exit 1/);
  await screen.press(KEYS.esc, /▸ ✗.*Make the cart/);
  await screen.press('\r', selects('Bash exit 1'));
  assert.deepEqual(verdicts(box), ['Make the cart add up: bad']);
  const [step, ...others] = box.list('claude', '-q', 'is:labelled');
  assert.deepEqual([step.exit_code, step.labels[0].reason, others], [1, 'never ran it again', []]);

  await screen.send('q').exited;
  const again = await box.explore(['claude']);
  await again.press('R', selects('Bash exit 1'));
});

test('Tab keeps the query and the place, and a session opens at the word that found it', async (t) => {
  const screen = await writeSessions(sandbox(t)).explore(['claude']);
  await screen.press('/tool:Bash\rgj', selects('Chore 2'));
  await screen.press(KEYS.tab, /\/ tool:Bash +7 matches[^]*▸.*make 2/);
  await screen.press('jj', selects('git commit'));
  await screen.press('j\t', /4 matches[^]*▸.*Make the cart/);
  await screen.press(KEYS.tab, selects('git status'));
  await screen.press('\t/\x15quokka\r', /1 match[^]*▸.*Make the cart/);
  await screen.press('\r', selects('the quokka commit'));
});

test('sessions take verdicts, tags, reasons and marks, and u takes each back', async (t) => {
  const box = writeSessions(sandbox(t));
  const screen = await box.explore(['claude', '-q', 'is:unlabelled']);
  await screen.press('lslow\r\r', /▸.*#slow Chore 3/);
  await screen.press('2rtoo long\r', 'Saved the reason');
  await screen.press('  1', 'Label 2 marked sessions good?');
  await screen.press('y', /3\/4 done[^]*Saved good on 2 sessions/);
  assert.deepEqual(verdicts(box).toSorted(), ['Chore 1: good', 'Chore 2: good', 'Chore 3: bad']);
  await screen.press('uuuu', 'Undid slow on session chore-3');
  assert.deepEqual(
    sessions(box).flatMap(({ labels }) => labels),
    [],
  );
});

test('a blind sample is of sessions, the same as the command draws, and its entries are theirs', async (t) => {
  const box = writeSessions(sandbox(t), 9);
  const drawn = box.json(['sessions', 'claude', '--json', '--sample', '3']);
  for (const { id } of drawn) box.run(['label', id, '--label', 'bad', '-f', 'claude', '--actor', 'ana']);
  const screen = await box.explore(['claude', '--sample', '3', '--blind']);
  assert.match(screen.screen, /sample · blind · 3 matches/);
  for (const { title } of drawn) assert.match(screen.screen, new RegExp(`^[▸ ] {3}\\d.*${title}`, 'm'));
  assert.doesNotMatch(screen.screen, /by ana/);
  await screen.press('1k', /▸ !/);
  const rows = box.list('claude', '-q', `run:${drawn.map(({ run_id }) => run_id).join()}`);
  await screen.press(KEYS.tab, `${rows.length} matches`);
});

test('the explorer opens on entries beside a Beads log, or for a kind of entry', async (t) => {
  const box = writeSessions(sandbox(t)).project(calls(2));
  for (const args of [
    [LOG, 'claude'],
    ['claude', '--kind', 'llm_call'],
  ]) {
    const screen = await box.explore(args);
    assert.match(screen.selected, /Bash +make 3|model-1 +Chore 3/);
    await screen.press(KEYS.tab, /Title[^]*▸.*Chore 3/);
  }
});

test("with no Beads log, one key opens the project's transcripts and no other's", async (t) => {
  const box = sandbox(t);
  for (const [name, cwd] of [
    ['Ours', box.cwd],
    ['Theirs', box.home],
  ]) {
    const folder = `${box.env.CLAUDE_CONFIG_DIR}/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`;
    box.write(
      `${folder}/${name}.jsonl`,
      conversation(name, 0, { cwd }).ask(`${name} to do`).say('Done.').take(),
    );
  }
  const screen = await box.explore();
  assert.match(screen.screen, /T opens its transcripts/);
  await screen.press('T', /1 session │[^]*▸.*Ours to do/);
  await screen.press('1', 'Saved good on session Ours');
});
