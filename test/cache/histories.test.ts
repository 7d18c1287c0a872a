import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { appendLines } from '../../src/io/appender.ts';
import {
  answersOf,
  cacheFiles,
  damageCache,
  rewriteInPlace,
  untilSettled,
  withLoaded,
} from '../support/cache.ts';
import { call, change, label, tool } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { LOG, sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcripts.ts';

const PADDING = 'the usual words of an agent, '.repeat(40);

/** After each event, a run with the cache, which is often two at once, must tell just what one without it does. */
async function compareAfterEach(box, random, events, { sources, options, queries }) {
  const names = Object.keys(events);
  const order = [...names, ...names]
    .map((name) => [random.next(), name])
    .toSorted(([one], [other]) => one - other);
  const history = [];
  for (const name of ['nothing', 'nothing', ...order.map(([, event]) => event)]) {
    await events[name]();
    history.push(name);
    if (history.length < 3 || random.chance(0.6)) await untilSettled(sources());
    const own = options();
    const answers = (more) => withLoaded(box, { ...own, ...more }, (store) => answersOf(store, queries));
    const cached = await Promise.all(random.chance(0.2) ? [answers(), answers()] : [answers()]);
    const plain = await answers({ withoutCache: true });
    for (const answer of cached) assert.deepEqual(answer, plain, history.join(', '));
    if (history.length === 2) assert.notDeepEqual(cacheFiles(box), []);
  }
}

for (const seed of [1, 2]) {
  test(`the cache changes no answer about a Beads log (history ${seed})`, async (t) => {
    const [box, random] = [sandbox(t), seeded(seed)];
    let count = 0;
    const opinion = () =>
      label(++count, 1 + random.below(count), random.pick(['good', 'bad', 'too slow', 'retracted']), {
        actor: random.pick(['ana', 'Bo Li']),
        reason: random.pick(['', `reason é ${count}`]),
        extra: random.chance(0.2) ? { correction: `better ${count}` } : undefined,
      });
    const entry = () =>
      random.pick([
        () => call(++count, { model: 'model-a', prompt: PADDING, issue_id: `bd-${random.below(9)}` }),
        () => call(++count, { created_at: undefined, response: PADDING }),
        () => call(1 + random.below(count), { prompt: random.pick([PADDING, `${PADDING} again`]) }),
        () =>
          tool(++count, {
            exit_code: random.below(3) - 1,
            extra: { file_path: `a b/${count % 5}`, output: PADDING },
          }),
        () =>
          change(++count, `bd-${random.below(9)}`, random.pick(['closed', 'open', 'a new title']), PADDING),
        opinion,
      ])();
    const entries = (length) => Array.from({ length }, entry);
    const path = box.project(entries(150)).path(LOG);
    const checkOut = (edit) => {
      const lines = box.read(LOG).split('\n');
      lines.splice(1 + random.below(lines.length - 4), 1, edit);
      renameSync(box.write('next', lines.join('\n')), path);
    };
    const events = {
      nothing() {},
      append: () => box.append(LOG, entries(1 + random.below(40))),
      'torn line': () => box.append(LOG, '{"id":"int-torn","kind":"llm'),
      truncation: () => truncateSync(path, Math.floor(statSync(path).size * (0.8 + random.next() / 5))),
      'rewrite of the same size': () => rewriteInPlace(path, 'model-a', 'model-b', random),
      checkout: () => checkOut(JSON.stringify(entry())),
      conflict: () => checkOut('<<<<<<< HEAD'),
      'own label': async () => {
        await untilSettled([path]);
        await withLoaded(box, {}, () => appendLines(path, [JSON.stringify(opinion())]));
      },
      'own label after a rewrite': async () => {
        await untilSettled([path]);
        await withLoaded(box, {}, () => {
          rewriteInPlace(path, 'model-a', 'model-c', random);
          appendLines(path, [JSON.stringify(opinion())]);
        });
      },
      'damaged cache': () => damageCache(box, random),
    };
    const queries = ['reason', 'better', 'label:"too slow"', 'to:"a new title"', 'file:3', 'is:flagged'];
    await compareAfterEach(box, random, events, { sources: () => [path], options: () => ({}), queries });
  });

  test(`the cache changes no answer about transcripts (history ${seed})`, async (t) => {
    const [box, random] = [sandbox(t), seeded(seed)];
    const [files, spill] = [new Map(), box.write('../home/.claude/projects/p/s0/tool-results/big.txt', 'ok')];
    let second = 0;
    const turn = (sessionId, cwd) => {
      const { user, say, use, result, record } = claudeSession({
        sessionId,
        cwd,
        gitBranch: `fix/größe-${sessionId}`,
      });
      const [at, id] = [(second += 10), `call-${second}`];
      const isSpilled = sessionId === 's0' && random.chance(0.3);
      const output = isSpilled
        ? `<persisted-output>\nOutput too large (1MB). Full output saved to: ${spill}\n`
        : `${PADDING.repeat(22)} ${random.pick(['zebra', 'Zébra', 'z\\u0065bra', 'horse', 'horse', 'horse'])}`;
      return [
        user(at, `${random.pick(['please', 'no, that is wrong'])} word${at}`),
        random.chance(0.5)
          ? use(at + 1, id, 'Bash', { command: 'npm test | tail' })
          : use(at + 1, id, 'Edit', {
              file_path: `${cwd}/my notes/${at % 7}.md`,
              old_string: 'a',
              new_string: 'b',
            }),
        result(at + 2, id, output, { is_error: random.chance(0.2) }),
        record('novelty', at + 3),
        say(at + 4, 'Done.'),
      ];
    };
    const place = () => random.pick([box.cwd, box.cwd, '/else where']);
    const add = (earlier = '') => {
      const [name, cwd] = [`s${second === 0 ? 0 : second}`, place()];
      const path = box.write(`../home/.claude/projects/p/${name}.jsonl`, earlier);
      files.set(path, name);
      for (let turns = 0; turns < 4; turns++) box.append(path, turn(name, cwd));
    };
    // With few files each is read as if it were live, and with more they are read in jobs.
    for (let count = 0; count < (seed === 1 ? 3 : 18); count++) add();
    const any = () => random.pick([...files.keys()]);
    const events = {
      nothing() {},
      growth: (path = any()) => box.append(path, turn(files.get(path), place())),
      'torn line': () => box.append(any(), '{"type":"user","mess'),
      truncation: (path = any()) => truncateSync(path, Math.floor(statSync(path).size * 0.8)),
      'rewrite of the same size': () => rewriteInPlace(any(), 'horse', 'zebra', random),
      'resumed session': () => add(readFileSync(any())),
      deletion: (path = any()) => files.delete(path) && rmSync(path),
      'changed output': () =>
        box.write(spill, random.pick(['Tests: 3 failed, 1 passed zebra', `ok ${second}`])),
      'damaged cache': () => damageCache(box, random),
    };
    await compareAfterEach(box, random, events, {
      sources: () => [...files.keys(), spill, dirname(spill)],
      options: () => ({ transcripts: true, withoutLog: true, allProjects: random.chance(0.5) }),
      queries: [
        'zebra',
        'ZÉBRA word10',
        'word120',
        '-zebra',
        'größe',
        're:zebra$',
        'file:3.md',
        'is:flagged',
      ],
    });
  });
}
