import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from 'prettier';
import { authoring, bash, edit, read, RETRY, SYNC, write } from '../support/authoring.ts';
import { claudeSession, codexRecord } from '../support/transcripts.ts';

const FAILED = { is_error: true };

test('each line leads to the edit that last changed it, committed or not', async (t) => {
  const { box, commit, session, who, ask } = authoring(t);
  session('first', 0, [write('src/sync.ts', SYNC)]);
  box.write('src/sync.ts', SYNC);
  assert.deepEqual(await who('src/sync.ts:2'), ['first'], 'before any commit');
  const hash = commit(1000, 'Sync');
  session('second', 2000, [
    edit('src/sync.ts', '100', '25'),
    edit('src/sync.ts', 'length;\n}\n', `length;\n}\n\n${RETRY}`),
  ]);
  box.write('src/sync.ts', `${SYNC.replace('100', '25')}\n${RETRY}// Mine, and no agent's at all.\n`);
  const expected = ['first', 'second', ...Array(6).fill('first'), ...Array(5).fill('second'), undefined];
  const byLine = () => Promise.all(expected.map(async (_, at) => (await who(`src/sync.ts:${at + 1}`))[0]));
  assert.deepEqual(await byLine(), expected);
  assert.match((await ask('src/sync.ts:2')).causes[0].evidence, /not yet committed/);
  commit(3000, 'Retry');
  assert.deepEqual(await byLine(), expected);
  assert.deepEqual([await who(hash), await who('HEAD')], [['first'], ['second']]);
  assert.deepEqual(await who('src/sync.ts:3-10'), ['first', 'second']);
  assert.match((await ask('src/sync.ts:10-99')).note, /the other 1 line/);
  assert.deepEqual(await who('src/sync.ts'), ['second', 'first']);
});

test('the author outlasts a squash, a rename and a formatter', async (t) => {
  const { box, commit, session, who, ask } = authoring(t);
  commit(0, 'Start');
  session('sync', 100, [write('src/a.js', SYNC)]);
  session('retry', 200, [edit('src/a.js', 'length;\n}\n', `length;\n}\n${RETRY}`)]);
  const narrow = await format(SYNC + RETRY, { parser: 'babel', printWidth: 30, useTabs: true, semi: false });
  commit(9000, 'Squashed, under another name', { 'src/b.js': narrow });
  const lineOf = (text, word) => text.split('\n').findIndex((line) => line.includes(word)) + 1;
  assert.deepEqual(await who('HEAD'), ['sync', 'retry']);
  assert.deepEqual(await who(`src/b.js:${lineOf(narrow, 'limit')}`), ['sync']);
  box.git('mv', 'src/b.js', 'src/c.js');
  commit(9100, 'Rename');
  session('formatter', 9200, [edit('src/c.js', narrow, (SYNC + RETRY).replaceAll('\n', '\r\n'))]);
  commit(9300, 'Format', { 'src/c.js': (SYNC + RETRY).replaceAll('\n', '\r\n') });
  assert.deepEqual([await who('src/c.js:2'), await who('src/c.js:10')], [['sync'], ['retry']]);
  for (const name of ['HEAD', 'HEAD~']) assert.match((await ask(name)).note, /writes no line/);
});

test('reading, repeating, moving or committing lines does not make an author', async (t) => {
  const { box, commit, session, who, ask } = authoring(t);
  const all = `${SYNC}${RETRY}`;
  commit(0, 'Start', { 'src/other.ts': '' });
  box.write('src/a.ts', all);
  session('reader', 100, [read('src/a.ts', all), bash('git diff', all.replace(/^/gm, '+'))]);
  session('repeater', 200, [read('src/a.ts', all), write('src/a.ts', all)]);
  session('shell-repeater', 250, [bash('cd src; cat -n a.ts', all), write('src/a.ts', all)]);
  session('mover', 300, [write('src/b.ts', RETRY), edit('src/a.ts', RETRY, '')]);
  const hash = commit(400, 'Add', { 'src/a.ts': SYNC, 'src/b.ts': RETRY });
  session('committer', 398, [bash('git commit -am Add', `[main ${hash.slice(0, 7)}] Add`)]);
  session('later', 4000, [write('src/a.ts', SYNC)]);
  for (const target of [hash, 'src/a.ts:1-8', 'src/b.ts:1-4'])
    assert.deepEqual(await who(target), [], target);
  assert.match((await ask(hash)).note, /ran the commit/);
  session('author', 10, [write('src/a.ts', all)]);
  for (const target of [hash, 'src/a.ts:1-8', 'src/b.ts:1-4'])
    assert.deepEqual(await who(target), ['author'], target);
});

