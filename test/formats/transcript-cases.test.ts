import assert from 'node:assert/strict';
import { cpSync, readdirSync, symlinkSync, rmSync, utimesSync } from 'node:fs';
import { test } from 'node:test';
import { causesOf } from '../../src/analysis/why.ts';
import { caseFile, rowsOf, sandbox } from '../support/sandbox.ts';

async function opened(t, name) {
  const store = await sandbox(t).store([caseFile(name)]);
  const rows = await rowsOf(store);
  const of = (wanted) => rows.filter(({ kind }) => kind === wanted);
  return {
    store,
    rows,
    turns: of('llm_call'),
    calls: of('tool_call'),
    find: (query) => rowsOf(store, query),
  };
}

/** A turn as what started it and its answer, and a call as its status. */
const told = ({ kind, prompt, response, error, extra }) =>
  kind === 'tool_call'
    ? extra.status
    : `${extra.undone ? 'undone ' : ''}${prompt ?? extra.task ?? `(${extra.trigger})`} → ${error ?? response ?? extra.status}`;

const STORIES = {
  'claude-result-first': ['read it → missing', 'failed', 'ok → ok'],
  'claude-scheduled': [
    'is CI green? → Yes, CI is green.',
    '(a scheduled task) → The deploy is stuck.',
    'succeeded',
  ],
  'claude-queued': ['refactor the parser → Refactored the parser.', 'succeeded', 'succeeded'],
  'claude-injected': ['(a tick) → Idle.', '(a session start hook) → Ready.', '(a goal) → On it.'],
  'claude-slash': [
    '/plan split the invoice module → Planned.',
    '/plan make Vec<Item> pagination cheaper → Planned again.',
  ],
  'claude-rewind': ['undone drop the table → Dropped.', 'keep the table → Kept.'],
  'claude-workflow': ['go → Done.'],
  'piped-test-and-refusal': ['test → interrupted', 'succeeded', 'refused', 'leave it → ok'],
  'codex-command-header': ['run tests → done', 'failed', 'failed'],
  'codex-exec-script': ['run tests → done', 'failed'],
  'codex-mcp-error': ['look it up → No luck.', 'failed', 'failed'],
  'codex-turn-error': ['fix the build → You have hit your usage limit.'],
  'codex-declined': ['clean up → You declined.', 'refused', 'refused'],
  'codex-ide-prompt': ['rename the helper → Renamed.', '(a heartbeat) → Green.'],
  'codex-prompt-only-in-item': ['first ask → First answer.', 'second ask → Second answer.'],
  'codex-rollback': ['undone drop the table → Dropped.', 'keep the table → Kept.'],
  'codex-no-envelope': ['count files → Three.'],
};

for (const [name, story] of Object.entries(STORIES)) {
  test(`${name} reads as it happened, with no problem and nothing unknown`, async (t) => {
    const { store, rows, find } = await opened(t, name);
    assert.deepEqual(rows.map(told), story);
    assert.deepEqual(
      [store.problems(), [...store.omissions().unknown], store.index.sessions.all.length],
      [[], [], 1],
    );
    const failures = rows.filter(({ error }) => error);
    assert.deepEqual(await find('is:failed'), failures);
    assert.ok(failures.every(({ extra }) => extra.status !== 'refused'));
  });
}

const FAMILIES = {
  'codex-fork': ['p1 close it → Closed it.', 'p1 succeeded', 'f1 and now? → Nothing left.'],
  'codex-subagent-fork': ['p1 list files → one file', 'p1 succeeded', 'p1 review it → fine'],
  'claude-sdk-fork': ['s1 close it → Closed it.', 's1 succeeded', 's3 and now? → Nothing left.'],
  'claude-branch-mid-turn': ['s1 close it → Closed it.', 's1 succeeded'],
  'claude-reused-call-id': ['s1', 's2'].flatMap((run) => [
    `${run} job ${run} → Done ${run}`,
    `${run} succeeded`,
    `${run} succeeded`,
  ]),
};

