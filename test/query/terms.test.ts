import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { wordsInExpression } from '../../src/query/expression.ts';
import { parseStrictly } from '../../src/query/parse.ts';
import { sortedByKeys } from '../../src/query/radix-sort.ts';
import { Selection } from '../../src/query/selection.ts';
import { call, change, ids, label, tool } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { LOG, rowsOf, sandbox } from '../support/sandbox.ts';

const tokens = (input, output) => [{ model: 'm', input, output }];
const ENTRIES = [
  call(1, { model: 'm', prompt: 'npm test', extra: { latency_ms: 1100, tokens: tokens(99_000, 1000) } }),
  call(2, { model: 'm', extra: { latency_ms: 90_000, tokens: tokens(5, 0) } }),
  tool(3, { exit_code: -1, extra: { command: 'npm test', output: 'git push', latency_ms: 0 } }),
  tool(4, { exit_code: 2, extra: { input: { command: ['git', 'push'] } } }),
  tool(5, { extra: { input: { file_path: '/shop/src/Sync.ts', content: 'x' } } }),
  tool(6, { extra: { input: { file_path: 'lib/async.ts', content: 'x' } } }),
  change(7, 'bd-1', 'in_progress', '', 'open'),
  change(97, 'bd-1', 'closed', 'done', 'in_progress'),
  label(98, 1, 'good'),
  label(99, 2, 'slow'),
];

const numbers = (rows) => ids(rows).map((id) => Number(id.slice(4)));

test('each term finds its rows', async (t) => {
  const store = await sandbox(t).project(ENTRIES).store();
  for (const [query, expected] of Object.entries({
    'latency:1.1s': [1],
    'latency:>=1.5m': [2],
    'latency:<5s': [1, 3],
    'latency:1s..2min': [1, 2],
    'tokens:>=100k': [1],
    'tokens:>100k': [],
    'exit:-1,2': [3, 4],
    'exit:!=2': [3, 5, 6],
    'took:90s': [97],
    'command:"git push"': [4],
    'command:npm': [3],
    'file:sync.ts': [5],
    'file:src/': [5],
    'file:/shop/src/sync.ts': [5],
    'file:./async.ts': [],
    'file:./lib/async.ts': [6],
    'kind:field_change -from:in_progress': [7],
    'kind:llm_call verdict:none': [2],
    're:^(npm|git)\\s\\w{4}$': [1, 3],
    '(re:^do(ne|g) OR exit:2)': [4, 97],
    '/src/': [5],
  }))
    assert.deepEqual(numbers(await rowsOf(store, query)), expected, query);
});

test('a value that a field cannot have is refused', () => {
  assert.throws(() => parseStrictly('latency:>fast'), /latency: takes a time such as/);
  assert.throws(() => parseStrictly('tokens:5s'), /tokens: takes a number/);
  assert.throws(() => parseStrictly('exit:3..1'), /exit: takes a number/);
  assert.throws(() => parseStrictly('signal:bulk'), /signal: takes bulk-close$/);
  assert.throws(() => parseStrictly('verdict:ok'), /verdict: takes good, bad/);
  assert.throws(() => parseStrictly('re:(a'), /re: takes a regular expression \(unterminated group\)/);
});

test('whatever an expression matches holds one of its words', () => {
  const pieces = [
    'a',
    'b',
    'ab',
    '?',
    '*',
    '+',
    '{0,1}',
    '{2}',
    '|',
    '(',
    ')',
    '(?!',
    '[ab|]',
    '\\x61',
    '\\b',
    '\\(',
    '.',
  ];
  let matched = 0;
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 6 }),
      fc.string({ unit: fc.constantFrom(...'ab(') }),
      (parts, text) => {
        const source = parts.join('');
        if (parseProblem(source) || !new RegExp(source).test(text)) return;
        matched++;
        assert.ok(
          wordsInExpression(source).some((word) => text.includes(word)),
          source,
        );
      },
    ),
    { seed: 2, numRuns: 5000 },
  );
  assert.ok(matched > 500);
  assert.deepEqual(wordsInExpression('exit(ed)? codes? \\d+|timeout'), ['exit', 'timeout']);
});

function parseProblem(source) {
  try {
    return void new RegExp(source);
  } catch (error) {
    return error;
  }
}

const STALLING = `${'word '.repeat(30)}!`;

test('an expression that runs away is stopped, in a body or in a label', async (t) => {
  const box = sandbox(t).project([call(1, { prompt: STALLING })]);
  const { status, stdout, stderr } = box.run(['list', '-q', 're:^(\\w+\\s?)+[#]$']);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /regular expression was stopped/);

  box.write(LOG, [call(1), label(2, 1, 'bad', { reason: STALLING })]);
  const store = await box.store();
  await assert.rejects(rowsOf(store, 're:^(\\w+\\s?)+[#]$'), /regular expression was stopped/);
  assert.equal(store.index.isStale, false);
});

