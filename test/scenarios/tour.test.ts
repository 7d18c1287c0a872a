// A tour of the demo. With SCREENSHOTS set to a folder, it also takes the pictures for the manual.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';

const FOLDER = process.env.SCREENSHOTS;
const camera = FOLDER && (await import('../screenshots/picture.ts'));

const WIDE = { columns: 140, rows: 36 };
const TALL = { columns: 100, rows: 36 };

const SCENES = {
  explorer: [WIDE, '/why retry loop\r', '1 match', KEYS.esc, /8\/\d+[^]*Use a fake clock/],
  narrow: [{}, '/issue:shop-9c1\r', 'matches', 'g', /Disputed[^]*honest about/],
  'light-search': [{ ...WIDE, theme: 'light' }, '/quartelry\r', /4 matches.*\s+quartelry → quarterly/],
  filter: [{}, 'fissue\r', 'Cart total is off by a cent'],
  thread: [TALL, '/issue:shop-b54\r', 'matches', 'jt', /not its current state[^]*8 h later/],
  why: [TALL, 'w', /Person +Make the retry[^]*▸ +Bash +git commit[^]*Inferred: bd close shop-a3f/],
  stats: [{ columns: 160, rows: 45 }, 's', /kappa/],
  'bearagent-run': [TALL, '/kind:run\r\r', /Usage against budget[^]*sha256/],
  'bearagent-thread': [TALL, '/kind:run\rt', /policy: deny/],
  exchange: [TALL, '/scenario:Orders\r\r', /SMTP 421[^]*0\.91/],
  help: [{ columns: 160, rows: 45 }, '?', /next, previous failure/],
};

for (const [name, [{ theme = 'dark', ...size }, ...steps]] of Object.entries(SCENES)) {
  test(`the demo shows: ${name}`, async (t) => {
    const screen = await sandbox(t).explore(['demo'], {
      ...size,
      env: { AUDITLENS_THEME: theme, COLORTERM: 'truecolor' },
    });
    for (let step = 0; step < steps.length; step += 2) await screen.press(steps[step], steps[step + 1]);
    assert.match(screen.lines[0], /invented data/);
    if (camera)
      writeFileSync(join(FOLDER, `${name}.png`), camera.render(screen, camera.THEMES[theme]).asPng());
  });
}

test('the demo can be triaged from a search to a reason', async (t) => {
  const screen = await sandbox(t).explore(['demo'], { columns: 100, rows: 28 });
  const frames = [];
  for (const [keys, wanted, delay] of [
    ['', 'entries', 1500],
    ['w', 'Inferred', 2800],
    [KEYS.esc, '/ to search', 600],
    ['1', 'Saved good', 1300],
    ['/is:', 'is:█', 400],
    ['unexp', '│ unexplained', 500],
    ['lained\r', /2 matches[^]*1 good/, 1600],
    ['2', 'Saved bad', 1300],
    ['r', 'Reason for bad', 600],
    ['Closed, though', 'Closed, though', 400],
    [' the rotation failed', 'rotation failed', 900],
    ['\rk', /▸ ✗[^]*bad by dev: Closed, though/, 2800],
  ]) {
    await screen.press(keys, wanted);
    if (camera) frames.push([camera.render(screen), delay]);
  }
  assert.match(screen.lines[0], /10 labelled/);
  if (camera) camera.writeAnimation(join(FOLDER, 'triage.gif'), frames);
});