test('an edit that failed, or was refused or taken back, wrote nothing', async (t) => {
  const { commit, session, who } = authoring(t);
  session('failed', 100, [write('a.ts', SYNC, 'File has not been read yet.', FAILED)]);
  session('refused', 200, [
    write('a.ts', SYNC, "The user doesn't want to proceed with this tool use.", FAILED),
  ]);
  session('taken-back', 300, [edit('a.ts', '// here', SYNC), edit('a.ts', SYNC, '// here')]);
  session('denied', 400, [
    bash(`cat > a.ts <<'EOF'\n${SYNC}EOF\nnpm test`, 'a.ts: Permission denied', FAILED),
  ]);
  commit(1000, 'By hand', { 'a.ts': SYNC });
  assert.deepEqual([await who('HEAD'), await who('a.ts:2')], [[], []]);
  assert.deepEqual(await who('a.ts'), ['taken-back']);
  session('tested', 500, [bash(`cat > a.ts <<'EOF'\n${SYNC}EOF\nnpm test`, '1 test failed', FAILED)]);
  assert.deepEqual(await who('a.ts:2'), ['tested']);
});

test('a common line, a namesake, a plan or a small part of a commit names nobody', async (t) => {
  const { commit, session, who, ask } = authoring(t);
  const shared = "import { readFileSync } from 'node:fs';\n";
  session('abandoned', 100, [write('a.ts', `${shared}${RETRY}`)]);
  session('namesake', 200, [write('docs/a.ts', SYNC), write('plan.md', SYNC)]);
  commit(300, 'Docs', { 'docs/a.ts': SYNC });
  commit(1000, 'By hand', { 'a.ts': `${shared}${SYNC}` });
  for (const target of ['HEAD', 'a.ts:1', 'a.ts:3', 'a.ts:9'])
    assert.deepEqual(await who(target), [], target);
  assert.deepEqual(await who('a.ts'), ['abandoned']);
  session('small', 2000, [edit('a.ts', shared, `${shared}import { join, dirname } from 'node:path';\n`)]);
  commit(3000, 'Mostly by hand', {
    'a.ts': `${shared}import { join, dirname } from 'node:path';\n${SYNC}${RETRY.toUpperCase()}`,
  });
  assert.match((await ask('HEAD')).note, /too weak/);
  assert.deepEqual(await who('a.ts:2'), ['small']);
});

test('of two sessions that wrote the same boilerplate, each has its own copy', async (t) => {
  const { commit, session, who } = authoring(t);
  const check = (name) => `test('${name}', async () => {\n${SYNC}});\n`;
  session('one', 100, [write('a.ts', check('one'))]);
  commit(200, 'One', { 'a.ts': check('one') });
  commit(2000, 'Two', { 'a.ts': check('one') + check('two') });
  assert.deepEqual([await who('HEAD'), await who('a.ts:13')], [[], []]);
  session('two', 1000, [bash(`cat >> a.ts <<'EOF'\n${check('two')}EOF`)]);
  assert.deepEqual([await who('a.ts:3'), await who('a.ts:13')], [['one'], ['two']]);
});

test('a session keeps a common line that it also removed elsewhere', async (t) => {
  const { commit, session, who } = authoring(t);
  commit(0, 'Start', { 'b.ts': SYNC });
  session('work', 100, [edit('b.ts', SYNC, ''), write('a.ts', RETRY)]);
  commit(200, 'Replace', { 'a.ts': RETRY, 'b.ts': '' });
  assert.deepEqual(await who('a.ts:4'), ['work']);
});

test('an older edit does not take the lines that a diff lines up with it', async (t) => {
  const { commit, session, who } = authoring(t);
  const check = 'if (error) {\n  throw new Error(error);\n}\n';
  session('older', 0, [edit('a.ts', 'read();\n', `read();\n${check}`)]);
  commit(100, 'Check', { 'a.ts': `read();\n${check}` });
  commit(200, 'By hand', { 'a.ts': `read();\n${check}spread();\n${check}` });
  assert.deepEqual([await who('a.ts:3'), await who('a.ts:7')], [['older'], []]);
});

