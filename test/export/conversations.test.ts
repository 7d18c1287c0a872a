import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contextOf } from '../../src/export/dataset/context.ts';
import { withoutHomes } from '../../src/export/home-folders.ts';
import { exchangeRow, page, runEvents } from '../support/stores.ts';
import { lateVariety, reviewOf, told, transcript } from './sessions.ts';

const TALK = {
  'talk.jsonl': transcript('s', [
    ['one', [['Bash', { command: 'ls' }, 'x'.repeat(100)]], 'First.'],
    ['two', [['Read', { file_path: '/a' }, 'A']], 'Shall I?'],
    ['yes', [['Edit', { file_path: '/a' }, 'ok']], 'Done.'],
  ]),
};
const lastIsGood = ({ prompt }) => prompt === 'yes' && 'good';

test('a turn comes with those before it, and only its own answers are learnt', (t) => {
  const { lines } = reviewOf(t, TALK, lastIsGood);
  const [{ messages }] = lines('sft');
  assert.deepEqual(told(messages).slice(3), [
    '~assistant: First.',
    'user: two',
    '~assistant: Read()',
    'tool: A',
    '~assistant: Shall I?',
    'user: yes',
    'assistant: Edit()',
    'tool: ok',
    'assistant: Done.',
  ]);
  assert.deepEqual(
    messages.flatMap((message) => message.tool_call_id ?? []),
    ['call_1', 'call_2', 'call_3'],
  );

  const [{ prompt, completion }] = lines('trl-sft');
  assert.deepEqual(
    told(prompt),
    told(messages.slice(0, -3)).map((text) => text.replace('~', '')),
  );
  assert.deepEqual(completion[0], {
    role: 'assistant',
    content: '',
    tool_calls: [
      { id: 'call_3', type: 'function', function: { name: 'Edit', arguments: { file_path: '/a' } } },
    ],
  });
});

for (const [limit, expected] of [
  [
    60,
    ['user: one', 'assistant: First.', 'user: two', 'assistant: Read()', 'tool: A', 'assistant: Shall I?'],
  ],
  [20, ['user: one', 'assistant: First.', 'user: two', 'assistant: Shall I?']],
  [19, ['user: two', 'assistant: Shall I?']],
  [10, ['user: two', 'assistant: […]  I?']],
  [0, []],
]) {
  test(`a context of ${limit} characters gives up old calls, then old turns`, (t) => {
    const { stdout, stderr } = reviewOf(t, TALK, lastIsGood).run('trl-sft', '--context', String(limit));
    assert.deepEqual(told(JSON.parse(stdout).prompt), [...expected, 'user: yes']);
    assert.match(stderr, /exported 1 example; 1 with its context shortened .*left out 2 with no verdict\n/);
  });
}

test('the turn before outranks the system prompt, which outranks older turns, and a summary ends the past', () => {
  const turn = (name, aside) => ({
    asked: [{ role: 'user', content: name, aside }],
    reply: [{ role: 'assistant', content: name }],
    closing: [],
  });
  const kept = (limit, turns = [turn('new'), turn('old')]) => {
    const { system, messages } = contextOf({ system: 'rules', turns, clean: (message) => message }, limit);
    return [system, ...new Set(messages.map(({ content }) => content))];
  };
  assert.deepEqual(
    [17, 16, 10].map((limit) => kept(limit)),
    [
      ['rules', 'old', 'new'],
      ['rules', 'new'],
      ['', 'new'],
    ],
  );
  assert.deepEqual(kept(99, [turn('new', 'summary'), turn('old')]), ['rules', 'new']);
});

test("a pair's shared beginning is in its prompt, up to a call whose results differ", (t) => {
  const attempt = (name, output) =>
    transcript(name, [
      ['go', [['Read', { file_path: '/a' }, 'A']], [['Bash', { command: 'make' }, output]], name],
    ]);
  const files = (output) => ({ 'a.jsonl': attempt('good', 'ok'), 'b.jsonl': attempt('bad', output) });
  const judge = ({ kind, response }) => kind === 'llm_call' && response;
  const differing = reviewOf(t, files('failed'), judge);
  assert.deepEqual(Object.values(differing.lines('dpo')[0]).map(told), [
    ['user: go', 'assistant: Read()', 'tool: A'],
    ['assistant: Bash()', 'tool: ok', 'assistant: good'],
    ['assistant: Bash()', 'tool: failed', 'assistant: bad'],
  ]);
  assert.match(differing.run('openai-dpo').stderr, /2 with different tool calls/);
  const [{ input, preferred_output }] = reviewOf(t, files('ok'), judge).lines('openai-dpo');
  assert.deepEqual([input.messages.length, told(preferred_output)], [5, ['assistant: good']]);
});

