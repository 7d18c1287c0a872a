import assert from 'node:assert/strict';
import { test } from 'node:test';
import { usualAction } from '../../src/formats/usual-action.ts';
import { sessionIdFor } from '../../src/model/session.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeSession, claudeTurn, codexRecord } from '../support/transcripts.ts';

const { user, say, use, result, record } = claudeSession();
const event = (second, payload) => codexRecord(second, 'event_msg', payload);
const item = (second, payload) => codexRecord(second, 'response_item', payload);

async function sessionIn(store, name = 'session-1') {
  await store.load();
  return store.index.require(store.index.find(sessionIdFor(name)));
}

test("a session has its own title, first prompt and latest branch as it grows, and a subagent's file only adds to it", async (t) => {
  const box = sandbox(t);
  box.write('all/a/subagents/agent-1.jsonl', claudeTurn(1, 'Look around', 'ls', { agentId: 'one' }));
  const store = await box.store(['all']);
  const alone = await sessionIn(store);
  assert.deepEqual([alone.prompt, alone.body.folder, alone.subagent], [undefined, '/project', undefined]);
  box.write('all/b.jsonl', [user(10, 'Fix it', { gitBranch: 'main' }), say(11, 'Done.')]);
  assert.equal((await sessionIn(store)).prompt, 'Fix it');
  box.append('all/b.jsonl', [
    user(12, 'More', { gitBranch: 'fix' }),
    { type: 'custom-title', customTitle: 'Mine', sessionId: 'session-1' },
    { type: 'ai-title', aiTitle: 'Its own', sessionId: 'session-1' },
  ]);
  const { prompt, body } = await sessionIn(store);
  assert.deepEqual([prompt, body.title, body.branch], ['Fix it', 'Mine', 'fix']);
  assert.deepEqual(await rowsOf(store), box.list('all'));
});

test("Claude Code: a reply's last usage counts, by model, and its calls are a batch", async (t) => {
  const box = sandbox(t);
  const reply = (second, id, model, output_tokens, block) =>
    record('assistant', second, {
      id,
      model,
      content: [block],
      usage: { input_tokens: 3, cache_read_input_tokens: 50, output_tokens },
    });
  const read = (id) => ({ type: 'tool_use', id, name: 'Read', input: { file_path: id } });
  box.write('s.jsonl', [
    user(1, 'Go'),
    reply(2, 'm1', 'large', 1, read('a')),
    result(3, 'a', 'A'),
    reply(4, 'm1', 'large', 20, read('b')),
    reply(5, 'm2', 'small', 7, read('c')),
  ]);
  const [turn, ...calls] = box.list('s.jsonl');
  assert.deepEqual(turn.extra.tokens, [
    { model: 'large', input: 3, output: 20, cache_read: 50 },
    { model: 'small', input: 3, output: 7, cache_read: 50 },
  ]);
  assert.deepEqual(
    calls.map(({ extra }) => extra.batch),
    [1, 1, undefined],
  );
});

test('Codex: cached input is not input, and a repeated or a forked count is counted once', (t) => {
  const box = sandbox(t);
  const counts = (times) => ({
    input_tokens: 100 * times,
    cached_input_tokens: 60 * times,
    output_tokens: 5 * times,
  });
  const task = (second, number) => [
    event(second, { type: 'task_started', turn_id: `t${number}` }),
    codexRecord(second, 'turn_context', { model: 'm' }),
    event(second, { type: 'user_message', message: 'again' }),
    ...Array(2).fill(
      event(second, {
        type: 'token_count',
        info: { total_token_usage: counts(number), last_token_usage: counts(1) },
      }),
    ),
    event(second, { type: 'task_complete', last_agent_message: 'ok' }),
  ];
  const meta = (second, id, forked_from_id) => codexRecord(second, 'session_meta', { id, forked_from_id });
  box.write('all/c.jsonl', [meta(0, 'first'), ...task(1, 1)]);
  box.write('all/b.jsonl', [meta(10, 'second', 'first'), meta(10, 'first'), ...task(10, 1), ...task(15, 2)]);
  box.write('all/a.jsonl', [
    meta(20, 'third', 'second'),
    meta(20, 'second', 'first'),
    ...task(20, 1),
    ...task(20.5, 2),
    ...task(25, 3),
  ]);
  const tokens = [{ model: 'm', input: 40, output: 5, cache_read: 60 }];
  assert.deepEqual(
    box.list('all').map(({ extra }) => [extra.run_id, extra.tokens]),
    ['first', 'second', 'third'].map((run) => [run, tokens]),
  );
  assert.equal(box.list('all/a.jsonl').length, 3);
  assert.equal(
    box.json(['check', 'all', '--json'])[0].transcript_records.merged['step copied into a fork'],
    3,
  );
});

