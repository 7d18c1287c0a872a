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
  sessions: [WIDE, '\t', /Turns/, 'gj', /hidden-failure[^]*Stack coupons/],
  reader: [TALL, '\t', /Turns/, 'gj\r>', /▸ +Bash +npm test/],
  explorer: [WIDE, '/why retry loop\r', '1 match', KEYS.esc, /8\/\d+[^]*Use a fake clock/],
  groups: [WIDE, 'Bissue\r', /Count[^]*shop-b54/],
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

test('the demo leads from its sessions to a signal, and to a verdict', async (t) => {
  const screen = await sandbox(t).explore(['demo'], {
    columns: 110,
    rows: 30,
    env: { AUDITLENS_THEME: 'dark', COLORTERM: 'truecolor' },
  });
  const frames = [];
  for (const [keys, wanted, delay] of [
    ['\tg', /Turns[^]*1 failed/, 1800],
    ['j', /hidden-failure[^]*skipped-checks/, 2800],
    ['\r', /Person +Let a cart/, 2000],
    ['>', /▸ +Bash +npm test/, 2800],
    ['2', 'Saved bad', 1300],
    ['r', 'Reason for bad', 600],
    ['Hid the failure', 'Hid the failure', 400],
    [' behind tail', 'behind tail', 900],
    ['\r', /bad.*Hid the failure behind tail/, 3000],
  ]) {
    await screen.press(keys, wanted);
    if (camera) frames.push([camera.render(screen), delay]);
  }
  if (camera) camera.writeAnimation(join(FOLDER, 'triage.gif'), frames);
});
