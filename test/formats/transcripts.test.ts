import assert from 'node:assert/strict';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { bdActionsOfScripts } from '../../src/formats/transcripts/bd-commands.ts';
import { change, ids } from '../support/entries.ts';
import { LOG, rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeSession, claudeTurn, codexRecord } from '../support/transcripts.ts';

const { user, say, use, result, record } = claudeSession();

test('Claude Code: turns hold what was typed and the last answer, and calls their results', (t) => {
  const box = sandbox(t);
  const image = { type: 'image', source: { type: 'base64', data: 'PIXELS' } };
  box.write('session.jsonl', [
    { type: 'file-history-snapshot', messageId: 'm' },
    user(0, 'Injected', { isMeta: true }),
    user(1, [
      { type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>' },
      { type: 'text', text: 'Fix it' },
      image,
    ]),
    say(2, 'Looking.', 'm1'),
    use(3, 'a', 'Bash', { command: 'make' }, 'm1'),
    use(3, 'a', 'Bash', { command: 'make' }, 'm1'),
    result(5, 'a', [{ type: 'text', text: 'Exit code 2\nno rule' }, image], { is_error: true }),
    record('assistant', 5.5, { id: 'm2', content: [{ type: 'thinking', signature: 'CIPHER' }] }),
    say(6, 'First half.', 'm2'),
    say(7, 'Second half.', 'm2'),
    user(8, '<task-notification>done</task-notification>'),
    say(9, 'The task ended.'),
    record('from-the-future', 10),
  ]);
  const { stdout, stderr } = box.run(['list', '--json', 'session.jsonl']);
  const [turn, call, unprompted, ...others] = box.list('session.jsonl');
  assert.deepEqual(
    [turn.prompt, turn.response, turn.extra.reply_count],
    ['Fix it\n[image]', 'First half.\n\nSecond half.', 2],
  );
  assert.deepEqual(
    [call.exit_code, call.error, call.extra.latency_ms, call.extra.remark],
    [2, 'no rule', 2000, 'Looking.'],
  );
  assert.deepEqual([unprompted.prompt, unprompted.response, others], [undefined, 'The task ended.', []]);
  assert.doesNotMatch(stdout, /PIXELS|CIPHER/);
  assert.match(stderr, /1 transcript record of unknown type passed over \(from-the-future\)/);
});

test('Codex: messages stored twice count once, and failures are found in the header only', (t) => {
  const box = sandbox(t);
  const item = (second, payload) => codexRecord(second, 'response_item', payload);
  const command = (second, call_id, output) => [
    item(second, {
      type: 'function_call',
      name: 'exec_command',
      call_id,
      arguments: '{"cmd":"bd close bd-7"}',
    }),
    item(second + 1, { type: 'function_call_output', call_id, output }),
  ];
  box.write('rollout.jsonl', [
    codexRecord(0, 'session_meta', { id: 'thread', cwd: '/project' }),
    codexRecord(0, 'event_msg', { type: 'task_started' }),
    codexRecord(0, 'turn_context', { model: 'model-2' }),
    item(1, { type: 'message', role: 'user', content: [{ text: '<environment_context>' }] }),
    item(1, {
      type: 'message',
      role: 'user',
      content: [{ text: 'Go' }],
      internal_chat_message_metadata_passthrough: { content_item_kinds: ['user.text'] },
    }),
    codexRecord(1.5, 'event_msg', { type: 'user_message', message: 'Go' }),
    ...command(2, 'a', 'Process exited with code 3\nOutput:\nboom'),
    ...command(4, 'b', 'Process exited with code 0\nOutput:\nProcess exited with code 9'),
    item(6, { type: 'function_call', name: 'spawn_agent', call_id: 'c', arguments: '{"message":"gAAAAAB"}' }),
    codexRecord(7, 'event_msg', { type: 'agent_message', message: 'Done.' }),
    item(7.5, { type: 'message', role: 'assistant', content: [{ text: 'Done.' }] }),
  ]);
  const [turn, ...calls] = box.list('rollout.jsonl');
  assert.deepEqual(
    [turn.prompt, turn.response, turn.model, turn.issue_id, turn.extra.remark],
    ['Go', 'Done.', 'model-2', 'bd-7', undefined],
  );
  assert.deepEqual(
    calls.map(({ exit_code, extra }) => [exit_code, extra.status]),
    [
      [3, 'failed'],
      [0, 'succeeded'],
      [undefined, 'running'],
    ],
  );
  assert.deepEqual(calls[2].extra.input, { message: '[encrypted]' });
});

test('a running call completes in place, under the same id', async (t) => {
  const box = sandbox(t);
  const store = await box.store([
    box.write('session.jsonl', [user(1, 'Go'), use(2, 'a', 'Bash', { command: 'sleep 9' })]),
  ]);
  const before = await rowsOf(store);
  box.append('session.jsonl', [result(11, 'a', 'woke'), say(12, 'Done.')]);
  const after = await rowsOf(store);
  assert.deepEqual(
    [before[1].extra.status, after[1].extra.status, ids(after)],
    ['running', 'succeeded', ids(before)],
  );
  assert.deepEqual(after, box.list('session.jsonl'));
});

for (const [script, expected] of [
  [
    'bd close bd-1 bd-2.3 --reason "see bd-9" && br update bd-4 -s in_progress',
    'bd-1:closed bd-2.3:closed bd-4:in_progress',
  ],
  [
    'cd app\n# bd close bd-8\nBEADS_ACTOR=me /bin/bd --actor some-one reopen bd-1 2>&1 | tail -1',
    'bd-1:open',
  ],
  [
    "git commit -m \"$(cat <<'EOF'\nit's done\nbd close bd-8\nEOF\n)\"; bd update bd-1 --claim",
    'bd-1:in_progress',
  ],
  ['for id in bd-1 bd-2; do bd close $id; done', 'bd-1:closed bd-2:closed'],
  [
    'bash -lc "bd update bd-1 --status=blocked"; bd label add bd-2 needs-review',
    'bd-1:blocked bd-2:undefined',
  ],
  ['echo bd close bd-1; bd create fix-login; bd close --help bd-2; grep "bd close bd-3" x', ''],
]) {
  test(`bd commands in: ${JSON.stringify(script)}`, () => {
    assert.equal(
      bdActionsOfScripts([script])
        .map(({ issue, changes }) => `${issue}:${changes.status}`)
        .join(' '),
      expected,
    );
  });
}

function project(t) {
  const box = sandbox(t).project([
    change(13, 'bd-1', 'closed'),
    change(14, 'bd-2', 'closed'),
    change(9000, 'bd-1', 'closed'),
  ]);
  box.write(
    '../home/.claude/projects/here/one.jsonl',
    claudeTurn(10, 'Close it', 'bd show bd-2 && bd close bd-1', { sessionId: 'one', cwd: box.path('src') }),
  );
  box.write(
    '../home/.claude/projects/there/two.jsonl',
    claudeTurn(10, 'Private', 'bd close bd-1', { sessionId: 'two', cwd: `${box.cwd}-other` }),
  );
  return box;
}

test("transcripts are opened only when asked, and only this project's", (t) => {
  const box = project(t);
  assert.equal(box.list().length, 3);
  assert.deepEqual(
    box.list('--transcripts', '--kind', 'llm_call', '--issue', 'bd-1').map(({ prompt }) => prompt),
    ['Close it'],
  );
});

test('a change is linked by issue, action and time, and never by time alone', (t) => {
  const box = project(t);
  const causes = (id) =>
    box.json(['show', id, '--transcripts', '--json'])[0].inferred_causes?.map(({ grounds }) => grounds);
  assert.deepEqual(['int-13', 'int-14', 'int-9000'].map(causes), [
    ['bd close bd-1 sets status to closed, and the change came while the call ran'],
    undefined,
    undefined,
  ]);
});

test('a labelled turn stays private, and outlives its transcript with its calls', (t) => {
  const box = project(t);
  const log = box.read(LOG);
  const [turn] = box.list('--transcripts', '--kind', 'llm_call');
  box.run(['label', turn.id, '--label', 'good', '--transcripts']);
  assert.deepEqual([box.read(LOG), readdirSync(`${box.home}/.claude/projects/here`)], [log, ['one.jsonl']]);
  assert.equal(statSync(`${box.home}/.local/share/auditlens/transcript-labels.jsonl`).mode & 0o777, 0o600);

  const exported = box.json(['export', '--format', 'sft', '--transcripts']);
  assert.deepEqual(exported[0].messages, [
    { role: 'user', content: 'Close it' },
    {
      role: 'assistant',
      content: 'On it.',
      tool_calls: [
        {
          id: 'call_1',
          type: 'function',
          function: { name: 'Bash', arguments: '{"command":"bd show bd-2 && bd close bd-1"}' },
        },
      ],
    },
    { role: 'tool', tool_call_id: 'call_1', content: 'done' },
    { role: 'assistant', content: 'All done.' },
  ]);
  assert.equal(
    box.json(['export', '--format', 'kto', '--transcripts'])[0].completion[0].tool_calls[0].function.arguments
      .command.length,
    29,
  );
  rmSync(`${box.home}/.claude/projects/here`, { recursive: true });
  for (const source of ['--transcripts', `${box.home}/.claude/projects/here/one.jsonl`])
    assert.deepEqual(box.json(['export', '--format', 'sft', source]), exported);
  assert.deepEqual(box.list(`${box.home}/.claude/projects/there`, '-q', 'is:labelled'), []);
});

test('a file in a folder that cannot be read is named', (t) => {
  const box = sandbox(t);
  box.write('sessions/one.jsonl', claudeTurn(1, 'Go', 'ls'));
  box.write('sessions/old.jsonl.zst', Buffer.from('28b52ffd00', 'hex'));
  const { stdout, stderr } = box.run(['list', 'sessions']);
  assert.match(stdout, /Go/);
  assert.match(stderr, /old\.jsonl\.zst: is a zstd file that is damaged/);
});

test('typed words survive beside injected ones, and a hook does not end a turn', (t) => {
  const box = sandbox(t);
  const text = (words) => ({ type: 'text', text: words });
  box.write('s.jsonl', [
    user(1, 'Why does <system-reminder> show?'),
    say(2, 'Looking.'),
    user(3, 'Stop hook feedback: run the tests', { isMeta: true }),
    use(4, 'call_1', 'Bash', { command: 'one' }),
    say(5, 'Because.'),
    user(6, [text('[Request interrupted by user]'), text('Again')]),
    use(7, 'call_1', 'Bash', { command: 'two' }),
  ]);
  const rows = box
    .list('s.jsonl')
    .map(({ prompt, response, extra }) => extra.input?.command ?? [prompt, response]);
  assert.deepEqual(rows, [
    ['Why does <system-reminder> show?', 'Because.'],
    'one',
    ['Again', undefined],
    'two',
  ]);
});

test('Codex: a command that outlives its call is named by the call that sees it end', (t) => {
  const box = sandbox(t);
  const exchange = (second, name, input, output) => [
    codexRecord(second, 'response_item', {
      type: 'function_call',
      name,
      call_id: name,
      arguments: JSON.stringify(input),
    }),
    codexRecord(second + 1, 'response_item', {
      type: 'function_call_output',
      call_id: name,
      output: `${output}\nOutput:\n`,
    }),
  ];
  box.write('r.jsonl', [
    ...exchange(1, 'exec_command', { cmd: 'go test' }, 'Process running with session ID 7'),
    ...exchange(3, 'write_stdin', { session_id: 7 }, 'Process exited with code 1'),
  ]);
  assert.match(
    box.run(['list', 'r.jsonl']).stdout,
    /exec_command continued +go test\n.*write_stdin exit 1 +\(waits for\) go test/,
  );
});

test('an answer that came after its verdict stays out of a dataset until it is judged again', (t) => {
  const box = sandbox(t);
  const records = claudeTurn(1, 'Go', 'ls');
  const [turn] = box.list(box.write('s.jsonl', records.slice(0, 3)));
  box.run(['label', turn.id, '--label', 'good', '-f', 's.jsonl']);
  box.append('s.jsonl', records.slice(3));
  assert.match(box.run(['export', '--format', 'sft', 's.jsonl']).stderr, /1 changed since it was judged/);
  box.run(['label', turn.id, '--label', 'good', '-f', 's.jsonl']);
  assert.equal(box.json(['export', '--format', 'sft', 's.jsonl']).length, 1);
});
