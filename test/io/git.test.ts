import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { test } from 'node:test';
import { hashesIn } from '../../src/analysis/cited-commits.ts';
import { linesAddedBy } from '../../src/io/git/added-lines.ts';
import { commitText, filesOf, resolveCommits } from '../../src/io/git/commits.ts';
import { change } from '../support/entries.ts';
import { repository } from '../support/repository.ts';
import { LOG, sandbox } from '../support/sandbox.ts';

test('the lines of a range leave out what was moved, repeated or merged in', (t) => {
  const box = sandbox(t);
  const commit = repository(box);
  const added = (range) => [...linesAddedBy(range, box.path('a b/log'), box.env)].toSorted();
  const first = commit(0, 'start', { 'a b/log': 'one\ntwo\n', '.gitattributes': 'log merge=union -diff\n' });
  box.git('branch', 'side');
  commit(1, 'on main', { 'a b/log': 'one\ntwo\nmain\n' });
  box.git('switch', 'side');
  commit(2, 'on side', { 'a b/log': 'two\none\n++ side\r\none\n' });
  box.git('merge', '--no-commit', 'main');
  box.append('a b/log', 'in the merge\n');
  commit(3, 'merge');
  box.append('a b/log', 'uncommitted\n');
  assert.deepEqual(added('main..HEAD'), ['++ side', 'in the merge']);
  assert.deepEqual(added('main'), ['main']);
  assert.deepEqual(added(first), ['one', 'two']);
  assert.deepEqual(added('HEAD..main'), []);
  assert.throws(() => added('nowhere..HEAD'), /nowhere\.\.HEAD/);
  for (const text of ['--output=x', 'a b', 'HEAD:log', '', 'a\nb'])
    assert.throws(() => added(text), /is not a git revision/);
});

test('no git and no repository each have a message', (t) => {
  const box = sandbox(t);
  const file = box.write('log', '');
  assert.throws(() => linesAddedBy('HEAD', file, box.env), /project is not in a git repository/);
  assert.throws(() => linesAddedBy('HEAD', file, { PATH: box.home }), /git is not installed/);
});

test("reading runs none of the repository's programs, and fetches nothing", async (t) => {
  const box = sandbox(t);
  const commit = repository(box);
  const old = commit(0, 'start', { file: 'one\n', '.gitattributes': 'file diff=own\n' });
  commit(1, 'next', { file: 'two\n' });
  box.git('config', 'uploadpack.allowFilter', 'true');
  box.git('clone', '--filter=blob:none', `file://${box.cwd}`, '../partial');
  const program = box.write('../program', `#!/bin/sh\ntouch ${box.path('ran')}\n`);
  chmodSync(program, 0o755);
  for (const name of ['core.pager', 'core.fsmonitor', 'diff.external', 'diff.own.textconv'])
    box.git('config', name, program);
  assert.match(await commitText(box, old), /start[^]*\n\+one\n/);
  assert.deepEqual(await filesOf(box, 'HEAD'), [{ path: 'file', added: 1, removed: 1 }]);
  assert.deepEqual([...linesAddedBy('HEAD', box.path('file'), box.env)], ['two']);
  assert.equal(box.exists('ran'), false);
  const partial = { cwd: box.path('../partial'), env: box.env };
  assert.deepEqual(await resolveCommits(partial, [old.slice(0, 7), 'a1'.repeat(20)]), [old, undefined]);
  await assert.rejects(commitText(partial, old), /^AuditError: git: /);
});

test('a hash is told from ids, numbers and words', () => {
  const cited = {
    'Fixed in 3f818d5.': ['3f818d5'],
    'pushed (3f818d5), then `af0a530` and 3f818d5': ['3f818d5', 'af0a530'],
    'Committed 8496951, pushed': ['8496951'],
    'main@af0a530 3f818d5..bd615f1': ['af0a530', '3f818d5', 'bd615f1'],
    'https://example.com/a/b/commit/af0a530': ['af0a530'],
    'bd-3f818d5 3f818d5-x int_3f818d5 #ff00aa80 0x3f818d5 3f818d5.png /tmp/3f818d5': [],
    'defaced on 20260824, 1234567 rows, 1.2345678e9, 1000000e3': [],
    '6b0d549b-1111-4222-8333-a44444444444, session 6b0d549b, d41d8cd98f00b204e9800998ecf8427e': [],
  };
  for (const [text, hashes] of Object.entries(cited)) assert.deepEqual(hashesIn(text), hashes, text);
});

test('show looks up the commits that a close cites', (t) => {
  const box = sandbox(t);
  const commit = repository(box);
  commit(0, 'start', { 'old.ts': 'one\ntwo\nthree\n' });
  box.git('mv', 'old.ts', 'né w.ts');
  const hash = commit(1, 'Retry \x1b[31mtwice', { 'né w.ts': 'one\ntwo\nthree\nfour\n' });
  box.project([change(1, 'bd-1', 'closed', `commit ${hash.slice(0, 8)}, after 3f818d5`)]);
  const { stdout } = box.run(['show', 'int-1']);
  assert.match(
    stdout,
    /Cited commits\n\w{8} Retry .+twice .*\n +né w\.ts \+1\n3f818d5 this clone does not have it/,
  );
  assert.ok(!stdout.includes('\x1b'));
  const [{ cited_commits }] = box.json(['show', 'int-1', box.path(LOG), '--json', '-C', box.home]);
  assert.deepEqual(
    cited_commits.map((one) => one.hash),
    [hash, null],
  );
});
