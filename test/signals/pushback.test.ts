import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pushback } from '../../src/signals/pushback.ts';

const corrects = (prompt, fields) => pushback.cue.of({ prompt, ...fields, body: { type: 'turn' } });

test('a prompt that corrects the agent', () => {
  for (const prompt of [
    'No, use tabs',
    'no i wanted the other file',
    'Stop.',
    'That’s not what I asked for',
    'actually revert the commit',
    'Why did you delete the test?',
    'You forgot the migration',
    'The build is still failing',
    'I told you to leave main alone',
  ])
    assert.ok(corrects(prompt), prompt);
});

test('a prompt that only sounds like one', () => {
  for (const prompt of [
    'No problem, go on',
    'No, thanks',
    'Now add a test',
    'No tests exist for the parser. Add some',
    'Stop the server when you are done',
    'Wait for CI, then merge',
    'Commit, if you didn’t already',
    "Try npm, and if that doesn't work use yarn",
    `${'Read the plan. '.repeat(20)}It says: you forgot the index`,
  ])
    assert.ok(!corrects(prompt), prompt);
  assert.ok(!corrects('No, use tabs', { subagent: 'a1' }));
});