for (const [name, story] of Object.entries(FAMILIES)) {
  test(`${name} counts each step once, whatever the order and times of its files`, async (t) => {
    const box = sandbox(t);
    cpSync(caseFile(name), box.path('all'), { recursive: true });
    const files = readdirSync(box.path('all')).map((file) => box.path(`all/${file}`));
    for (const paths of [files, files.toReversed()]) {
      for (const newest of files) {
        for (const file of files) utimesSync(file, 1000, file === newest ? 2000 : 1000);
        const store = await box.store(paths);
        const rows = await rowsOf(store);
        assert.deepEqual(rows.map((row) => `${row.extra.run_id} ${told(row)}`).toSorted(), story.toSorted());
        assert.equal(store.index.sessions.all.length, new Set(story.map((line) => line.slice(0, 2))).size);
      }
    }
  });
}

test('a header is not output, and a script shows the command that failed', async (t) => {
  const [call] = (await opened(t, 'codex-command-header')).calls;
  assert.deepEqual([call.exit_code, call.extra.output], [1, 'FAIL one\n']);
  const { calls, find } = await opened(t, 'codex-exec-script');
  assert.deepEqual(
    [await find('is:failed command:"make test" exit:1'), calls[0].extra.failed_commands],
    [calls, 1],
  );
});

test('what a person typed while the agent worked is in the turn that answered it', async (t) => {
  const { calls } = await opened(t, 'claude-queued');
  assert.deepEqual(calls[1].extra.asides, [{ kind: 'prompt', text: 'use tabs' }]);
});

test('all that was said is shown and found, and the names of its kinds are not', async (t) => {
  const { find, turns } = await opened(t, 'claude-dropped');
  for (const marker of 'title branch think notify result bang stdout hook summary pr'.split(' ')) {
    const found = await find(`${marker}word`);
    assert.ok(
      found.length > 0 && found.every((row) => JSON.stringify(row).includes(`${marker}word`)),
      marker,
    );
  }
  assert.deepEqual(turns.map(told), [
    'fix it → started',
    '(a notification) → noted',
    'fix that → again',
    'go → went',
  ]);
  assert.deepEqual([await find('thinking'), await find('output')], [[], []]);
  assert.equal((await (await opened(t, 'codex-json-output')).find('zebra')).length, 1);
  assert.equal((await (await opened(t, 'codex-ide-prompt')).find('"Open tabs"')).length, 1);
});

test("an output in a file of its own is found in the session's folder, and nowhere else", async (t) => {
  const box = sandbox(t);
  cpSync(caseFile('claude-spilled-output'), box.path('all'), { recursive: true });
  const hits = async () => (await rowsOf(await box.store(['all']), 'quokka')).length;
  assert.equal(await hits(), 1);
  const elsewhere = box.write('tool-results/t1.txt', 'quokka');
  rmSync(box.path('all/s1/tool-results/t1.txt'));
  box.write('all/s1.jsonl', box.read('all/s1.jsonl').replace(/\/home\S*t1\.txt/, elsewhere));
  assert.equal(await hits(), 0);
  symlinkSync(elsewhere, box.path('all/s1/tool-results/t1.txt'));
  assert.equal(await hits(), 0);
});

test('a call is linked to the issues that it or its output names', async (t) => {
  const issuesIn = async (name) =>
    (await opened(t, name)).calls.map(({ issue_id, extra }) => extra.issue_ids ?? issue_id);
  assert.deepEqual(await issuesIn('claude-br-robot'), ['demo-a1']);
  assert.deepEqual(await issuesIn('claude-bd-commands'), [
    'demo-b2',
    'demo-b3',
    'demo-a1',
    'demo-a1',
    undefined,
    undefined,
    ...Array(5).fill('demo-a1'),
  ]);
});

test('every change in a log finds its call', async (t) => {
  const store = await sandbox(t).store(['why/log.jsonl', 'why/session.jsonl'].map(caseFile));
  const [changes, calls] = [await rowsOf(store, 'kind:field_change'), await rowsOf(store, 'kind:tool_call')];
  const { index } = store;
  assert.equal(changes.length, 13);
  assert.deepEqual(
    changes.map(({ id }) => causesOf(index, index.require(index.find(id)))[0]?.call.id),
    calls.slice(0, 13).map(({ id }) => id),
  );
});
