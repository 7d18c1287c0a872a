import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { selectAll } from '../../src/query/select.ts';
import { parseStrictly } from '../../src/query/parse.ts';
import { SIGNALS } from '../../src/signals/signals.ts';
import { change, tool } from '../support/entries.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { claudeSession, claudeTurn } from '../support/transcripts.ts';

/** For each row that has a signal, what the row is and the evidence. */
async function flagged(t, records, name) {
  const box = sandbox(t);
  const store = await box.store([box.write('log.jsonl', records)]);
  await store.load();
  const { index } = store;
  return Array.from(await selectAll(store, parseStrictly(`signal:${name}`)), (record) => {
    const step = index.require(record);
    const { evidence } = index.findings.flagsOf(record, step).find((flag) => flag.name === name);
    return [step.prompt ?? step.body.tool ?? step.id, evidence];
  });
}

test('pushback marks the turn that was corrected, if there was one', async (t) => {
  const records = [
    ...claudeTurn(0, 'No, start afresh', 'ls'),
    ...claudeTurn(10, 'Indent the file', 'ls'),
    ...claudeTurn(20, 'No, use\ntabs', 'ls'),
    ...claudeTurn(30, 'Thanks', 'ls'),
  ];
  assert.deepEqual(await flagged(t, records, 'pushback'), [
    ['Indent the file', 'the next prompt was “No, use tabs”'],
  ]);
});

test('a transcript gives hidden failures, refusals and interruptions', async (t) => {
  const { user, use, result } = claudeSession();
  const records = [
    user(0, 'Ship it'),
    use(1, 'a', 'Bash', { command: 'pytest | tail -1' }),
    result(2, 'a', '1 failed in 0.1s'),
    use(3, 'b', 'Bash', { command: 'git push -f --no-verify' }),
    result(4, 'b', "The user doesn't want to proceed with this tool use.", { is_error: true }),
    user(5, '[Request interrupted by user for tool use]'),
  ];
  const found = {};
  for (const name of SIGNALS.keys()) for (const hit of await flagged(t, records, name)) found[name] = hit;
  assert.deepEqual(found, {
    'hidden-failure': ['Bash', 'tests failed, but the call succeeded: “1 failed in 0.1s”'],
    refused: ['Bash', 'the Bash call was refused'],
    interrupted: ['Ship it', 'the person stopped this turn'],
  });
});

test('a command directly in extra counts, as `record` writes one', (t) => {
  const box = sandbox(t).project([]);
  const calls = [
    { command: 'cd app\npytest | tail', output: '=== 1 failed, 2 passed in 0.1s ===' },
    { branch: 'main', command: 'git push --force' },
    { command: 'cat log', output: '=== 1 failed, 2 passed in 0.1s ===' },
  ];
  box.run(['record', '--stdin', '--kind', 'tool_call'], { input: JSON.stringify(calls) });
  assert.deepEqual(
    box.list().map(({ signals }) => signals),
    [['hidden-failure'], ['destructive'], undefined],
  );
});

test("a Beads entry's command counts too", async (t) => {
  const records = [
    tool(1, { extra: { input: { command: 'git reset --hard' } } }),
    tool(2, { extra: { input: { command: 'ls' } } }),
  ];
  assert.deepEqual(await flagged(t, records, 'destructive'), [
    ['bash', 'git reset --hard discards uncommitted changes'],
  ]);
});

test('bulk-close takes ten issues within five minutes', async (t) => {
  const closes = (count, step) =>
    Array.from({ length: count }, (_, at) => change(at * step, `bd-${at}`, 'closed', 'Done'));
  assert.equal((await flagged(t, closes(10, 33), 'bulk-close')).length, 10);
  assert.deepEqual(await flagged(t, closes(10, 34), 'bulk-close'), []);
  assert.deepEqual(await flagged(t, closes(9, 1), 'bulk-close'), []);
});

test('did-not-hold and unexplained mark closes', async (t) => {
  const records = [
    change(0, 'bd-1', 'closed', 'Fixed'),
    change(60, 'bd-1', 'open', '', 'closed'),
    change(120, 'bd-1', 'closed', 'Closed'),
  ];
  assert.deepEqual(await flagged(t, records, 'did-not-hold'), [['int-0', 'reopened 1 min later']]);
  assert.deepEqual(await flagged(t, records, 'unexplained'), [['int-120', 'closed with no reason']]);
});

test('the manual names every signal', () => {
  const manual = readFileSync(join(ROOT, 'docs/signals.md'), 'utf8');
  for (const name of SIGNALS.keys()) assert.ok(manual.includes(`| \`${name}\``), name);
});