test('a run brings its calls, and an exchange its calls and retrieved text', (t) => {
  const row = exchangeRow(2, { retrieved_chunks: [{ source: 'faq.md', content: 'Ships in a day.' }] });
  const files = { 'pages.json': page(runEvents(1)), 'rows.jsonl': [row] };
  const { lines, run } = reviewOf(t, files, ({ prompt }) => prompt && 'good');
  assert.deepEqual(
    lines('sft').map(({ messages }) => told(messages)),
    [
      [
        'system: [faq.md]\nShips in a day.',
        `user: ${row.user_input}`,
        'assistant: track()',
        'tool: carrier is down',
        'assistant: answer 2',
      ],
      [
        'user: objective 1',
        'assistant: Writing. workspace.write()',
        'tool: {"artifact":{"path":"out.md","size_bytes":3,"sha256":"abc123"}}',
        'assistant: answer 1',
      ],
    ],
  );
  assert.equal(run('sft').stderr, 'exported 2 examples\n');
});

test('each cause is named for what it is', (t) => {
  const files = {
    's.jsonl': transcript('s', [['a', [['Bash', { command: 'ls' }, 'ok']]], ['b', 'Fine.'], ['c']]),
  };
  assert.equal(
    reviewOf(t, files, () => 'good').run('kto').stderr,
    'exported 1 example; left out 1 unfinished, 1 with no answer, 1 with a verdict on a tool call or a change\n',
  );
});

test('a session stays on one side of a split, and neither side is left empty', (t) => {
  const session = (at) => [
    `${at}.jsonl`,
    transcript(`s${at}`, [
      [`task ${at}`, 'Shall I?'],
      ['yes', 'Done.'],
    ]),
  ];
  const { box, run } = reviewOf(
    t,
    Object.fromEntries(Array.from({ length: 20 }, (_, at) => session(at))),
    () => 'good',
  );
  run('kto', '--split', '0.4', '-o', 'set.jsonl');
  const [train, held] = ['train', 'test'].map(
    (side) => new Set(box.entries(`set.${side}.jsonl`).map(({ prompt }) => prompt[0].content)),
  );
  assert.deepEqual([train.size + held.size, held.size > 2], [20, true]);
  const { status, stderr } = run('kto', '--split', '0.001', '-o', 'few.jsonl');
  assert.match(stderr, /leaves the test file empty/);
  assert.deepEqual([status, box.exists('few.train.jsonl')], [1, false]);
});

test('a loader meets calls in the first 10 MB, and in the training file whatever the seed', (t) => {
  const { box, run } = lateVariety(t);
  const { stdout } = run('kto');
  assert.ok(stdout.length > 20 * 2 ** 20 && stdout.indexOf('"tool_calls"') < 2 ** 20);
  for (const seed of ['a', 'b']) {
    run('kto', '--split', '0.8', '--seed', seed, '-o', 'set.jsonl');
    assert.ok(box.read('set.train.jsonl').includes('"tool_calls"'));
  }
});

test('home folders are replaced in every part of an example', (t) => {
  const path = '/Users/ana/shop/a.ts';
  const files = { 's.jsonl': transcript('s', [[path, [['Read', { [path]: [path] }, path]], path]]) };
  const { run } = reviewOf(
    t,
    files,
    ({ prompt }) => prompt && ['bad', { reason: path, extra: { correction: `${path}!` } }],
  );
  const { stdout } = run('dpo', '--provenance');
  assert.deepEqual([stdout.split('/Users/user/shop/a.ts').length - 1, stdout.includes('/ana')], [7, false]);
});

test('a home folder is known by its place in a path', () => {
  for (const text of [
    'cd /home/NAME && ls "/Users/NAME/x".',
    String.raw`{"out":"a\n/home/NAME/b"} C:\Users\NAME\x c:\\Users\\NAME D:/Users/NAME/y`,
    'file:///Users/NAME/a /mnt/c/Users/NAME /c/Users/NAME/ cc -I/home/NAME/inc PATH=/bin:/home/NAME/bin',
    '--- a/home/NAME/x \u001b[1m/var/home/NAME /tmp/claude-501/-Users-NAME-shop/tasks',
  ])
    assert.equal(withoutHomes(text.replaceAll('NAME', 'zoë'), '/root'), text.replaceAll('NAME', 'user'));
  assert.equal(
    withoutHomes(String.raw`C:\Users\Ana Lima\x /srv/ana/x /srv/anatomy`, '/srv/ana'),
    String.raw`C:\Users\user\x /home/user/x /srv/anatomy`,
  );
  const others =
    'https://a.example/home/news src/home/view ./home/a /Users/Shared/x /home/index.html go-home-now /root/x';
  assert.equal(withoutHomes(others, '/root'), others);
});
