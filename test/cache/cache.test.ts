import assert from 'node:assert/strict';
import fs, { cpSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { execFile, spawnSync } from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { digestOfFolder } from '../../src/formats/transcripts/workplace.ts';
import { appendLines } from '../../src/io/appender.ts';
import { cacheBytes, cacheFiles, cacheFolderOf, EAGER, untilSettled, withLoaded } from '../support/cache.ts';
import { at, call, change, fakeKey, ids, jsonLines, label, tool } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { BIN, LOG, parseLines, ROOT, rowsOf, sandbox } from '../support/sandbox.ts';
import { claudeSession, claudeTurn } from '../support/transcripts.ts';

const PADDING = 'the usual words of an agent, '.repeat(100);
const KEY = fakeKey('ghp_', 36);
const numbered = (length, make) => Array.from({ length }, (_, index) => make(index + 1));
const longCalls = (length) => numbered(length, (number) => call(number, { prompt: PADDING }));

function transcript(box, name, word = 'usual') {
  const options = { sessionId: name, cwd: box.cwd };
  const turns = numbered(20, (turn) => claudeTurn(turn * 10, `${word} ${PADDING.repeat(3)}`, 'ls', options));
  return box.write(`claude/${name}.jsonl`, turns.flat());
}

/** Replaces a function of `fs` for the sources too. */
function spy(t, name, replacement) {
  const original = fs[name];
  fs[name] = (...args) => replacement(original, ...args);
  syncBuiltinESMExports();
  const undo = () => {
    fs[name] = original;
    syncBuiltinESMExports();
  };
  t.after(undo);
  return undo;
}

async function bytesReadFrom(t, path, work) {
  const { ino } = statSync(path);
  let bytes = 0;
  const undo = spy(t, 'readSync', (read, fd, ...rest) => {
    const length = read(fd, ...rest);
    if (fs.fstatSync(fd).ino === ino) bytes += length;
    return length;
  });
  await work();
  undo();
  return bytes;
}

test('a log is not read again, not even after a label of our own', async (t) => {
  const box = sandbox(t).project(longCalls(1000));
  const path = box.path(LOG);
  const share = async (use) =>
    (await bytesReadFrom(t, path, () => withLoaded(box, {}, use))) / statSync(path).size;
  await untilSettled([path]);
  assert.ok((await share()) > 1);
  assert.ok((await share(() => appendLines(path, [JSON.stringify(label(2000, 1, 'good'))]))) < 0.2);
  assert.ok((await share(({ index }) => assert.equal(index.verdictOf(index.find('int-1')), 'good'))) < 0.2);
});

test('of a log with a damaged line, only that line is read again', async (t) => {
  const lines = jsonLines(longCalls(1000)).replace('"id":"int-7"', '"id":int-7');
  const box = sandbox(t);
  const path = box.write('log.jsonl', lines);
  const tuning = { ...EAGER, sliceBytes: 2 ** 20 };
  await untilSettled([path]);
  const problems = await withLoaded(box, { paths: [path], tuning }, (store) => store.problems());
  assert.deepEqual(
    problems.map(({ line }) => line),
    [7],
  );
  const again = () =>
    withLoaded(box, { paths: [path], tuning }, ({ problemCount }) => assert.equal(problemCount, 1));
  assert.ok((await bytesReadFrom(t, path, again)) < lines.length / 10);
  assert.deepEqual(await withLoaded(box, { paths: [path], tuning }, (store) => store.problems()), problems);
});

test('small transcripts are kept only as far as the large ones leave room in a tenth', async (t) => {
  const box = sandbox(t);
  const small = (name) =>
    box.write(`claude/${name}.jsonl`, claudeTurn(1, 'hello', 'ls', { sessionId: name, cwd: box.cwd }));
  const paths = [small('tiny'), ...numbered(4, (number) => transcript(box, `large-${number}`))];
  const sizeOfAll = () => paths.reduce((sum, path) => sum + statSync(path).size, 0);
  await untilSettled(paths);
  await withLoaded(box, { paths: ['claude'] });
  assert.equal(cacheFiles(box).length, 5);

  paths.push(...numbered(100, (number) => small(`tiny-${number}`)));
  await untilSettled(paths);
  await withLoaded(box, { paths: ['claude'] });
  assert.equal(cacheFiles(box).length, 4);
  assert.ok(cacheBytes(box) < sizeOfAll() / 10);
});

test('an unchanged transcript is not read again, nor searched for a word that it lacks', async (t) => {
  const box = sandbox(t);
  const paths = [transcript(box, 'agent-1', 'zeppelin'), transcript(box, 'agent-2')];
  await untilSettled(paths);
  const search = () =>
    withLoaded(box, { paths: ['claude'] }, async (store) =>
      assert.equal((await rowsOf(store, 'Zeppelin')).length, 20),
    );
  await search();
  assert.ok((await bytesReadFrom(t, paths[1], search)) < 1000);
});

test('a cached transcript is followed as it grows', async (t) => {
  const box = sandbox(t);
  const path = transcript(box, 'one');
  await untilSettled([path]);
  await withLoaded(box, { paths: ['claude'] }, (store) => rowsOf(store, 'zeppelin'));
  await withLoaded(box, { paths: ['claude'] }, async (store) => {
    assert.deepEqual(await rowsOf(store, 'zeppelin'), []);
    box.append(path, claudeTurn(900, 'a zeppelin', 'ls', { sessionId: 'one', cwd: box.cwd }));
    assert.equal((await rowsOf(store, 'zeppelin')).length, 1);
    assert.equal((await rowsOf(store)).length, 42);
  });
});

test('a transcript is read again when a file that it is read with has changed', async (t) => {
  const box = sandbox(t);
  const root = box.write('tmp/shop/.project_root', '/work/shop');
  const path = box.write('tmp/shop/chats/session-1.jsonl', [
    { sessionId: 'one', projectHash: digestOfFolder('/work/shop'), startTime: at(1) },
    { id: 'a', type: 'user', timestamp: at(2), content: `look in /work/shop ${PADDING.repeat(20)}` },
    { id: 'b', type: 'gemini', timestamp: at(3), content: 'Done.' },
  ]);
  const projects = () =>
    withLoaded(box, { paths: [path] }, ({ index }) => index.valueOf('project', index.sessions.all[0]));
  await untilSettled([root, path]);
  assert.equal(await projects(), '/work/shop');
  assert.equal(cacheFiles(box).length, 1);
  rmSync(root);
  assert.equal(await projects(), '');
});

test('the cache is private, and holds no prose and no secret', async (t) => {
  const planted = ['swordfish', KEY];
  const entries = numbered(50, (number) => {
    const word = planted[number % 2];
    return [
      call(number * 10, { prompt: `${word} ${PADDING}`, actor: `Dr ${word}`, model: KEY, issue_id: KEY }),
      tool(number * 10 + 1, { error: word, extra: { file_path: `/${word}`, scenario_name: word } }),
      change(number * 10 + 2, 'bd-1', word, word, word),
      label(number * 10 + 3, number * 10, word, { reason: word, extra: { correction: word } }),
      ...(number === 25 ? [call(number * 10 + 4, { created_at: word })] : []),
    ];
  });
  const box = sandbox(t).project(entries.flat());
  const { user, use, result, say } = claudeSession({
    cwd: `${box.cwd}/swordfish`,
    gitBranch: `swordfish/${KEY}`,
  });
  const path = box.write('../home/.claude/projects/p/one.jsonl', [
    user(1, `swordfish ${KEY}`),
    use(2, 'a', 'Write', { file_path: `/swordfish/${KEY}`, content: 'swordfish' }),
    result(3, 'a', `swordfish ${PADDING.repeat(40)}`, { is_error: true }),
    say(4, 'swordfish'),
    { type: 'ai-title', aiTitle: 'swordfish', sessionId: 'session-1' },
  ]);
  await untilSettled([path, box.path(LOG)]);
  await withLoaded(box, { transcripts: true }, (store) => rowsOf(store, 'swordfish'));

  const files = cacheFiles(box);
  assert.deepEqual(files.map((file) => file.split('.').at(-1)).toSorted(), [
    'blocks',
    'list',
    'places',
    'steps',
    'words',
  ]);
  assert.equal(statSync(cacheFolderOf(box)).mode & 0o777, 0o700);
  // Whatever is compressed in them is looked into as well.
  const inflated = (bytes) =>
    Array.from(bytes.keys()).flatMap((start) => {
      try {
        return zlib.inflateRawSync(bytes.subarray(start), { finishFlush: zlib.constants.Z_SYNC_FLUSH });
      } catch {
        return [];
      }
    });
  const texts = files.map((file) => {
    assert.equal(statSync(file).mode & 0o777, 0o600);
    return Buffer.concat([readFileSync(file), ...inflated(readFileSync(file))]).toString('latin1');
  });
  assert.match(texts.join(''), /"type":"tool-call"/);
  for (const word of [...planted, 'usual']) assert.ok(!texts.join('').includes(word), word);
});

test('the cache of short lines as bd writes them is under a tenth of them', async (t) => {
  const random = seeded(1);
  const entries = numbered(20_000, (number) => ({
    ...change(
      number,
      `shop-${(number >> 1).toString(36)}`,
      random.pick(['closed', 'in_progress']),
      'a reason '.repeat(9),
    ),
    id: `int-${random.hex(32)}`,
    created_at: at(number * 100).replace('Z', `.${100_000_000 + random.below(899_999_999)}Z`),
  }));
  const box = sandbox(t).project(entries);
  await withLoaded(box, { tuning: {} });
  const { size } = statSync(box.path(LOG));
  assert.ok(size / entries.length < 320);
  assert.ok(cacheBytes(box) > size / 20 && cacheBytes(box) < size / 10, `${cacheBytes(box)} of ${size}`);
});

test('the cache skips small inputs, forgets sources that are gone, and keeps within its bound', async (t) => {
  const box = sandbox(t);
  const paths = ['one', 'two'].map((name) => transcript(box, name));
  await untilSettled(paths);
  await withLoaded(box, { paths: ['claude'], tuning: {} });
  assert.deepEqual(cacheFiles(box), []);
  await withLoaded(box, { paths: ['claude'] });
  assert.equal(cacheFiles(box).length, 2);
  rmSync(paths[0]);
  await withLoaded(box, { paths: ['claude'], tuning: {} });
  const [old, ...others] = cacheFiles(box);
  assert.deepEqual(others, []);

  await untilSettled([transcript(box, 'three')]);
  const tuning = { ...EAGER, mostCacheBytes: cacheBytes(box) * 1.5 };
  await withLoaded(box, { paths: ['claude/three.jsonl'], tuning });
  assert.deepEqual(
    cacheFiles(box).map((path) => path === old),
    [false],
  );
});

test('a full or read-only disk changes nothing, and leaves no draft', async (t) => {
  const box = sandbox(t).project(longCalls(100));
  await untilSettled([transcript(box, 'one'), box.path(LOG)]);
  const rows = (more) => withLoaded(box, { paths: [LOG, 'claude'], ...more }, rowsOf);
  const plain = await rows({ withoutCache: true });
  for (const [name, code, good] of [
    ['mkdirSync', 'EROFS', 0],
    ['renameSync', 'EROFS', 0],
    ['writeFileSync', 'ENOSPC', 0],
    ['writeFileSync', 'ENOSPC', 3],
  ]) {
    let calls = 0;
    const undo = spy(t, name, (original, ...args) => {
      if (calls++ < good) return original(...args);
      throw Object.assign(new Error(code), { code });
    });
    assert.deepEqual(await rows(), plain);
    undo();
    assert.ok(calls > good);
    assert.deepEqual(cacheFiles(box), []);
  }
});

test('a text that is gone from its source when it is needed is noticed', async (t) => {
  const box = sandbox(t).project([label(500, 1, 'bad', { reason: 'too slow' }), ...longCalls(100)]);
  await withLoaded(box, {});
  await withLoaded(box, {}, ({ index }) => {
    box.write(LOG, longCalls(100));
    assert.equal(index.labels.standing(index.find('int-1'))[0].reason, '');
    assert.ok(index.hasLostText && index.isStale);
  });
});

test('commands use the cache of their own build alone, and check never does', async (t) => {
  const box = sandbox(t).project(longCalls(1600));
  await untilSettled([box.path(LOG)]);
  assert.equal(box.run(['check']).status, 0);
  assert.deepEqual(cacheFiles(box), []);
  const rows = box.list('-n', '3');
  const inodes = () => cacheFiles(box).map((path) => statSync(path).ino);
  const first = inodes();
  assert.equal(first.length, 2);
  assert.deepEqual(box.list('-n', '3'), rows);
  assert.deepEqual(inodes(), first);

  for (const folder of ['bin', 'dist'])
    cpSync(join(ROOT, folder), box.path(`other/${folder}`), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), box.path('other/node_modules'));
  writeFileSync(box.path('other/dist/worker.cjs'), '// another version', { flag: 'a' });
  const { cwd, env } = box;
  const other = spawnSync(process.execPath, ['other/bin/auditlens.js', 'list', '--json', '-n', '3'], {
    cwd,
    env,
  });
  assert.equal(other.stdout.toString(), jsonLines(rows));
  assert.notEqual(inodes()[0], first[0]);
});

