import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { test } from 'node:test';
import { call, calls, ids, label, tool } from '../support/entries.ts';
import { BIN, LOG, sandbox } from '../support/sandbox.ts';

const rowsOn = ({ lines }) => lines.flatMap((line) => /^[▸ ].* llm +(prompt \d+)/.exec(line)?.[1] ?? []);

test('resuming a blind review of a sample brings back both', async (t) => {
  const spoilers = calls(40).map((_, at) => label(100 + at, at + 1, 'bad', { reason: 'a spoiler' }));
  const box = sandbox(t).project([...calls(40), ...spoilers]);
  const first = await box.explore(['--blind', '--sample', '4']);
  await first.press('j', () => first.lines[5].startsWith('▸'));
  const sample = rowsOn(first);
  await first.send('q').exited;
  box.append(LOG, calls(90).slice(40));
  const screen = await box.explore();
  await screen.press('R', /sample · blind · 4 matches/);
  assert.deepEqual(rowsOn(screen), sample);
  assert.doesNotMatch(screen.screen, /spoiler|✗/);
  assert.ok(screen.selected.includes(sample[1]));
});

test('a sample shows the options that draw it again from a log that has grown', async (t) => {
  const box = sandbox(t).project(calls(40));
  const screen = await box.explore(['--sample', '3', '--seed', 'x'], { columns: 120 });
  const options = /colleague: (.*)/.exec(screen.screen)[1].trim().split(' ');
  box.append(LOG, calls(900).slice(40));
  assert.deepEqual(
    ids(box.list(...options)).toReversed(),
    rowsOn(screen).map((prompt) => prompt.replace('prompt ', 'int-')),
  );
});

test('tags keep their keys after a restart, and case makes no other tag', async (t) => {
  const box = sandbox(t).project([...calls(5), label(6, 1, 'slow')]);
  const first = await box.explore();
  await first.press('lflaky\r\rjlFLAKY\r\rj4', '4 labelled');
  await first.send('q').exited;
  box.append(LOG, [label(7, 2, 'Flaky')]);
  const screen = await box.explore();
  assert.match(screen.screen, /^ 3 slow {2}4 flaky *$/m);
  assert.deepEqual(
    box.labels().map((written) => written.label),
    ['slow', 'flaky', 'flaky', 'flaky', 'Flaky'],
  );
});

test('a place that cannot be remembered is said to be lost', async (t) => {
  const box = sandbox(t).project(calls(2));
  const screen = await box.explore([], { env: { XDG_STATE_HOME: box.write('file', '') } });
  await screen.press('j', '2/2');
  assert.equal((await screen.send('q').exited).exitCode, 0);
  assert.match(screen.screen, /cannot write/);
});

test('u undoes the part of a bulk label that a full disk let through', async (t) => {
  const box = sandbox(t);
  box.write('full.jsonl', calls(100));
  box.write('roomy.jsonl', calls(103).slice(100));
  const script = 'ulimit -S -f 8; exec "$0" "$1" full.jsonl roomy.jsonl';
  const screen = box.spawn('sh', ['-c', script, process.execPath, BIN], { columns: 250 });
  await screen.waitFor('103 entries');
  await screen.press('*2y', /only 3 of 103 labels were saved.*u undoes those/);
  await screen.press('u', 'Undid bad on 3 entries');
  assert.deepEqual(box.list('roomy.jsonl', '-q', 'is:labelled'), []);
});

test('a thread opens on an error of 150,000 lines', async (t) => {
  const error = 'at frame\n'.repeat(150_000);
  const box = sandbox(t).project([
    tool(1, { issue_id: 'bd-1', error }),
    call(2, { issue_id: 'bd-1', error }),
  ]);
  const screen = await box.explore();
  await screen.press('tk', /1\/2[^]*at frame/);
  assert.equal((await screen.send('q').exited).exitCode, 0);
});

for (const args of [[], ['demo']]) {
  test(`a dumb terminal gets a plain list, and the reason (${args[0] ?? 'a log'})`, async (t) => {
    const box = sandbox(t).project(calls(2));
    const screen = box.spawn('env', ['TERM=dumb', process.execPath, BIN, ...args]);
    assert.equal((await screen.exited).exitCode, 0);
    assert.match(screen.output, /TERM=dumb cannot show the explorer[^]*int-/);
    assert.doesNotMatch(screen.output, /\x1b/);
  });
}

test('y uses the clipboard program, says when that fails, and over SSH only claims to have asked', async (t) => {
  const box = sandbox(t).project(calls(1));
  const program = process.platform === 'darwin' ? 'pbcopy' : 'wl-copy';
  const install = (script) => chmodSync(box.write(`bin/${program}`, `#!/bin/sh\n${script}\n`), 0o755);
  const env = { PATH: `${box.path('bin')}:${box.env.PATH}`, WAYLAND_DISPLAY: 'none' };
  install('cat > copied');
  const local = await box.explore([], { env });
  await local.press('y\r', 'Copied the id');
  assert.equal(box.read('copied'), 'int-1');
  install('exit 3');
  await local.press('y\r', `${program} could not copy: it ended with exit code 3`);
  assert.doesNotMatch(local.output, /\x1b\]52/);
  const remote = await box.explore([], { env: { ...env, SSH_CONNECTION: 'somewhere' } });
  await remote.press('y\r', 'Sent the id (5 characters) to the terminal');
  assert.match(remote.output, /\x1b\]52;c;aW50LTE=/);
});
