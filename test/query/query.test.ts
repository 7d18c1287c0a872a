import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseQuery, parseStrictly, withTerm } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';
import { Selection } from '../../src/query/selection.ts';
import { termFor } from '../../src/query/terms.ts';
import { call, change, ids, label, tool } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { randomLog, WORDS } from '../support/random-log.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';

const leaves = (value) =>
  typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(leaves)
    : typeof value === 'boolean'
      ? []
      : [value];

const folded = (text) =>
  text
    .normalize('NFD')
    .replace(/(?<=[a-zα-ω])\p{M}+/giu, '')
    .normalize('NFC')
    .replaceAll('’', "'")
    .toUpperCase();

/** The query language as the manual puts it, with no index and no shortcut. */
function reference(row, field, value, titles) {
  const { verdict, labels, signals: _signals, created_at: _time, exit_code, kind, ...own } = row;
  const holds = (...texts) =>
    leaves(texts).some(
      (text) =>
        text !== undefined &&
        !String(text).startsWith('entry-') &&
        folded(String(text)).includes(folded(value)),
    );
  const is = (held) => held?.toLowerCase() === value.toLowerCase();
  const reasons = labels.map(({ reason }) => reason);
  const tags = labels.map((given) => given.label).filter((tag) => !/^(good|bad)$/i.test(tag));
  const states = {
    failed: row.error || exit_code || row.extra?.status === 'failed',
    labelled: labels.length > 0,
    disputed: verdict === 'disputed',
    orphan: kind === 'label',
  };
  return {
    '': () => holds(own, kind === 'note' ? kind : undefined, reasons, tags, titles[row.issue_id]),
    prompt: () => holds(row.prompt),
    reason: () => holds(row.reason, row.extra?.reason, reasons),
    actor: () => is(row.actor),
    tool: () => is(row.tool_name),
    issue: () => is(row.issue_id) || row.issue_id?.startsWith(`${value}.`),
    label: () => is(row.label) || labels.some((given) => is(given.label)),
    id: () => row.id === value,
    is: () => states[value],
    from: () => row.kind === 'field_change' && is(row.extra.old_value),
    verdict: () => (verdict ?? 'none') === value,
    exit: () => ({ 2: exit_code === 2, '>0': exit_code > 0, '..1': exit_code <= 1 })[value],
    re: () =>
      leaves([own, kind === 'note' ? kind : undefined, reasons, tags, titles[row.issue_id]]).some(
        (text) =>
          text !== undefined &&
          text !== '' &&
          !String(text).startsWith('entry-') &&
          new RegExp(value, 'im').test(text),
      ),
  }[field]();
}

test('the fast paths agree with a plain reference on random logs', async (t) => {
  const box = sandbox(t);
  const titles = { 'bd-1': 'A beta title', 'bd-2': 'Привет' };
  box.write(
    'issues.jsonl',
    Object.entries(titles).map(([id, title]) => ({ id, title })),
  );
  const words = [
    ...WORDS.filter((word) => word.trim()),
    'retry timeout',
    'u001b',
    'nretry',
    'output',
    'ΟΣ',
    'e',
    '09:00',
    'flaky',
    'cafe',
    'entry',
    "don't",
    'ガイド',
    'カ',
    '하',
  ];
  const values = {
    '': words,
    prompt: words,
    reason: words,
    actor: ['dev', 'dev two', '张三'],
    tool: ['edit'],
    issue: ['bd-1', 'bd-12'],
    label: ['bad', 'flaky'],
    id: ['int-1', 'int-12'],
    is: ['failed', 'labelled', 'disputed', 'orphan'],
    from: ['open', 'closed'],
    verdict: ['good', 'bad', 'none', 'disputed'],
    exit: ['2', '>0', '..1'],
    re: [
      '^retry',
      'time(out|x)$',
      'retrys?\\s\\w+',
      'fla{1,2}ky|beta t',
      'x*alpha',
      '\\x62eta',
      'bd-1\\d',
      '[α-ω]{3}',
      '"',
    ],
  };
  let found = 0;
  for (let seed = 0; seed < Number(process.env.FUZZ_ROUNDS ?? 12); seed++) {
    const random = seeded(seed);
    const store = await box.store([box.write(`log-${seed}`, randomLog(random, 150).join('\n'))]);
    const all = await rowsOf(store);
    for (let round = 0; round < 120; round++) {
      const quoted = (value) => `"${value.replace(/["\\]/g, '\\$&')}"`;
      const some = (make) => Array.from({ length: 1 + random.below(2) }, make);
      const randomTree = (depth) => {
        const sign = random.chance(0.25) ? '-' : '';
        if (depth > 0 && random.chance(0.3)) {
          const [branches, isAny] = [
            [randomTree(depth - 1), ...some(() => randomTree(depth - 1))],
            random.chance(0.6),
          ];
          return {
            text: `${sign}(${branches.map(({ text }) => text).join(isAny ? ' OR ' : ' ')})`,
            holds: (row) => branches[isAny ? 'some' : 'every'](({ holds }) => holds(row)) === !sign,
          };
        }
        const field = random.chance(0.5) ? '' : random.pick(Object.keys(values));
        const either = some(() => random.pick(values[field])).slice(field === 're' ? -1 : 0);
        return {
          text: `${sign}${field && `${field}:`}${either.map(field === 're' ? (value) => `"${value.replaceAll('"', '\\"')}"` : quoted).join(',')}`,
          holds: (row) => either.some((value) => reference(row, field, value, titles)) === !sign,
        };
      };
      const trees = some(() => randomTree(2));
      const query = trees.map(({ text }) => text).join(' ');
      const expected = all.filter((row) => trees.every(({ holds }) => holds(row)));
      assert.deepEqual(ids(await rowsOf(store, query)), ids(expected), `seed ${seed}: ${query}`);
      found += expected.length;
    }
    store.close();
  }
  assert.ok(found > 1000);
});

