import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describe } from '../../src/render/describe.ts';
import { layOut } from '../../src/render/layout.ts';
import { lineText } from '../../src/text/line.ts';

const stepOf = (body, more) => ({ id: 'a', format: 'any', body, ...more });
const callOf = (action, body) =>
  stepOf({
    type: 'tool-call',
    tool: 'T',
    input: action.options,
    action: { commands: [], edits: [], options: {}, ...action },
    ...body,
  });
const linesOf = (step) => [...layOut(describe(step).detail(), { width: 80 })];
const shown = (step) => linesOf(step).map(lineText).join('\n');

test('a turn shows its asides, its tokens and what it was given', () => {
  const body = {
    type: 'turn',
    opening: [{ kind: 'command', text: 'ls' }],
    asides: [{ kind: 'report', text: '**found**', from: 'scout' }],
    closing: [{ kind: 'summary', text: 'so far' }],
    system: 'Be brief',
  };
  const usage = [{ model: 'm', input: 1200, output: 3, cacheRead: 0 }];
  const text = shown(stepOf(body, { prompt: 'Go', usage }));
  for (const part of [
    'The person ran (with the prompt)\n│ ls',
    'Report from scout (before the answer)\nfound',
    'Summary after compaction (after the answer)\nso far',
    'System prompt\nBe brief',
    'Tokens\nm · 1,200 in · 3 out · 0 cache read',
  ])
    assert.ok(text.includes(part), `${part} in ${text}`);
});

test('a call shows its question, its thinking and its batch', () => {
  const questions = [{ text: 'Which?', choices: ['This', 'That'] }];
  const call = callOf(
    { questions },
    { output: 'That', ordinal: 3, batch: 2, asides: [{ kind: 'thinking', text: 'hm' }] },
  );
  assert.match(
    shown(call),
    /^Question\nWhich\?\n1. This\n2. That\n\nAnswer\nThat\n\nThinking \(before this call\)\nhm\n[^]*3, made at once with call 2/,
  );
});

test('a file that is read has the colours of its extension', () => {
  for (const action of [{ reads: ['a.go'] }, { commands: ["sed -n '1,9p' src/a.go"] }]) {
    const keywords = linesOf(callOf(action, { output: 'package a' }))
      .flat()
      .filter(({ tone }) => tone === 'keyword');
    assert.equal(lineText(keywords), 'package');
  }
});

test('a plan is a list of tasks', () => {
  const plan = [
    { step: 'Read', status: 'completed' },
    { step: 'Fix', status: 'in_progress', id: 2 },
  ];
  const call = callOf({ options: { plan } });
  assert.equal(shown(call), 'Plan\n✓ Read\n▸ Fix · 2');
  assert.equal(describe(call).summary, '1 of 2 done · Fix');
});
