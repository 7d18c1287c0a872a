import assert from 'node:assert/strict';
import { test } from 'node:test';
import { titleIn } from '../../src/formats/copilot-cli/title.ts';
import { usualAction } from '../../src/formats/usual-action.ts';
import {
  copilotCall,
  copilotEvent,
  copilotStart,
  geminiCall,
  geminiHeader,
  geminiMessage,
  geminiPrompt,
  geminiReply,
  piCall,
  piEntry,
  piHeader,
  piMessage,
  piPrompt,
  piReply,
  piResult,
} from '../support/agents.ts';
import { at, fakeKey } from '../support/entries.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeSession, codexRecord } from '../support/transcripts.ts';

const FAILING = '--- FAIL: TestTotal (0.00s)\nFAIL';

async function opened(t, files) {
  const box = sandbox(t);
  for (const [name, content] of Object.entries(Array.isArray(files) ? { 's.jsonl': files } : files))
    box.write(`all/${name}`, content);
  const store = await box.store(['all'], { tuning: { quietMs: 0 } });
  const rows = async (query) => (await store.load(), rowsOf(store, query));
  const prompts = async (query = '') => (await rows(`kind:llm_call ${query}`)).map(({ prompt }) => prompt);
  const ends = async () =>
    (await rows('kind:tool_call')).map(({ extra, exit_code }) => [extra.status, exit_code]);
  return { box, store, rows, prompts, ends, sessions: () => box.json(['sessions', '--json', 'all']) };
}

test('pi: a branch is undone while the person is elsewhere, and stands again when they return', async (t) => {
  const { box, prompts } = await opened(t, [
    piHeader(),
    piPrompt(1, 'root'),
    piReply(2, 'a'),
    piPrompt(3, 'left'),
    piReply(4, 'b'),
    piPrompt(5, 'right', 2),
    piReply(6, 'c'),
  ]);
  assert.deepEqual(await prompts('is:undone'), ['left']);
  box.append('all/s.jsonl', [piPrompt(7, 'left again', 4)]);
  assert.deepEqual(await prompts('is:undone'), ['right']);
  box.append('all/s.jsonl', [piPrompt(8, 'afresh', 0)]);
  assert.deepEqual(await prompts('-is:undone'), ['afresh']);
});

test("pi: a fork's history and money count once, and ids outlast the migration of an old file", async (t) => {
  const history = [
    piPrompt(1, 'first'),
    piCall(2, 'bash', { command: 'ls' }),
    piResult(3, 'a'),
    piReply(4, 'a'),
  ];
  const { box, rows, sessions } = await opened(t, {
    'old_pi-1.jsonl': [piHeader(), ...history.map(({ id: _, parentId: __, ...entry }) => entry)],
    'new_pi-2.jsonl': [
      piHeader({ id: 'pi-2', timestamp: at(4.5), parentSession: '/gone/old_pi-1.jsonl' }),
      ...history,
      piEntry(5, 'session_info', { name: 'The fork' }),
      piPrompt(6, 'second'),
      piReply(7, 'b'),
    ],
  });
  assert.deepEqual(
    sessions()
      .map(({ title, turns, tool_calls, cost_usd }) => [title, turns, tool_calls, cost_usd])
      .toSorted(),
    [
      ['The fork', 1, 0, 0.1],
      ['first', 1, 1, 0.2],
    ],
  );
  const before = await rows();
  box.write('all/old_pi-1.jsonl', [piHeader(), ...history]);
  assert.deepEqual(await rows(), before);
});

test('pi: failures, steering, interruptions and compactions are told apart', async (t) => {
  const { rows, ends } = await opened(t, [
    piHeader(),
    piPrompt(1, 'go'),
    piCall(2, 'bash', { command: 'make' }),
    piResult(3, 'no rule\n\nCommand exited with code 2', true),
    piPrompt(4, 'use ninja'),
    piCall(5, 'bash', { command: 'ninja' }),
    piResult(6, 'Command aborted', true),
    piReply(7, [], { stopReason: 'aborted' }),
    piMessage(8, 'bashExecution', { command: 'git status', output: 'clean\n' }),
    piEntry(9, 'compaction', { summary: 'so far' }),
    piPrompt(10, 'again'),
    piReply(11, [], { stopReason: 'error', errorMessage: 'overloaded' }),
  ]);
  assert.deepEqual(await ends(), [
    ['failed', 2],
    ['interrupted', undefined],
  ]);
  const [first, second] = await rows('kind:llm_call');
  assert.deepEqual(
    [first.extra.status, second.error, second.extra.after_compaction],
    ['interrupted', 'overloaded', true],
  );
  assert.deepEqual(
    second.extra.opening.map(({ kind, text }) => `${kind} ${text}`),
    ['command git status', 'output clean', 'summary so far'],
  );
  assert.equal((await rows('"use ninja"'))[0].extra.turn_id, first.id);
});