test('a session that wrote many lines of a squashed commit is named, though others wrote more', async (t) => {
  const { commit, session, ask } = authoring(t);
  const lines = (from, count) =>
    Array.from({ length: count }, (_, at) => `export const limit${from + at} = ${at};\n`).join('');
  session('part', 0, [write('a.ts', lines(0, 60))]);
  commit(100, 'Squash', { 'a.ts': lines(0, 60) + lines(60, 340) });
  assert.match((await ask('HEAD')).causes[0].evidence, /wrote 60 of the 400 lines/);
});

test('an edit that the person rewound wrote nothing', async (t) => {
  const { box, ask } = authoring(t);
  const { user, say, use, result } = claudeSession();
  const records = [
    user(0, 'Start'),
    say(1, 'Ready.'),
    user(2, 'Sync'),
    use(3, 'w', 'Write', { file_path: '/project/a.ts', content: SYNC }),
    result(4, 'w', 'ok'),
    say(5, 'Done.'),
  ];
  const chain = records.map((record, at) => ({ ...record, parentUuid: records[at - 1]?.uuid ?? null }));
  box.write('a.ts', SYNC);
  box.write('../sessions/rewound.jsonl', chain);
  assert.equal((await ask('a.ts:2')).causes.length, 1);
  box.append('../sessions/rewound.jsonl', [user(6, 'Something else', { parentUuid: records[1].uuid })]);
  assert.deepEqual((await ask('a.ts:2')).causes, []);
});

test('a commit that only takes lines or files away leads to the session that did', async (t) => {
  const { box, commit, session, who } = authoring(t);
  commit(0, 'Start', { 'a.ts': SYNC + RETRY, 'b.ts': 'export const unused = true;\n' });
  session('cut', 100, [edit('a.ts', RETRY, '')]);
  commit(200, 'Cut', { 'a.ts': SYNC });
  assert.deepEqual(await who('HEAD'), ['cut']);
  session('deleted', 300, [bash('git rm b.ts')]);
  box.git('rm', 'b.ts');
  commit(400, 'Delete');
  assert.deepEqual([await who('HEAD'), await who('b.ts')], [['deleted'], ['deleted']]);
});

test("a patch, and a subagent's edit in a worktree, are found from any folder", async (t) => {
  const { box, commit, session, ask } = authoring(t);
  const input = `*** Begin Patch\n*** Add File: né w.ts\n${RETRY.trimEnd().replace(/^/gm, '+')}\n*** End Patch`;
  box.write('../sessions/rollout.jsonl', [
    codexRecord(0, 'session_meta', { id: 'codex', cwd: '/elsewhere/shop/src' }),
    codexRecord(1, 'event_msg', { type: 'user_message', message: 'Back off' }),
    codexRecord(2, 'response_item', { type: 'custom_tool_call', name: 'apply_patch', call_id: 'c', input }),
    codexRecord(3, 'response_item', { type: 'custom_tool_call_output', call_id: 'c', output: 'Success.' }),
  ]);
  session('parent', 100, [['Agent', { prompt: 'Write the sync' }]], { prompt: 'Orders are stale' });
  const helper = { agentId: 'a1', isSidechain: true, prompt: 'Write the sync' };
  session('parent', 110, [write('.claude/worktrees/w/src/sync.ts', SYNC)], helper);
  commit(1000, 'Both', { 'src/né w.ts': RETRY, 'src/sync.ts': SYNC });
  const fromSrc = async (target) =>
    (await ask(target, { cwd: box.path('src'), paths: ['../../sessions'] })).causes;
  const said = ({ run_id, request }) => [run_id, request];
  assert.deepEqual((await fromSrc('né w.ts:2:7')).map(said), [['codex', 'Back off']]);
  assert.deepEqual((await fromSrc('sync.ts#L2-L3')).map(said), [['parent', 'Orders are stale']]);
  assert.deepEqual((await fromSrc('sync.ts')).map(said), [['parent', 'Orders are stale']]);
});
