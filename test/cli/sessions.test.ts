import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openLog } from '../../src/index.ts';
import { change, label } from '../support/entries.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { bearStore, runEvents } from '../support/stores.ts';
import { claudeTurn } from '../support/transcripts.ts';

/** Two sessions of this project, and one of another. */
function withSessions(t) {
  const box = sandbox(t);
  const write = (sessionId, cwd, turns) =>
    box.write(
      `${box.home}/.claude/projects/any/${sessionId}.jsonl`,
      turns
        .flatMap((turn) => claudeTurn(...turn))
        .map((record) => ({ ...record, sessionId, cwd, gitBranch: `fix/${sessionId}` })),
    );
  write('aaaa-1', box.cwd, [
    [0, 'first', 'ls'],
    [10, 'second', 'git commit --no-verify'],
  ]);
  write('aaab-2', box.cwd, [[100, 'third', 'ls']]);
  write('cccc-3', '/elsewhere', [[200, 'fourth', 'ls']]);
  return { box, names: (...args) => box.json(['sessions', '--json', ...args]).map(({ run_id }) => run_id) };
}

test("sessions are this project's, or every project's, and a query selects those in which it matches", (t) => {
  const { box, names } = withSessions(t);
  const { stdout, stderr } = box.run(['sessions', '--json']);
  const {
    id: _,
    created_at,
    duration_ms,
    tokens,
    tokens_by_model,
    ...first
  } = JSON.parse(stdout.split('\n')[0]);
  assert.deepEqual(first, {
    run_id: 'aaaa-1',
    title: 'first',
    agent: 'claude-code',
    project: box.cwd,
    branch: 'fix/aaaa-1',
    turns: 2,
    tool_calls: 2,
    failed: 0,
    signals: { 'skipped-checks': 1 },
    cost_usd: null,
    verdict: null,
    labels: [],
  });
  assert.equal(stderr + box.run(['list', '--transcripts']).stderr, '');
  assert.match(
    box.run(['list', '--transcripts'], { env: { BEADS_DIR: box.home } }).stderr,
    /only transcripts are open/,
  );
  assert.deepEqual(names(), ['aaaa-1', 'aaab-2']);
  assert.deepEqual(names('--all-projects', '-q', 'project:elsewhere OR second'), ['aaaa-1', 'cccc-3']);
  assert.deepEqual(names('-q', 'turns:1'), ['aaab-2']);
  assert.equal(box.list('--transcripts', '-q', 'turns:2').length, 4);
  assert.deepEqual(names('-q', '-is:flagged'), ['aaab-2']);
  assert.deepEqual(names('--all-projects', '-q', '-project:elsewhere -second -tool:read'), ['aaab-2']);
  assert.deepEqual(names('-q', 'tool:bash -is:flagged'), ['aaaa-1', 'aaab-2']);
  assert.deepEqual(names('--all-projects', '--sort', 'signals', '-n', '1'), ['aaaa-1']);
  assert.equal(names('--all-projects', '--sample', '2').length, 2);
  assert.deepEqual(
    new Set(box.list('--transcripts', '-q', 'branch:fix/aaab-2').map(({ kind }) => kind)),
    new Set(['llm_call', 'tool_call']),
  );
});

test("a session is labelled by the agent's own id, and a queue goes by its own verdict", (t) => {
  const { box, names } = withSessions(t);
  assert.match(box.run(['label', 'aaa', '--label', 'bad', '--transcripts']).stderr, /ambiguous/);
  box.run(['label', 'aaab', '--label', 'bad']);
  box.run([
    'label',
    box.list('--transcripts', '-q', 'prompt:second')[0].id,
    '--label',
    'good',
    '--transcripts',
    '--json',
  ]);
  assert.equal(box.json(['show', 'aaab-2', '--transcripts', '--json'])[0].verdict, 'bad');
  assert.deepEqual(names('-q', 'verdict:none'), ['aaaa-1']);
  assert.deepEqual(names('-q', 'is:unlabelled'), ['aaaa-1']);
  assert.deepEqual(names('-q', 'verdict:bad'), ['aaab-2']);
  assert.deepEqual(box.list('--transcripts', '-q', 'verdict:bad'), []);
  assert.match(box.run(['show', 'aaab']).stdout, /1 turn · 1 call[^]*Label history\nbad/);
  assert.equal(box.json(['show', 'aaab', '--json'])[0].session.tool_calls, 1);

  const [{ verdicts, of_sessions }] = box.json(['stats', '--transcripts', '--json']);
  assert.deepEqual([verdicts.bad, of_sessions.verdicts.bad], [0, 1]);
  assert.match(box.run(['stats', '--transcripts']).stdout, /Whole sessions: labelled[^]*bad +1 /);

  const exported = (...args) => box.run(['export', '--transcripts', '--format', ...args]).stdout;
  box.write('sent.jsonl', exported('jsonl', '-q', 'verdict:bad'));
  assert.deepEqual(
    box.json(['sessions', 'sent.jsonl', '--json']).map(({ run_id, verdict }) => [run_id, verdict]),
    [['aaab-2', 'bad']],
  );
  assert.match(exported('csv'), /^session-\w+,[^\n]*,bad,bad,dev/m);
});