test("Codex: thinking, a prompt in mid-task and a subagent's report are each told once", (t) => {
  const box = sandbox(t);
  const typed = (second, text) => [
    item(second, { type: 'message', role: 'user', content: [{ text }] }),
    event(second, { type: 'user_message', message: text }),
  ];
  box.write('r.jsonl', [
    event(0, { type: 'task_started', turn_id: 't' }),
    ...typed(1, 'Go'),
    event(2, { type: 'agent_reasoning', text: 'Hmm' }),
    item(2, { type: 'reasoning', summary: [{ text: 'Hmm' }], encrypted_content: 'CIPHER' }),
    item(3, { type: 'function_call', name: 'spawn_agent', call_id: 'c', arguments: '{}' }),
    event(3, {
      type: 'sub_agent_activity',
      kind: 'started',
      event_id: 'c',
      agent_thread_id: 'kid',
      agent_path: '/root/a',
    }),
    item(4, { type: 'function_call_output', call_id: 'c', output: '{}' }),
    ...typed(5, 'Hurry'),
    item(6, {
      type: 'agent_message',
      author: '/root/a',
      content: [{ text: 'Message Type: FINAL_ANSWER\nSender: /root/a\nPayload:\nFine.' }],
    }),
    event(7, { type: 'agent_message', message: 'Done.' }),
  ]);
  const [turn, call, ...others] = box.list('r.jsonl');
  assert.deepEqual(
    [call.extra.asides, call.extra.spawned_agent_id, others],
    [[{ kind: 'thinking', text: 'Hmm' }], 'kid', []],
  );
  assert.deepEqual(turn.extra.asides, [
    { kind: 'prompt', text: 'Hurry' },
    { kind: 'report', text: 'Fine.', from: 'kid' },
  ]);
});

test('a rewind marks steps that were indexed long before, and a misplaced command marks none', async (t) => {
  const box = sandbox(t);
  const [prompt, ...rest] = claudeTurn(1, 'Drop it', 'drop');
  const store = await box.store([
    box.write('s.jsonl', [{ ...prompt, parentUuid: 'p' }, ...rest, user(20, 'And then')]),
  ]);
  await store.load();
  box.append('s.jsonl', [user(21, '<bash-input>ls</bash-input>', { parentUuid: 'p' })]);
  assert.deepEqual(await rowsOf(store, 'is:undone'), []);
  box.append('s.jsonl', [user(30, 'Keep it', { parentUuid: 'p' })]);
  const undone = await rowsOf(store, 'is:undone');
  assert.deepEqual(
    undone.map(({ prompt: text, extra }) => text ?? extra.output),
    ['Drop it', 'done', 'And then'],
  );
});

test('a queued prompt is told once, whether the queue or an attachment records it, or both', (t) => {
  const box = sandbox(t);
  const queued = (content) =>
    ['enqueue', 'remove'].map((operation) => ({
      type: 'queue-operation',
      operation,
      content,
      sessionId: 's',
    }));
  const attached = (second, prompt) =>
    record('attachment', second, undefined, {
      attachment: { type: 'queued_command', commandMode: 'prompt', prompt },
    });
  box.write('s.jsonl', [
    user(1, 'Go'),
    ...queued('one'),
    ...queued('two'),
    attached(2, 'two'),
    attached(3, 'three'),
    ...queued('three'),
    use(4, 'a', 'Bash', {}),
  ]);
  assert.deepEqual(
    box.list('s.jsonl')[1].extra.asides.map(({ text }) => text),
    ['one', 'two', 'three'],
  );
});

test('check counts by type what is left out, merged or unknown, and still finds a torn line among them', (t) => {
  const box = sandbox(t);
  const progress = JSON.stringify({ parentUuid: 'a', type: 'progress', data: {} });
  box.write('s.jsonl', [user(1, 'Go'), user(1, 'Go'), result(2, 'never', 'x'), record('new-thing', 3)]);
  box.append('s.jsonl', `${progress}\n${progress.slice(0, -3)}${progress}\n`);
  const { transcript_records, problems } = JSON.parse(box.run(['check', 's.jsonl', '--json']).stdout);
  assert.deepEqual(transcript_records, {
    left_out: { progress: 1, 'result with no call': 1 },
    merged: { user: 1 },
    unknown: { 'new-thing': 1 },
  });
  assert.deepEqual(
    problems.map(({ line }) => line),
    [6],
  );
  assert.match(box.run(['check', 's.jsonl']).stdout, /2 records left out.*\n +1 {2}progress/);
});

const PATCH = '*** Begin Patch\n*** Update File: a.ts\n+"x"\n*** End Patch';

for (const [input, expected] of [
  [{ file_path: 'a.ts', limit: 5 }, { reads: ['a.ts'] }],
  [{ pattern: 'x', path: 'src' }, {}],
  [
    { cmd: "sed -n '1,20p' src/a.ts && cat b.md | head -5; cat > c.txt <<EOF\ncat d.txt\nEOF" },
    { reads: ['src/a.ts', 'b.md'] },
  ],
  [`await tools.apply_patch(${JSON.stringify(PATCH)})`, { edits: [{ path: 'a.ts', patch: PATCH }] }],
  [{ command: `apply_patch <<'EOF'\n${PATCH}\nEOF` }, { edits: [{ path: 'a.ts', patch: PATCH }] }],
  [
    { questions: [{ question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] }] },
    { questions: [{ text: 'Which?', choices: ['A', 'B'] }] },
  ],
]) {
  test(`what a call does: ${JSON.stringify(input).slice(0, 50)}`, () => {
    const { reads, edits, questions } = usualAction(input);
    assert.deepEqual(
      { reads, edits, questions },
      { reads: undefined, edits: [], questions: undefined, ...expected },
    );
  });
}

test('words that a hook answered stay before it, also when a call follows', (t) => {
  const box = sandbox(t);
  const hook = user(3, 'Stop hook feedback:\nkeep going', { isMeta: true });
  box.write('s.jsonl', [
    user(1, 'do it'),
    say(2, 'first answer'),
    hook,
    use(4, 'a', 'Bash', { command: 'ls' }),
  ]);
  const [{ extra }] = box.list('s.jsonl', '--kind', 'tool_call');
  assert.deepEqual([extra.remark, extra.asides.map(({ kind }) => kind)], [undefined, ['remark', 'hook']]);
});