test('Copilot: exit codes, refusals, background commands and subagents in the same file', async (t) => {
  const { rows, ends } = await opened(t, [
    copilotStart(),
    copilotEvent(1, 'user.message', { content: 'go' }),
    ...copilotCall(10, 'bash', { command: 'make' }, 'no rule\n<exited with exit code 2>'),
    ...copilotCall(20, 'view', { path: 'log' }, '<exited with exit code 3>'),
    ...copilotCall(
      30,
      'bash',
      { command: 'rm x' },
      { success: false, error: { code: 'denied', message: 'No.' } },
    ),
    ...copilotCall(40, 'bash', { command: 'go test | tail' }, '<command with shellId: 7 is still running>'),
    ...copilotCall(50, 'read_bash', { shellId: '7' }, `${FAILING}\n<shellId: 7 completed with exit code 0>`),
    ...copilotCall(60, 'task', { prompt: 'look' }, 'found'),
    copilotEvent(63, 'subagent.started', { toolCallId: 'c60' }),
    ...copilotCall(70, 'bash', { command: 'ls' }, 'a', { parentToolCallId: 'c60' }),
    copilotEvent(80, 'abort', {}),
  ]);
  assert.deepEqual((await ends()).slice(0, 4), [
    ['failed', 2],
    ['succeeded', undefined],
    ['refused', undefined],
    ['continued', undefined],
  ]);
  assert.deepEqual(
    (await rows('signal:hidden-failure')).map(({ tool_name }) => tool_name),
    ['read_bash'],
  );
  const [[task], [inner]] = [await rows('tool:task'), await rows('is:subagent kind:tool_call')];
  assert.deepEqual([task.extra.spawned_agent_id, inner.extra.agent_id], ['c60', 'c60']);
  assert.equal((await rows('signal:interrupted'))[0].prompt, 'go');
});

test("Copilot: an older file's tokens come from its running totals, and its title from the file beside it", async (t) => {
  const totals = (second, inputTokens, outputTokens) =>
    copilotEvent(second, 'session.shutdown', {
      modelMetrics: { 'model-1': { usage: { inputTokens, outputTokens, cacheReadTokens: 40 } } },
    });
  const { sessions } = await opened(t, {
    'workspace.yaml': 'id: copilot-1\nname: "Fix: the total"\nuser_named: true\n',
    'events.jsonl': [
      copilotStart(),
      copilotEvent(1, 'user.message', { content: 'one' }),
      copilotEvent(2, 'assistant.message', { content: 'a', model: 'model-1', outputTokens: 7 }),
      totals(3, 100, 7),
      copilotEvent(4, 'user.message', { content: 'two' }),
      copilotEvent(5, 'assistant.message', { content: 'b', outputTokens: 5 }),
      totals(6, 250, 12),
    ],
  });
  const [{ title, branch, tokens, cost_usd }] = sessions();
  assert.deepEqual(
    [title, branch, tokens, cost_usd],
    ['Fix: the total', 'main', { input: 210, output: 12, cache_read: 40, cache_write: null }, null],
  );
  assert.deepEqual(["name: 'it''s'\r\n", 'summary: |-\n  two\n\n  lines\nid: 1', 'id: 1\n'].map(titleIn), [
    "it's",
    'two lines',
    '',
  ]);
});

test('Gemini: what a rewind or a compaction takes from the context still happened, once', async (t) => {
  const { rows, prompts, ends, sessions } = await opened(t, [
    geminiHeader(),
    geminiPrompt(1, 'kept'),
    ...geminiCall(
      2,
      'run_shell_command',
      { command: 'make' },
      {
        output:
          '<untrusted_context>\nOutput: no rule\nExit Code: 2\nProcess Group PGID: 8\n</untrusted_context>',
      },
    ),
    ...geminiCall(
      4,
      'run_shell_command',
      { command: 'cat log' },
      { output: 'Output: Exit Code: 1\nthe end' },
    ),
    ...geminiCall(
      6,
      'write_file',
      {},
      { error: '[Operation Cancelled] Reason: User denied execution.' },
      'cancelled',
    ),
    geminiReply(8, 'done'),
    geminiPrompt(10, 'taken back'),
    geminiReply(11, 'a'),
    { $rewindTo: 'm10' },
    { $set: { sessionId: 'gemini-1' } },
    geminiPrompt(20, 'so far'),
    geminiMessage(21, 'gemini', [{ text: 'Got it. Thanks for the additional context!' }]),
    geminiPrompt(22, 'kept'),
    geminiMessage(23, 'gemini', [{ text: 'done' }]),
    { $patch: { removeIds: ['m1'] } },
    geminiPrompt(30, 'after'),
    geminiReply(31, 'b'),
    { $set: { summary: 'Build it' } },
  ]);
  assert.deepEqual(
    [await prompts(), await prompts('is:undone')],
    [['kept', 'taken back', 'after'], ['taken back']],
  );
  assert.deepEqual(await ends(), [
    ['failed', 2],
    ['succeeded', undefined],
    ['refused', undefined],
  ]);
  assert.equal((await rows('exit:2'))[0].extra.output, 'no rule\nExit Code: 2');
  assert.deepEqual((await rows('prompt:after'))[0].extra.opening, [{ kind: 'summary', text: 'so far' }]);
  const [{ title, tokens }] = sessions();
  assert.deepEqual(
    [title, tokens],
    ['Build it', { input: 42, output: 30, cache_read: 24, cache_write: null }],
  );
});

