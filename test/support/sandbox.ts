import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseStrictly } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';
import { rowAt } from '../../src/index/rows.ts';
import { Store } from '../../src/ingest/store.ts';
import { jsonLines } from './entries.ts';
import { Terminal } from './terminal.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const BIN = join(ROOT, 'bin/auditlens.js');
export const LOG = '.beads/interactions.jsonl';
export const caseFile = (name) => join(ROOT, 'test/fixtures/cases', name);

export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export async function rowsOf(store, query = '') {
  const records = await selectAll(store, parseStrictly(query));
  return Array.from(records, (record) => rowAt(store.index, record));
}

/** A project folder and a home of their own, removed when the test ends. Nothing of the real environment gets in. */
export function sandbox(test) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'auditlens-test-')));
  const [cwd, home, temp] = ['project', 'home', 'tmp'].map((name) => join(root, name));
  for (const folder of [cwd, home, temp]) mkdirSync(folder);
  const closers = [];
  test.after(async () => {
    for (const close of closers) await close();
    rmSync(root, { recursive: true, force: true });
  });
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: home,
    TMPDIR: temp,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    GIT_CONFIG_NOSYSTEM: '1',
    BEADS_ACTOR: 'dev',
    LANG: 'C.UTF-8',
    TZ: 'UTC',
  };
  const bytes = (content) => (Array.isArray(content) ? jsonLines(content) : content);

  const box = {
    cwd,
    home,
    env,
    path: (name) => resolve(cwd, name),
    exists: (name) => existsSync(box.path(name)),
    read: (name) => readFileSync(box.path(name), 'utf8'),
    entries: (name = LOG) => parseLines(box.read(name)),
    labels: (name = LOG) => box.entries(name).filter(({ kind }) => kind === 'label'),
    append: (name, content) => appendFileSync(box.path(name), bytes(content)),
    write(name, content) {
      mkdirSync(dirname(box.path(name)), { recursive: true });
      writeFileSync(box.path(name), bytes(content));
      return box.path(name);
    },
    /** A Beads workspace with these entries in its log. */
    project(entries, { isGateOpen = true } = {}) {
      box.write('.beads/metadata.json', '{"backend":"dolt"}');
      if (isGateOpen) box.write('.beads/config.yaml', 'audit.enabled: true\n');
      if (entries) box.write(LOG, entries);
      return box;
    },
    run(args, { input, env: more, ...options } = {}) {
      const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
      return spawnSync(process.execPath, [BIN, ...args], {
        cwd,
        env: { ...env, ...more },
        input,
        stdio,
        encoding: 'utf8',
        maxBuffer: 2 ** 30,
        ...options,
      });
    },
    /** What a command prints, as JSON lines. Throws if it fails. */
    json(args, options) {
      const { status, stdout, stderr } = box.run(args, options);
      if (status !== 0) throw new Error(`auditlens ${args.join(' ')} ended with ${status}: ${stderr}`);
      return parseLines(stdout);
    },
    list: (...args) => box.json(['list', '--json', ...args]),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', ...args], {
        cwd,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }),
    async store(paths = [], options = {}) {
      const store = await Store.open({ cwd, env, paths, ...options });
      closers.push(() => store.close());
      return store;
    },
    spawn(command, args, { env: more, ...options } = {}) {
      const terminal = new Terminal(command, args, { cwd, env: { ...env, ...more }, ...options });
      closers.push(() => terminal.close());
      return terminal;
    },
    /** The built explorer on a pseudo-terminal, once its log is loaded. */
    async explore(args = [], options = {}) {
      const terminal = box.spawn(process.execPath, [BIN, ...args], options);
      await terminal.waitFor(/\d entr(?:y|ies)/);
      return terminal;
    },
  };
  return box;
}