test('no query text throws', async (t) => {
  const store = await sandbox(t)
    .project(randomLog(seeded(1), 30).join('\n'))
    .store();
  const pieces = fc.oneof(
    fc.constantFrom(
      ...' "\\,-~*:(['.split(''),
      'is:',
      'id:',
      'since:',
      'kind:',
      'prompt:',
      're:',
      'latency:>',
      'file:',
      ' OR ',
      '2026-13-45',
      '\ud83d',
      ...WORDS,
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 8 }), async (parts) => {
      assert.ok(
        (await selectAll(store, parseQuery(parts.join('')), { correctsTypos: true })).length <=
          store.index.records.count,
      );
    }),
    { seed: 5, numRuns: 30 * Number(process.env.FUZZ_ROUNDS ?? 10) },
  );
});

test('any value can be written as a term that finds it', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a "\\,*-:~'), minLength: 1 }), (value) => {
      assert.deepEqual(
        parseQuery(termFor('actor', value)).terms.map(({ values }) =>
          values.map(({ text, isPrefix }) => [text, isPrefix]),
        ),
        [[[value, false]]],
      );
    }),
    { seed: 6, numRuns: 500 },
  );
});

const LOG = [
  call(1, { prompt: 'The quarterly report has a TypeError: boom', model: 'gpt-4o', issue_id: 'bd-12' }),
  tool(2, { exit_code: 2, issue_id: 'bd-12.3', extra: { command: 'git push --force' } }),
  change(3, 'bd-123', 'closed', 'Closed'),
  change(4, 'bd-9', 'open', 'again', 'closed'),
  call(5, { created_at: new Date().toISOString() }),
  label(6, 4, 'bad', { reason: 'too hasty' }),
];

for (const [query, expected] of Object.entries({
  'issue:bd-12': [1, 2],
  'model:gpt*': [1],
  'kind:tool_call,field_change -is:failed': [3, 4],
  'field:status to:closed': [3],
  'is:unexplained,reopened': [3, 4],
  'is:unlabeled kind:field_change': [3],
  'reviewer:reviewer-a reason:hasty': [4],
  'TypeError:': [1],
  '--force': [2],
  '~qaurterly': [1],
  '~quartrli': [1],
  qaurterly: [],
  'since:2d': [5],
  'until:2026-08-24': [1, 2, 3, 4],
  'since:2026-08-24T09:00:03Z until:2026-08-25': [3, 4],
  'kind: "quarterly rep': [1],
})) {
  test(`${query} finds ${expected.join(', ') || 'nothing'}`, async (t) => {
    assert.deepEqual(
      ids(await rowsOf(await sandbox(t).project(LOG).store(), query)),
      expected.map((number) => `int-${number}`),
    );
  });
}

test('only a plain word that occurs nowhere is corrected', async (t) => {
  const store = await sandbox(t)
    .project([...LOG, call(7, { prompt: 'a quartet, a retort' })])
    .store();
  const count = async (query) => (await selectAll(store, parseQuery(query), { correctsTypos: true })).length;
  assert.deepEqual(
    [
      await count('qaurterly report'),
      await count('"qaurterly"'),
      await count('-qaurterly'),
      await count('quarterly retort'),
    ],
    [1, 0, 6, 0],
  );
});

test('a query past a limit, or with a bad value, is refused with the reason', () => {
  assert.throws(() => parseStrictly('x'.repeat(5000)), /limit of 2000 characters/);
  assert.throws(() => parseStrictly('x '.repeat(31)), /limit of 30 words/);
  assert.throws(() => parseStrictly('is:unl'), /is: takes unlabelled/);
  assert.throws(() => parseStrictly('since:2026-02-30'), /since: takes a time/);
});

test('OR binds more tightly than a space, and brackets are text unless they pair across words', async (t) => {
  const prompts = ['red apple', 'green apple', 'red foo(bar)', 'this or that :)'];
  const store = await sandbox(t)
    .project(prompts.map((prompt, at) => call(at, { prompt })))
    .store();
  const found = async (query) => (await rowsOf(store, query)).map(({ id }) => id.at(-1)).join('');
  const expected = {
    'apple red OR green': '01',
    '(red apple) OR that': '03',
    '(green OR foo(bar)) -apple': '2',
    '(id:int-1) OR :)': '13',
    '-(red apple)': '123',
    or: '3',
    '(bar': '2',
    'green OR': '1',
  };
  for (const [query, rows] of Object.entries(expected)) assert.equal(await found(query), rows, query);
  assert.equal(
    withTerm('kind:a -(kind:b x) kind:c OR y', 'kind', 'kind:z'),
    '-(kind:b x) kind:c OR y kind:z',
  );
});

test('a selection keeps an order of its own as the log grows', async (t) => {
  const timed = (number, latency_ms) => call(number, { extra: { latency_ms } });
  const box = sandbox(t).project([timed(1, 30), timed(2, 10), call(3)]);
  const store = await box.store();
  const selection = new Selection(store, parseStrictly(''), { order: { field: 'latency' } });
  box.append('.beads/interactions.jsonl', [timed(4, 20)]);
  await store.load();
  assert.deepEqual(
    Array.from(selection.rows, (record) => store.index.step(record).id),
    ['int-3', 'int-2', 'int-4', 'int-1'],
  );
  assert.equal(selection.placeOf(store.index.find('int-4')), 2);
});