test('file: finds what a shell wrote', (t) => {
  const box = sandbox(t);
  const scripts = [
    "cd src && cat > new.py <<'EOF'\nprint(1 > 0)\nEOF",
    "F=old.py; sed -i 's/a/b/' $F 2> errors.log",
  ];
  box.write(
    's.jsonl',
    scripts.flatMap((script, at) => claudeTurn(at * 10, 'go', script)),
  );
  const [{ groups }] = box.json(['stats', 's.jsonl', '--by', 'file', '--json']);
  assert.deepEqual(
    groups.map(({ value }) => value),
    ['old.py', 'src/new.py'],
  );
});

test('a BearAgent run is a session, whose tokens are those that it spent', async (t) => {
  const box = sandbox(t);
  const bear = bearStore(box.path('runs.db'));
  bear.add(runEvents(1));
  bear.database.close();
  const log = await openLog('runs.db', { cwd: box.cwd, env: box.env });
  t.after(() => log.close());
  const [[session], [run], stats] = [await log.sessions(), await log.query('kind:run'), await log.stats()];
  const { input_tokens: input, output_tokens: output } = run.extra.usage;
  assert.ok(input > 0);
  assert.deepEqual(
    [session.id, session.tokens],
    [run.id, { input, output, cache_read: null, cache_write: null }],
  );
  assert.deepEqual(stats.tokens_by_model, { 'model-1': session.tokens });
});

test('a row carries its signals, which an export never stores', (t) => {
  const box = sandbox(t).project([
    change(1, 'bd-1', 'closed', 'done'),
    change(2, 'bd-1', 'open', '', 'closed'),
    { ...change(3, 'bd-2', 'closed', ''), signals: 7 },
    label(4, 3, 'bad'),
  ]);
  const shown = (rows) => rows.map(({ signals, stored_signals }) => [signals, stored_signals]);
  const expected = [
    [['did-not-hold'], undefined],
    [undefined, undefined],
    [['unexplained'], 7],
  ];
  assert.deepEqual(shown(box.list()), expected);
  box.run(['export', '--format', 'jsonl', '-o', 'all.jsonl']);
  assert.deepEqual(shown(box.list('all.jsonl')), expected);
});

test('a close shows what was asked for, and a reopening the close that it undid', (t) => {
  const box = sandbox(t).project([
    change(1, 'bd-1', 'closed', 'Tests pass'),
    change(61, 'bd-1', 'open', '', 'closed'),
  ]);
  box.write(LOG.replace('interactions', 'issues'), [
    { id: 'bd-1', title: 'Retry', description: 'Retry thrice', acceptance_criteria: 'No flakes' },
  ]);
  assert.match(
    box.run(['show', 'int-1']).stdout,
    /⚑ did-not-hold: reopened 1 min later[^]*Retry thrice[^]*No flakes/,
  );
  assert.match(
    box.run(['show', 'int-61']).stdout,
    /The close that it undid\n.*held for 1 min · int-1\nTests pass/,
  );
});

test("a session whose folder is no path here is not this project's", (t) => {
  const box = sandbox(t);
  for (const [sessionId, cwd] of [
    ['a', 'work/shop'],
    ['b', 'C:\\work\\shop'],
  ])
    box.write(
      `${box.home}/.claude/projects/any/${sessionId}.jsonl`,
      claudeTurn(0, 'go', 'ls', { sessionId, cwd }),
    );
  assert.deepEqual(
    [[], ['--all-projects']].map((more) => box.json(['sessions', '--json', ...more]).length),
    [0, 2],
  );
});

test('why refuses a query, which it would not heed', (t) => {
  assert.match(sandbox(t).run(['why', 'HEAD', '-q', 'x']).stderr, /unknown shorthand flag: 'q'/);
});