test('what an expression matched is marked, without running it again', async (t) => {
  const store = await sandbox(t)
    .project([call(1, { prompt: 'exit 12' }), call(2, { prompt: 'Exit 7' })])
    .store();
  await store.load();
  const selection = new Selection(store, parseStrictly('re:"exit \\d+"'));
  await selection.settled();
  assert.deepEqual('exit 12, exit 7, exit 9'.match(selection.highlight), ['exit 12', 'exit 7']);
});

test('git: finds the entries that commits added', (t) => {
  const box = sandbox(t).project([call(1), call(2)]);
  box.git('init', '-b', 'main');
  const commit = () => [box.git('add', '-A'), box.git('commit', '-m', 'log')];
  commit();
  box.git('switch', '-c', 'topic');
  box.write(LOG, [call(3), call(2), call(1)]);
  commit();
  box.append(LOG, [call(4)]);
  assert.deepEqual(numbers(box.list('-q', 'git:main..HEAD')), [3]);
  assert.deepEqual(numbers(box.list('-q', '-git:main')), [3, 4]);
  assert.match(box.run(['list', '-q', 'git:nowhere..HEAD']).stderr, /no commit or range nowhere/);
  assert.match(box.run(['list', '-q', 'git:--output=x']).stderr, /is not a git revision/);
});

test('a saved query stands for its terms', (t) => {
  const box = sandbox(t).project(ENTRIES);
  const queries = (...args) => box.run(['queries', ...args]);
  queries('save', 'Slow', 'latency:>1s', 'model:m');
  queries('save', 'odd', '-q', 'saved:slow OR exit:2');
  assert.deepEqual(numbers(box.list('-q', 'saved:odd -verdict:good')), [2, 4]);
  assert.deepEqual(numbers(box.list('-q', '-saved:slow latency:>=0')), [3]);
  assert.match(queries('save', 'slow', 'saved:odd').stderr, /leads back to itself/);
  assert.match(queries('save', 'bad', 'is:nothing').stderr, /is: takes/);
  queries('delete', 'slow');
  assert.deepEqual(box.json(['queries', '--json']), [{ odd: 'saved:slow OR exit:2' }]);
  assert.match(box.run(['list', '-q', 'saved:odd']).stderr, /no query is saved as "slow"; there are odd/);

  const file = box.write(`${box.home}/.config/auditlens/queries.json`, '{"half": ');
  assert.match(queries('save', 'x', 'y').stderr, /is not a JSON object/);
  assert.equal(box.read(file), '{"half": ');
});

test('an empty result says what would match', (t) => {
  const box = sandbox(t).project(ENTRIES);
  const advice = (query) => box.run(['list', '-q', query]).stderr;
  assert.match(advice('since:2030-01-01'), /the log ends on 2026-08-24 09:01/);
  assert.match(advice('to:progress'), /no row has to:progress; there is in_progress/);
  assert.match(advice('branch:main'), /this log records no branch/);
  assert.match(advice('latncy:>5s'), /did you mean latency:/);
});

test('a sort has the largest first and rows with no value last, and a limit keeps its first', (t) => {
  const box = sandbox(t).project(ENTRIES);
  assert.deepEqual(numbers(box.list('--sort', 'latency')), [2, 1, 3, 97, 7, 6, 5, 4]);
  assert.deepEqual(numbers(box.list('--sort', 'latency', '--reverse', '-n', '4')), [3, 1, 2, 97]);
  assert.deepEqual(numbers(box.list('--sort', 'exit', '-n', '2')), [4, 6]);
  assert.deepEqual(numbers(box.list('--sort', 'to', '-n', '2')), [97, 7]);
  assert.deepEqual(numbers(box.list('--reverse', '-n', '2')), [97, 7]);
  assert.match(box.run(['list', '--sort', 'colour']).stderr, /cannot be sorted by "colour"; use time/);
});

test('the radix sort agrees with comparing', () => {
  const random = seeded(3);
  const rows = Uint32Array.from({ length: 6000 }, (_, at) => at * 2);
  const keys = Float64Array.from(
    rows,
    () =>
      random.pick([0, -Infinity, random.below(9) - 4, random.below(1e6) / -7, 2 ** 40 + random.below(99)]) +
      0,
  );
  const expected = [...rows].toSorted((left, right) => keys[left / 2] - keys[right / 2] || 0);
  assert.deepEqual([...sortedByKeys(rows, keys)], expected);
});