test('a command whose reader goes early keeps what it read', async (t) => {
  const box = sandbox(t).project(longCalls(1600));
  await untilSettled([box.path(LOG), ...numbered(25, (number) => transcript(box, `agent-${number}`))]);
  const { cwd, env } = box;
  spawnSync('sh', ['-c', `"$0" "$1" list --json ${LOG} claude | head -n 1`, process.execPath, BIN], {
    cwd,
    env,
  });
  const kinds = cacheFiles(box).map((file) => file.split('.').at(-1));
  assert.deepEqual(kinds.toSorted(), ['blocks', 'list', ...numbered(25, () => 'steps')]);
});

test('processes that fill the cache at once each give the right answer, and leave it whole', async (t) => {
  const box = sandbox(t).project(longCalls(1600));
  await untilSettled([box.path(LOG)]);
  const { cwd, env } = box;
  const list = () => promisify(execFile)(process.execPath, [BIN, 'list', '--json', '-n', '3'], { cwd, env });
  const outputs = await Promise.all([list(), list(), list()]);
  const inodes = () => cacheFiles(box).map((path) => statSync(path).ino);
  const left = inodes();
  for (const { stdout, stderr } of [...outputs, await list()])
    assert.deepEqual([parseLines(stdout).map(({ id }) => id), stderr], [ids(longCalls(1600).slice(-3)), '']);
  assert.equal(left.length, 2);
  assert.deepEqual(inodes(), left);
});
