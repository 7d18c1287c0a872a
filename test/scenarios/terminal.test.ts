import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { call, calls } from '../support/entries.ts';
import { BIN, LOG, sandbox } from '../support/sandbox.ts';
import { ctrl } from '../support/terminal.ts';

const ENDINGS = {
  q: (screen) => screen.send('q'),
  'Ctrl-C': (screen) => screen.send(`l${ctrl('c')}`),
  SIGTERM: (_, pid) => process.kill(pid, 'SIGTERM'),
  SIGHUP: (_, pid) => process.kill(pid, 'SIGHUP'),
  'a crash': (_, pid) => process.kill(pid, 'SIGUSR2'),
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`the terminal is restored, and the demo removed, after ${name}`, async (t) => {
    const box = sandbox(t);
    box.write(
      'hook.cjs',
      "require('fs').writeFileSync('pid', `${process.pid}`); process.on('SIGUSR2', () => { throw new Error('boom'); });",
    );
    const screen = box.spawn('sh', [
      '-c',
      'echo before; stty -g > was; "$0" -r ./hook.cjs "$1" demo; stty -g > is; echo after',
      process.execPath,
      BIN,
    ]);
    await screen.waitFor('entries');
    await screen.press('Mj', /2\/\d+/);
    assert.equal(screen.emulator.modes.mouseTrackingMode, 'vt200');
    end(screen, Number(box.read('pid')));
    await screen.exited;
    const { buffer, modes } = screen.emulator;
    assert.deepEqual(
      [buffer.active.type, modes.bracketedPasteMode, modes.wraparoundMode, box.read('is')],
      ['normal', false, true, box.read('was')],
    );
    assert.equal(modes.mouseTrackingMode, 'none');
    assert.ok(screen.output.lastIndexOf('\x1b[?1007r') > screen.output.lastIndexOf('\x1b[?1007h'));
    assert.ok(screen.output.lastIndexOf('\x1b[?25h') > screen.output.lastIndexOf('\x1b[?25l'));
    assert.match(
      screen.screen,
      name === 'a crash' ? /^before\nError: .*boom[^]*after/ : /^before\n(?:\w+\n)?after/,
    );
    assert.deepEqual(readdirSync(box.env.TMPDIR), []);
  });
}

test('Ctrl-Z suspends, and fg brings the screen back', async (t) => {
  const box = sandbox(t).project(calls(2));
  const screen = box.spawn('bash', ['--norc', '-i'], { env: { AUDITLENS_MOUSE: '1' } });
  await screen.press(`'${process.execPath}' '${BIN}'\r`, '2 entries');
  await screen.press(ctrl('z'), 'Stopped');
  assert.equal(screen.emulator.buffer.active.type, 'normal');
  assert.equal(screen.emulator.modes.mouseTrackingMode, 'none');
  await screen.press('fg\r', '2 entries');
  assert.equal(screen.emulator.modes.mouseTrackingMode, 'vt200');
  await screen.press('1', 'Saved good');
});

test('the mouse is left to the terminal until it is asked for, and then keeps its place among the keys', async (t) => {
  const box = sandbox(t).project(calls(9));
  const screen = await box.explore();
  assert.ok(screen.output.includes('\x1b[?1007h'));
  assert.equal(screen.emulator.modes.mouseTrackingMode, 'none');
  await screen.press('M', 'can be clicked');
  await screen.press('1\x1b[<0;12;9M\x1b[<0;12;9m2\x1b[<65;12;9M', '7/9');
  assert.deepEqual(
    box.labels().map(({ parent_id, label }) => `${parent_id} ${label}`),
    ['int-9 good', 'int-5 bad'],
  );
});

test('a key redraws only what changed, and gives the screen of a full redraw', async (t) => {
  const entries = calls(60).map((entry, index) => ({
    ...entry,
    prompt: `${entry.prompt} ${['数据库', '🍵 tea', 'plain'][index % 3].repeat(index)}`,
  }));
  const screen = await sandbox(t)
    .project(entries)
    .explore([], { columns: 160, rows: 45, env: { CI: 'true' } });
  await screen.press('j', '2/60');
  screen.output = '';
  for (let row = 3; row < 50; row++) await screen.press('j', `${row}/60`);
  assert.doesNotMatch(screen.output, /\x1b\[[23]?J/);
  const drawn = screen.screen;
  screen.emulator.write('\x1b[2J');
  await screen.press(ctrl('l'), () => screen.output.includes('\x1b[J') && screen.screen.includes('? help'));
  assert.equal(screen.screen, drawn);
});

test('nothing is written when nothing changes', async (t) => {
  const box = sandbox(t).project(calls(2));
  const screen = await box.explore();
  await screen.press('j', '2/2');
  screen.output = '';
  box.write('.beads/unrelated', 'a change that the watcher sees');
  await screen.press('jjjk', '1/2');
  assert.equal(screen.output.split('\x1b[?2026h').length - 1, 1);
});

test('the layout follows a resize, down to a tiny screen and back', async (t) => {
  const screen = await sandbox(t).project(calls(30)).explore();
  const before = screen.screen;
  screen.resize(160, 45);
  await screen.waitFor(() => /prompt 30 +│/.test(screen.screen) && screen.lines[44].includes('? help'));
  screen.resize(24, 5);
  await screen.waitFor(() => screen.lines[0].includes('30 entries') && screen.lines[4].startsWith('▸'));
  screen.resize(80, 24);
  await screen.waitFor(() => screen.screen === before);
  assert.equal(screen.emulator.buffer.active.baseY, 0);
});

test('NO_COLOR and an ASCII locale are honoured, and log text cannot drive the terminal', async (t) => {
  const box = sandbox(t).project([call(1, { prompt: 'café \x1b]0;owned\x07\x1b[31m\u202e 数据' })]);
  const screen = await box.explore([LOG], { env: { NO_COLOR: '1', LANG: 'C' } });
  await screen.press('\rv?', 'Help');
  assert.doesNotMatch(screen.output, /[^\0-\x7f]|\x1b\[3[0-8]m|\x1b\]0|\x07/);
  assert.match(screen.output, /cafe/);
});
