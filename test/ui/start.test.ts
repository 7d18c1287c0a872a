import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { test } from 'node:test';
import { wholeSequences } from '../../src/ui/terminal/keyboard.ts';
import { sandbox } from '../support/sandbox.ts';

const COLOUR = 'rgb:1212/2121/1122';

test("the terminal's answer gives no keys, wherever it is split", () => {
  for (const answer of [`\x1b]11;${COLOUR}\x07`, `\x1b]11;${COLOUR}\x1b\\`]) {
    const splits = Array.from(answer, (_, at) => [answer.slice(0, at), answer.slice(at)]);
    for (const chunks of [...splits, [...answer]]) {
      const [device, colours] = [new PassThrough(), []];
      const keys = wholeSequences(device, (colour) => colours.push(colour));
      for (const chunk of ['j', ...chunks.filter(Boolean), ']', '1']) device.emit('data', chunk);
      // An Esc that comes alone cannot be told from the key.
      assert.equal(String(keys.read()), chunks[0] === '\x1b' ? 'j\x1b]1' : 'j]1');
      assert.deepEqual(colours, [COLOUR]);
    }
  }
});

test("a mouse's report gives no digits as keys, wherever it is split", () => {
  const report = '\x1b[<2;12;21M';
  for (let at = 2; at < report.length; at++) {
    const device = new PassThrough();
    const keys = wholeSequences(device, () => {});
    for (const chunk of ['j', report.slice(0, at), report.slice(at), 'k']) device.emit('data', chunk);
    assert.equal(String(keys.read()), 'jk');
  }
});

test('the explorer asks after its first frame, and takes the theme of the answer', async (t) => {
  const screen = await sandbox(t).explore(['demo']);
  await screen.waitFor(() => screen.output.includes('\x1b]11;?'));
  assert.ok(screen.output.indexOf('auditlens') < screen.output.indexOf('\x1b]11;?'));
  const LIGHT_SELECTION = '48;5;254';
  assert.ok(!screen.output.includes(LIGHT_SELECTION));
  await screen.press('\x1b]11;rgb:f1f1/f2f2/f1f1\x1b\\', () => screen.output.includes(LIGHT_SELECTION));
  await screen.press('u', 'Nothing to undo');
});

test('text that the first frame leaves plain is set without a key', async (t) => {
  const box = sandbox(t);
  box.write(
    'log.jsonl',
    `${JSON.stringify({ id: 'a', kind: 'llm_call', prompt: 'p', response: '- **set**' })}\n`,
  );
  const screen = await box.explore(['log.jsonl']);
  await screen.waitFor('• set');
  assert.ok(screen.output.includes('**set**'));
});