test('Gemini: a file that is rewritten whole is followed, and counts once beside its later copy', async (t) => {
  const messages = [geminiPrompt(1, 'about "messages": ['), geminiReply(2, 'a')];
  const document = (more) => JSON.stringify({ ...geminiHeader(), messages: [...messages, ...more] }, null, 2);
  const { box, store, prompts } = await opened(t, { 'session-1.json': document([]) });
  assert.equal((await prompts()).length, 1);
  box.write('all/session-1.json', document([geminiPrompt(3, 'second')]));
  assert.deepEqual(await prompts('second'), ['second']);
  box.write('all/session-1.jsonl', [
    geminiHeader(),
    ...messages,
    geminiPrompt(3, 'second'),
    geminiPrompt(5, 'third'),
  ]);
  assert.deepEqual([await prompts(), store.problems()], [['about "messages": [', 'second', 'third'], []]);
});

test("Claude Code: a wait for a background command has that command's signals", async (t) => {
  const { user, use, result } = claudeSession();
  const { rows } = await opened(t, [
    user(1, 'test'),
    use(2, 'toolu_start', 'Bash', { command: 'go test | tail', run_in_background: true }),
    result(3, 'toolu_start', 'Command running in background with ID: b1. Output is being written to: x'),
    use(4, 'toolu_wait', 'TaskOutput', { task_id: 'b1' }),
    result(5, 'toolu_wait', `<output>\n${FAILING}\n</output>`),
  ]);
  assert.deepEqual(
    (await rows('signal:hidden-failure')).map(({ extra }) => extra.continues),
    ['go test | tail'],
  );
});

test("an agent's system prompt and tools reach a dataset, masked, and no search", async (t) => {
  const key = fakeKey('ghp_', 36);
  const { box, rows } = await opened(t, [
    codexRecord(0, 'session_meta', {
      id: 'thread',
      base_instructions: { text: `Be zealous. ${key}` },
      dynamic_tools: [{ type: 'namespace', tools: [{ name: 'zap', inputSchema: { type: 'object' } }] }],
    }),
    ...['one', 'two'].flatMap((message, turn) => [
      codexRecord(turn * 2 + 1, 'event_msg', { type: 'user_message', message }),
      codexRecord(turn * 2 + 2, 'event_msg', { type: 'agent_message', message: `answer ${message}` }),
    ]),
  ]);
  for (const query of ['zealous', 're:zeal.us', 'zap']) assert.deepEqual(await rows(query), []);
  const [first, second] = await rows();
  const shown = box.run(['show', first.id, 'all']).stdout;
  box.run(['label', second.id, '--label', 'good', '-f', 'all']);
  const [{ messages }] = box.json(['export', 'all', '--format', 'sft']);
  assert.equal(messages[0].role, 'system');
  for (const text of [shown, messages[0].content])
    assert.ok(text.includes('Be zealous.') && !text.includes(key));
});

test("each agent's names for a tool's arguments give the same action", () => {
  const edit = [{ path: 'a', before: 'x', after: 'y' }];
  for (const [input, edits, reads] of [
    [{ path: 'a', edits: [{ oldText: 'x', newText: 'y' }] }, edit],
    [{ command: 'str_replace', path: 'a', old_str: 'x', new_str: 'y' }, edit],
    [{ filePath: 'a', oldString: 'x', newString: 'y' }, edit],
    [{ path: 'a', file_text: 'y' }, [{ path: 'a', after: 'y' }]],
    [{ path: 'a', offset: 3 }, [], ['a']],
    [{ command: 'view', path: 'a' }, [], ['a']],
    [{ path: 'src', pattern: 'x' }, []],
  ]) {
    const action = usualAction(input);
    assert.deepEqual(
      [action.commands, action.edits, action.reads],
      [[], edits, reads],
      JSON.stringify(input),
    );
  }
});
