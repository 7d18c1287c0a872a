import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { caseFile, sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcripts.ts';
import { reviewOf, told, transcript } from './sessions.ts';

const caseOf = (name) => ({ 's.jsonl': readFileSync(caseFile(`${name}/${readdirSync(caseFile(name))[0]}`)) });
const CORRECTION = { 's.jsonl': readFileSync(new URL('cases/correction.jsonl', import.meta.url)) };
const good = ({ kind }) => kind === 'llm_call' && 'good';

test('parallel calls stay in one message unless asked, and a slash command is a prompt', (t) => {
  const { lines } = reviewOf(t, CORRECTION, good);
  const [, , reads, review] = lines('trl-sft');
  assert.deepEqual(told(reads.completion), [
    'assistant: Read() Read()',
    'tool: A',
    'tool: B',
    'assistant: Read both.',
  ]);
  assert.deepEqual(told([review.prompt.at(-1), ...review.completion]), [
    'user: Review the diff.\n\n/review',
    'assistant: Looks right.',
  ]);
  assert.deepEqual(told(lines('trl-sft', '--serial-calls')[2].completion).slice(0, 4), [
    'assistant: Read()',
    'tool: A',
    'assistant: Read()',
    'tool: B',
  ]);
});

test('an undone turn is neither an example nor context', (t) => {
  const { stdout, stderr } = reviewOf(t, caseOf('claude-rewind'), good).run('sft');
  assert.deepEqual(told(JSON.parse(stdout).messages), ['user: keep the table', 'assistant: Kept.']);
  assert.match(stderr, /left out 1 undone/);
});

test('what a person typed during a turn stands where they typed it', (t) => {
  const [{ messages }] = reviewOf(t, caseOf('claude-queued'), good).lines('sft');
  assert.deepEqual(
    told(messages).filter((text) => !/^tool|\(\)$/.test(text)),
    ['user: refactor the parser', 'user: use tabs', 'assistant: Refactored the parser.'],
  );
});

test('half of a surrogate pair is replaced, in tool messages too', (t) => {
  const [session, labels] = ['s', 'labels'].map((name) => caseFile(`claude-surrogate/${name}.jsonl`));
  const [{ completion }] = sandbox(t).json(['export', session, '--labels', labels, '--format', 'trl-sft']);
  assert.deepEqual(told(completion).slice(1), [
    'tool: area m\ufffd end',
    'assistant: It says m\ufffd and \ufffd',
  ]);
});

/** Labels a session of four turns as a whole, and some of them by themselves. */
function judgedSession(t, verdict, turns = {}) {
  const box = sandbox(t);
  box.write(
    's.jsonl',
    transcript(
      's',
      ['a', 'b', 'c', 'd'].map((name) => [name, name.toUpperCase()]),
    ),
  );
  const judge = (id, value) => box.run(['label', id, '-f', 's.jsonl', '--label', value]);
  judge('s', verdict);
  for (const { id, prompt } of box.list('s.jsonl')) if (turns[prompt]) judge(id, turns[prompt]);
  const args = (format, more) => ['export', 's.jsonl', '--format', format, ...more];
  return {
    box,
    lines: (format, ...more) => box.json(args(format, more)),
    run: (format) => box.run(args(format, [])),
  };
}

test('a good session is one sft example, in which a turn that was judged bad is not learnt', (t) => {
  const { lines, run } = judgedSession(t, 'good', { b: 'bad', c: 'good' });
  const whole = [
    'user: a',
    'assistant: A',
    'user: b',
    '~assistant: B',
    'user: c',
    'assistant: C',
    'user: d',
    'assistant: D',
  ];
  for (const query of [[], ['-q', 'verdict:good']])
    assert.deepEqual(
      lines('sft', ...query).map(({ messages }) => told(messages)),
      [whole],
    );
  assert.match(lines('sft', '--provenance')[0].provenance[0].id, /^session-/);
  assert.deepEqual(
    lines('kto').map(({ completion, label }) => `${completion[0].content} ${label}`),
    ['A true', 'B false', 'C true', 'D true'],
  );
  assert.match(run('markdown').stdout, /1 session labelled as a whole: ✅ 1 good/);
});

test('a verdict on a session does not reach a turn that came after it', (t) => {
  const { box, run } = judgedSession(t, 'good');
  const { user, say } = claudeSession({ sessionId: 's' });
  box.append('s.jsonl', [user(10 ** 9, 'e'), say(10 ** 9 + 1, 'Unseen.')]);
  const { stdout, stderr } = run('sft');
  assert.doesNotMatch(stdout, /Unseen/);
  assert.match(stderr, /changed since it was judged/);
});

test('a bad session blames none of its turns', (t) => {
  assert.match(
    judgedSession(t, 'bad', { b: 'bad' }).run('kto').stderr,
    /exported 1 example; left out 3 in a bad session/,
  );
});

test("a first turn's system prompt and tools hold for the later ones", (t) => {
  const rows = reviewOf(
    t,
    {
      's.jsonl': transcript('s', [
        ['a', 'A'],
        ['b', 'B'],
      ]),
    },
    good,
  ).lines('jsonl');
  rows[0].carried.body = { system: 'Be brief.', tools: [{ name: 'look' }] };
  const box = sandbox(t);
  const [, { prompt, tools }] = box.json(['export', box.write('rows.jsonl', rows), '--format', 'trl-sft']);
  assert.deepEqual(told(prompt), ['system: Be brief.', 'user: a', 'assistant: A', 'user: b']);
  assert.deepEqual(tools, [
    {
      type: 'function',
      function: { name: 'look', description: '', parameters: { type: 'object', properties: {} } },
    },
  ]);
});
