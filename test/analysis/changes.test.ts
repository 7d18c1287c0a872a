import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commitsMadeBy } from '../../src/analysis/changes/made-commits.ts';
import { shellWrites } from '../../src/formats/writes/shell-writes.ts';
import { commandsRunBy } from '../../src/text/shell.ts';
import { openLog } from '../../src/index.ts';
import { scriptMayChange } from '../../src/model/may-change.ts';
import { authoring, bash, edit, RETRY, SYNC, write } from '../support/authoring.ts';

const commandsOf = (script) => (scriptMayChange(script) ? commandsRunBy(script) : []);

test('a shell script writes what its own text says', () => {
  const scripts = {
    "cat > a <<'EOF'\nit's > $x\nEOF": [['a', undefined, "it's > $x\n"]],
    'cd src && cat <<-END >>"a b" 2>/dev/null\none\n\tEND\nls': [['src/a b', '', 'one\n']],
    'D=/w; cat <<EOF | sudo tee -a $D/a b >/dev/null\none\nEOF': [
      ['/w/a', '', 'one\n'],
      ['b', '', 'one\n'],
    ],
    "echo one two >> a; printf '%s\\n' x y > b": [
      ['a', '', 'one two\n'],
      ['b', undefined, 'x\ny\n'],
    ],
    'bash -lc "echo one > a"': [['a', undefined, 'one\n']],
    "sed -i '' -e 's/a\\.b/c/g' one two": [
      ['one', 'a.b', 'c'],
      ['two', 'a.b', 'c'],
    ],
    "perl -pi -e 's|x|y|' a": [['a', 'x', 'y']],
    "git apply <<'P'\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n k\n-x\n+y\nP": [['a', 'k\nx\n', 'k\ny\n']],
    "apply_patch <<'P'\n*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** Delete File: c\n*** End Patch\nP":
      [
        ['b', 'x\n', 'y\n'],
        ['c', undefined, ''],
      ],
    "python3 - <<'E'\n# it's short\np='a.go'\ns=open(p).read()\nold='''x\\n'''\nnew='''y'''\nopen(p,'w').write(s.replace(old,new).replace('q', 'r'))\nE":
      [
        ['a.go', 'x\n', 'y'],
        ['a.go', 'q', 'r'],
      ],
    [`sed -i 's/${'\\a'.repeat(60)}' unfinished`]: [],
    'rm -f a; git rm --cached b; rm *.o': [['a', undefined, '']],
    "cat <<EOF\none\nEOF\necho 'a > b'; ls > list; echo no >&2; sed 's/a/b/' c": [],
    "git commit -F - <<EOF\necho one > a\nEOF\npython3 - <<E\nprint(open('a.go').read(), '''x\ny''')\nE": [],
  };
  for (const [script, expected] of Object.entries(scripts)) {
    const writes = shellWrites(commandsOf(script));
    const found = writes.flatMap(({ path, hunks }) =>
      hunks.map(({ before, after }) => [path, before, after]),
    );
    assert.deepEqual(found, expected, script);
  }
});

test('a commit is known by what git printed, or else by its command', () => {
  const made = (script, output, hasFailed = false) =>
    commitsMadeBy(commandsOf(script), output, hasFailed).map(({ hash, subject }) => [hash, subject]);
  assert.deepEqual(made('git -C x commit -m a', '[fix/a (root-commit) 3f818d5] One\n 1 file'), [
    ['3f818d5', 'One'],
  ]);
  assert.deepEqual(made('git commit', '{"output":"[main 3f818d5] One\\n 1 file"}'), [['3f818d5', 'One']]);
  const quiet = `git commit -qm "$(cat <<'EOF'\nSay "one" (1)\n\nBody\nEOF\n)" && git log --oneline`;
  assert.deepEqual(made(quiet, 'af0a530 Say "one" (1)\n3f818d5 Older'), [['af0a530', 'Say "one" (1)']]);
  assert.deepEqual(made('git commit -q -F - <<E\nOne\nE', ''), [[undefined, 'One']]);
  assert.deepEqual(made('git commit -m One | tail', 'nothing to commit, working tree clean'), []);
  assert.deepEqual(made('git commit -m One', 'lint failed', true), []);
  assert.deepEqual(made("grep 'git commit' log", '[main 3f818d5] One'), []);
});

test('a session lists the files that it changed and the commits that it made', async (t) => {
  const { box, session } = authoring(t);
  const path = session('work', 0, [
    write('a.ts', SYNC),
    write('a.ts', SYNC + RETRY),
    edit('src/b.ts', 'kept\nold\nolder', 'kept\nnew'),
    edit('c.ts', 'x', 'y', 'String not found', { is_error: true }),
    bash('git commit -am One', '[main 3f818d5] One'),
    bash('git commit --amend -m Better', '[main af0a530] Better'),
  ]);
  const log = await openLog(path, { env: box.env });
  t.after(log.close);
  const calls = (await log.query('kind:tool_call')).map(({ id }) => id);
  assert.deepEqual(await log.changes(calls[0]), {
    files: [
      { path: 'a.ts', added: 12, removed: 0, entry_id: calls[1] },
      { path: 'src/b.ts', added: 1, removed: 2, entry_id: calls[2] },
    ],
    commits: [{ hash: 'af0a530', subject: 'Better', entry_id: calls[5] }],
  });
});
