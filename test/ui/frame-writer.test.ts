import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { FrameWriter } from '../../src/ui/terminal/frame-writer.ts';
import { cellsOf, cellsOn, emulatorOf } from '../support/cells.ts';

const [COLUMNS, ROWS] = [80, 6];
const CODES = ['0', '1', '2', '22', '4', '7', '27', '31', '39', '1;38;5;80', '48;2;1;2;3', '0;44', '49'];
const PARTS = [
  'a',
  'a',
  'word',
  '│',
  ' ',
  '  ',
  ' '.repeat(11),
  '数据',
  'e\u0301',
  ...CODES.map((code) => `\x1b[${code}m`),
];

test('whatever the frames, the terminal shows the last of them', async () => {
  const row = fc.array(fc.constantFrom(...PARTS), { maxLength: 7 });
  const place = fc.nat(ROWS - 1);
  const edits = fc.sample(fc.tuple(fc.nat(2), place, place, row), {
    seed: 5,
    numRuns: 40 * Number(process.env.FUZZ_ROUNDS ?? 10),
  });
  const emulator = emulatorOf(COLUMNS, ROWS);
  const writer = new FrameWriter((text) => emulator.write(text));
  let rows = Array.from({ length: ROWS }, () => []);
  for (const [kind, one, other, parts] of edits) {
    if (kind === 0) rows = rows.toSpliced(one, 1).toSpliced(other, 0, parts);
    else rows = rows.with(one, rows[one].toSpliced(other, kind, ...parts.slice(0, 3)).slice(0, 7));
    const frame = rows.map((pieces) => `${pieces.join('')}\x1b[0m`);
    writer.write(frame);
    await new Promise((resolve) => emulator.write('', resolve));
    assert.deepEqual(cellsOn(emulator), await cellsOf(frame, COLUMNS), JSON.stringify(frame));
  }
});

test('rows that scroll, and cells that stay, are not sent again', () => {
  const sent = [];
  const writer = new FrameWriter((text) => sent.push(text));
  writer.write(['row 1 of many', 'alpha', 'beta', 'gamma', 'footer']);
  writer.write(['row 2 of many', 'beta', 'gamma', 'delta', 'footer']);
  assert.equal(sent[1].replace(/\x1b\[[\d;?]*\w/g, ''), '2delta');
});
