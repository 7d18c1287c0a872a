// Installs the package as a user would, outside the checkout. It needs the npm registry, so it is not part of `npm test`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { calls } from '../support/entries.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { exchangeRow, exchangeTable } from '../support/stores.ts';

/** npm keeps the real environment, for its registry and its cache; a compiler is made to fail. */
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--loglevel=error'], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, CC: 'false', CXX: 'false' },
  });

const SOURCES = {
  'a tarball': (box) => {
    const [{ filename, files }] = JSON.parse(npm(ROOT, 'pack', '--json', '--pack-destination', box.cwd));
    const names = files.map(({ path }) => path);
    assert.deepEqual(names.filter((name) => !name.startsWith('dist/')).toSorted(), [
      'LICENSE',
      'README.md',
      'bin/auditlens.js',
      'bin/code-cache.js',
      'bin/package.json',
      'package.json',
    ]);
    assert.ok(names.includes('dist/THIRD-PARTY-NOTICES.txt'));
    return `./${filename}`;
  },
  'a git URL': () => `git+file://${ROOT}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the explorer, the commands and the library work`, async (t) => {
    const box = sandbox(t).project(calls(2));
    box.write('package.json', '{"type":"module"}');
    npm(box.cwd, 'install', source(box));
    const run = (command, ...args) =>
      execFileSync(command, args, { cwd: box.cwd, env: box.env, encoding: 'utf8' });
    const bin = box.path('node_modules/.bin/auditlens');

    const screen = box.spawn(bin, []);
    await screen.waitFor('2 entries');
    await screen.press('/promt\rlgood\rwell put\r', 'Saved good');

    box.write(
      'use.ts',
      "import { openLog, type Row } from 'auditlens';\nconst rows: Row[] = await (await openLog()).query('reason:put');\nconsole.log(rows[0]?.verdict);\n",
    );
    run(
      join(ROOT, 'node_modules/.bin/tsc'),
      'use.ts',
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
    );
    assert.equal(run(process.execPath, 'use.js'), 'good\n');

    const table = exchangeTable(box.path('db'));
    table.add([exchangeRow(1)]);
    table.database.close();
    assert.match(run(bin, 'list', 'db'), /question 1/);
  });
}

const { OTHER_NODE } = process.env;

test('a tarball runs on another patch release of the Node that built it', { skip: !OTHER_NODE }, (t) => {
  const box = sandbox(t).project(calls(2));
  box.write('package.json', '{}');
  npm(box.cwd, 'install', SOURCES['a tarball'](box));
  const run = (...args) => execFileSync(OTHER_NODE, args, { cwd: box.cwd, env: box.env, encoding: 'utf8' });
  assert.notEqual(run('--version').trim(), process.version);
  const listed = run(box.path('node_modules/.bin/auditlens'), 'list', '--json');
  assert.equal(listed.trim().split('\n').length, 2);
});
