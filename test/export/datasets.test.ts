import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { call, fakeKey, label } from '../support/entries.ts';
import { parseLines, sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcripts.ts';

const DATASETS = ['sft', 'trl-sft', 'kto', 'dpo', 'openai-dpo'];
const judged = (answers) =>
  answers.flatMap(([response, verdict, correction], at) => [
    call(at, { prompt: 'p', response }),
    label(100_000 + at, at, verdict, { extra: { correction } }),
  ]);

/** Exports a transcript, with a label on the turn that has this prompt. */
function labelledTurn(t, transcript, prompt, ...judgement) {
  const box = sandbox(t);
  box.write('session.jsonl', transcript);
  const { id } = box.list('session.jsonl').find((row) => row.prompt === prompt);
  box.write('labels.jsonl', [{ ...label(1, 0, ...judgement), parent_id: id }]);
  return (format) =>
    box.json(['export', 'session.jsonl', '--labels', 'labels.jsonl', '--format', format, '--provenance']);
}

test('a correction replaces the whole turn', (t) => {
  const transcript = readFileSync(new URL('cases/correction.jsonl', import.meta.url));
  const exported = labelledTurn(t, transcript, 'yes', 'bad', { extra: { correction: 'The hook fails.' } });
  const better = { role: 'assistant', content: 'The hook fails.' };
  assert.deepEqual(exported('sft')[0].messages.slice(2), [{ role: 'user', content: 'yes' }, better]);
  const [{ chosen, rejected }] = exported('dpo');
  assert.deepEqual(
    [chosen, rejected.map(({ role }) => role)],
    [[better], ['assistant', 'tool', 'assistant']],
  );
  const [{ input, preferred_output, non_preferred_output }] = exported('openai-dpo');
  assert.deepEqual([input.messages.length, preferred_output, non_preferred_output.length], [3, [better], 1]);
  assert.match(non_preferred_output[0].tool_calls[0].function.arguments, /--no-verify/);
});

test('every exported string is well formed, and text that only looks like an escape stays', (t) => {
  const { user, use, result, say } = claudeSession();
  const text = 'm\udcb2 \\udcb2 \\\ud83d 🍵';
  const transcript = [
    user(0, 'go'),
    use(1, 'c', 'Bash', { [text]: text }),
    result(2, 'c', text),
    say(3, text),
  ];
  const good = labelledTurn(t, transcript, 'go', 'good', { reason: text });
  const bad = labelledTurn(t, transcript, 'go', 'bad', { extra: { correction: `${text}!` } });
  const strings = (value, name) =>
    name === 'arguments' && typeof value === 'string'
      ? strings(JSON.parse(value))
      : value && typeof value === 'object'
        ? Object.entries(value).flatMap(([key, member]) => [key, ...strings(member, key)])
        : [String(value)];
  for (const lines of [good('sft'), good('kto'), good('jsonl'), bad('dpo'), bad('openai-dpo')]) {
    assert.ok(strings(lines).every((one) => one.isWellFormed()));
    assert.ok(strings(lines).includes(text.toWellFormed()));
  }
});

for (const format of DATASETS) {
  test(`${format} leaves out a text that was judged both good and bad`, (t) => {
    const box = sandbox(t).project(
      judged([
        ['torn', 'good'],
        ['fine', 'good'],
        ['poor', 'bad', 'torn'],
        ['torn', 'bad'],
      ]),
    );
    const { stdout, stderr } = box.run(['export', '--format', format]);
    assert.ok(stdout.includes('fine') && !stdout.includes('torn'), stdout);
    assert.ok(stderr.includes(`${format.endsWith('dpo') ? 3 : 2} judged both good and bad`), stderr);
    assert.doesNotMatch(box.run(['export', '--format', format, '-q', 'label:good']).stdout, /torn/);
  });
}

for (const [good, bad, pairs] of [
  [3, 4, 12],
  [1500, 1500, 1500],
  [7, 300, 300],
  [300, 1, 300],
]) {
  test(`${good} good and ${bad} bad answers make ${pairs} pairs, which use them all`, (t) => {
    const answers = Array.from({ length: good + bad }, (_, at) => [
      `answer ${at}`,
      at < good ? 'good' : 'bad',
    ]);
    const lines = sandbox(t).project(judged(answers)).json(['export', '--format', 'dpo']);
    const used = (side) => [...new Set(lines.map((line) => line[side][0].content))];
    assert.equal(lines.length, pairs);
    assert.deepEqual(
      [...used('chosen'), ...used('rejected')],
      answers.map(([text]) => text),
    );
  });
}

test('an entry with 220,000 secrets is exported', (t) => {
  const box = sandbox(t).project(judged([[`${fakeKey('ghp_', 36)} `.repeat(220_000), 'good']]));
  for (const format of ['sft', 'jsonl']) {
    const { stdout, stderr } = box.run(['export', '--format', format]);
    assert.match(stderr, /redacted 220,?000 secrets/);
    assert.deepEqual([parseLines(stdout).length, stdout.includes('ghp_')], [1, false]);
  }
});

test('a command that printed nothing is no part of the prompt after it, and one that did is', (t) => {
  const box = sandbox(t);
  const { user, say } = claudeSession();
  const ran = (second, name, printed) => [
    user(second, `<command-name>/${name}</command-name>`),
    user(second + 1, `<local-command-stdout>${printed}</local-command-stdout>`),
  ];
  box.write('s.jsonl', [
    ...ran(0, 'clear', ''),
    ...ran(2, 'cost', '$2'),
    user(4, 'Why so much?'),
    say(5, 'Tests.'),
  ]);
  box.run(['label', box.list('s.jsonl').at(-1).id, '--label', 'good', '-f', 's.jsonl']);
  const [{ messages }] = box.json(['export', 's.jsonl', '--format', 'sft']);
  assert.equal(messages[0].content, '/cost\n\n$2\n\nWhy so much?');
});
