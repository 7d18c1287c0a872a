import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findWorkspace } from '../../src/formats/beads/workspace.ts';
import { sandbox } from '../support/sandbox.ts';

const META = 'metadata.json';
const WORKTREE = {
  'main/.git/worktrees/w/commondir': '../..',
  'w/.git': 'gitdir: ../main/.git/worktrees/w\n',
};

const CASES = [
  ['walks up', { [`.beads/${META}`]: '', 'a/b/x': '' }, 'a/b', '.beads'],
  [
    'passes a folder with only a log',
    { [`.beads/${META}`]: '', 'a/.beads/interactions.jsonl': '' },
    'a',
    '.beads',
  ],
  ['stops at the git root', { [`.beads/${META}`]: '', 'a/.git/HEAD': '' }, 'a', undefined],
  [
    'follows a redirect',
    { 'a/.beads/redirect': '# moved\n\n../b/.beads\n', 'b/.beads/config.yaml': '' },
    'a',
    'b/.beads',
  ],
  ['ignores a redirect to nowhere', { '.beads/redirect': 'gone', '.beads/beads.db': '' }, '.', '.beads'],
  [
    "prefers the shared database to a worktree's checkout",
    { ...WORKTREE, 'main/.beads/dolt/x': '', [`w/.beads/${META}`]: '' },
    'w',
    'main/.beads',
  ],
  [
    "uses a worktree's own database",
    { ...WORKTREE, 'main/.beads/dolt/x': '', 'w/.beads/dolt/x': '' },
    'w',
    'w/.beads',
  ],
  ['takes BEADS_DIR first', { [`.beads/${META}`]: '', [`other/${META}`]: '' }, '.', 'other', 'other'],
  ['finds nothing when BEADS_DIR is wrong', { [`.beads/${META}`]: '' }, '.', undefined, 'gone'],
];

for (const [name, files, start, expected, BEADS_DIR] of CASES) {
  test(`discovery ${name}`, (t) => {
    const box = sandbox(t);
    for (const [path, content] of Object.entries(files)) box.write(path, content);
    assert.equal(
      findWorkspace({ cwd: box.path(start), env: { ...box.env, BEADS_DIR } }),
      expected && box.path(expected),
    );
  });
}
