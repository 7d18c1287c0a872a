import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statsOf } from '../../src/analysis/stats.ts';
import { fieldsOf, isPublic } from '../../src/index/fields.ts';
import { choicesFor } from '../../src/query/choices.ts';
import { parseStrictly } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';
import { termFor } from '../../src/query/terms.ts';
import { periodsOf } from '../../src/analysis/periods.ts';
import { statsSheet } from '../../src/render/stats.ts';
import { at, call, change, label, tool } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { randomLog } from '../support/random-log.ts';
import { sandbox } from '../support/sandbox.ts';
import { bearStore, exchangeRow, exchangeTable, runEvents } from '../support/stores.ts';
import { claudeTurn, codexRecord } from '../support/transcripts.ts';
import { GROUP_FIELDS } from '../../src/analysis/groups/table.ts';
import { survey } from '../../src/analysis/survey.ts';

process.env.TZ = 'Europe/Berlin';

const NAMES = ['bash', 'Bash', 'bash*', 'ba', 'a "b", c', 'ÉDIT', 'édit', 'x\ud83d', ''];
const ISSUES = ['bd-1', 'BD-1', 'bd-1.2', 'bd-1.2.3', 'bd-12', 'bd-3.1'];
/** Both changes of the clock, an ordinary day, and the start of time. */
const STARTS = ['2026-03-29T00:30Z', '2026-10-25T00:10Z', '2026-08-24T09:00Z', '1970-01-01T00:00Z'];

function awkwardLog(random) {
  const { pick, below, chance } = random;
  const [start, length] = [Date.parse(pick(STARTS)), pick([2, 9, 200, 90_000]) * 3_600_000];
  return Array.from({ length: 150 }, (_, number) => ({
    ...pick([
      () => call(number, { model: pick(NAMES), kind: pick(['llm_call', 'LLM_call', 'run']) }),
      () => tool(number, { tool_name: pick(NAMES), extra: { issue_ids: [pick(ISSUES), pick(ISSUES)] } }),
      () => change(number, pick(ISSUES), pick(['closed', 'Closed', 'open']), '', pick(['closed', 'open'])),
      ...[1, 2, 3].map(
        () => () =>
          label(
            number,
            below(pick([25, 170])),
            pick(['good', ' Good', 'bad', 'flaky', 'Flaky', 'retracted']),
            {
              actor: pick(['a', 'A', 'b', 'c d', undefined]),
            },
          ),
      ),
    ])(),
    error: chance(0.2) ? 'broke' : undefined,
    created_at: chance(0.9) ? new Date(start + below(length)).toISOString() : undefined,
  }));
}

function exchanges(box, rows) {
  const table = exchangeTable(box.path('exchanges.db'));
  table.add(rows);
  table.database.close();
  return 'exchanges.db';
}

function runs(box, events) {
  const bear = bearStore(box.path('runs.db'));
  bear.add(events);
  bear.database.close();
  return 'runs.db';
}

const SOURCES = {
  awkward: (box, random) => box.write('awkward.jsonl', awkwardLog(random)),
  random: (box, random) => box.write('random.jsonl', `${randomLog(random, 100).join('\n')}\n`),
  untimed: (box) => box.write('untimed.jsonl', [call(900, { created_at: undefined })]),
  exchanges: (box, { pick, below, chance }) =>
    exchanges(
      box,
      Array.from({ length: 30 }, (_, id) =>
        exchangeRow(id + 1, {
          scenario_id: pick(['orders', 'Orders', 'help', '']),
          scenario_name: pick(['help', 'Other', '']),
          model_name: pick(['m', 'M', 'n']),
          status: pick(['success', 'success', 'failed']),
          tool_calls: Array.from({ length: below(4) }, () => ({
            tool_name: pick(NAMES),
            success: chance(0.7),
          })),
        }),
      ),
    ),
  runs: (box) => runs(box, [...runEvents(1), ...runEvents(2).slice(0, 7)]),
  claude: (box) =>
    box.write('claude.jsonl', [...claudeTurn(0, 'a', 'bd close bd-1 bd-1.2'), ...claudeTurn(9, 'b', 'ls')]),
  codex: (box) =>
    box.write('codex.jsonl', [
      codexRecord(0, 'session_meta', { id: 'thread', cwd: '/project', timestamp: at(0) }),
      codexRecord(1, 'event_msg', { type: 'user_message', message: 'go' }),
      codexRecord(2, 'response_item', {
        type: 'function_call',
        call_id: 'c',
        name: 'shell',
        arguments: '{}',
      }),
    ]),
};

test('every figure and every choice equals the rows that its query shows', async (t) => {
  for (let seed = 0; seed < 24; seed++) {
    const [box, random] = [sandbox(t), seeded(seed)];
    const writers = seed % 3 === 0 ? Object.values(SOURCES) : [SOURCES.awkward];
    const store = await box.store(writers.map((write) => write(box, random)));
    const select = (query) => selectAll(store, parseStrictly(query));
    for (const base of ['', random.pick(['is:failed', 'kind:label', 'tool:ba*', 'model:m', 'issue:bd-1'])]) {
      const rows = await select(base);
      const check = async (query, count) =>
        assert.equal((await select(`${base} ${query}`)).length, count, `seed ${seed}: ${base} ${query}`);
      const stats = statsOf(store.index, rows);
      const figures = statsSheet(stats, periodsOf(store.index, rows, 20), { width: 200 })
        .stops.flat()
        .filter(({ query }) => query);
      assert.ok(base !== '' || figures.length > 15);
      for (const { query, count } of figures) await check(query, count);
      await check('kind:* is:failed', stats.failed);
      for (const [name, { entries }] of Object.entries(stats.tools))
        await check(termFor('tool', name), entries);
      for (const [name, { entries }] of Object.entries(stats.models))
        await check(`kind:llm_call ${termFor('model', name)}`, entries);
      for (const field of fieldsOf('keyword').filter(isPublic)) {
        for (const { value, count } of choicesFor(store.index, rows, field))
          if (termFor(field, value) !== 'kind:label') await check(termFor(field, value), count);
      }
    }
  }
});

test("every group's figures equal the rows that its query shows", async (t) => {
  let checked = 0;
  for (let seed = 0; seed < 4; seed++) {
    const [box, random] = [sandbox(t), seeded(seed)];
    const store = await box.store(Object.values(SOURCES).map((write) => write(box, random)));
    const select = (query) => selectAll(store, parseStrictly(query));
    for (const by of [...GROUP_FIELDS, 'actor,label', 'week,error', 'tool,issue']) {
      const { groups } = await survey(store, '', await select(''), { by, limit: 8 });
      for (const { query, count, failed, flagged, verdicts, example } of groups) {
        const counts = [];
        for (const more of ['', 'is:failed', 'is:flagged', 'verdict:bad'])
          counts.push((await select(`${query} ${more}`)).length);
        assert.deepEqual(counts, [count, failed, flagged, verdicts.bad], `seed ${seed}: ${query}`);
        assert.ok((await select(`${query} ${termFor('id', example)}`)).length > 0);
        checked++;
      }
    }
  }
  assert.ok(checked > 400);
});

test('errors that differ in their particulars are one cause', (t) => {
  const errors = ['cannot open /a/b.txt: 3 tries', 'cannot open /c/d.txt: 12 tries', 'out of memory'];
  const box = sandbox(t).project([...errors.map((error, number) => tool(number, { error })), tool(9)]);
  const [{ groups, ungrouped }] = box.json(['stats', '--by', 'error', '--json']);
  assert.deepEqual(
    groups.map(({ count, example, first_seen, last_seen }) => [
      count,
      example,
      first_seen.slice(17, 19),
      last_seen.slice(17, 19),
    ]),
    [
      [2, 'int-1', '00', '01'],
      [1, 'int-2', '02', '02'],
    ],
  );
  assert.match(groups[0].value, /^cannot open ….* tries$/);
  assert.equal(ungrouped, 1);
});

test('what alike errors share is no secret', (t) => {
  const errors = ['A', 'B'].map((name) => `rejected DB_${name}_PASSWORD: 'Tr0ub4dor-xK9vq'`);
  const { stdout } = sandbox(t)
    .project(errors.map((error, number) => tool(number, { error })))
    .run(['stats', '--by', 'error', '--json']);
  assert.match(stdout, /"value":"rejected .*REDACTED/);
  assert.doesNotMatch(stdout, /Tr0ub4dor/);
});

test('a period is set beside the one before', (t) => {
  const onDay = (number, day, tool_name) =>
    tool(number, { tool_name, created_at: `2026-08-${day}T12:00:00Z` });
  const box = sandbox(t).project([
    onDay(1, 10, 'old'),
    onDay(2, 11, 'gone'),
    onDay(3, 17, 'bash'),
    onDay(4, 18, 'bash'),
    onDay(5, 24, 'bash'),
  ]);
  const compared = (...args) => box.json(['stats', '--compare', '--by', 'tool', '--json', ...args])[0];
  const counts = ({ groups }) => groups.map(({ value, count, previous }) => [value, count, previous.count]);
  assert.deepEqual(counts(compared()), [
    ['bash', 2, 1],
    ['gone', 0, 1],
  ]);
  const twoDays = compared('-q', 'since:2026-08-18 until:2026-08-19 -tool:gone');
  assert.deepEqual(
    [counts(twoDays), twoDays.previous.period.since],
    [[['bash', 1, 1]], '2026-08-16T00:00:00.000Z'],
  );
});

test('the time to close runs from the first in_progress since the last close', (t) => {
  const box = sandbox(t).project([
    change(0, 'a', 'in_progress'),
    change(5, 'a', 'in_progress'),
    change(10, 'a', 'closed'),
    change(20, 'a', 'closed'),
    change(21, 'b', 'closed'),
    change(30, 'a', 'in_progress'),
    change(33, 'a', 'closed'),
  ]);
  assert.deepEqual(box.json(['stats', '--json'])[0].time_to_close_ms, {
    entries: 2,
    p50: 3000,
    p90: 10_000,
    p99: 10_000,
    max: 10_000,
  });
});

test('a run is no model call, and each kind has its own latency', (t) => {
  const box = sandbox(t);
  const [stats] = box.json(['stats', '--json', runs(box, runEvents(1))]);
  assert.deepEqual(stats.models, { 'model-1': { entries: 2, failed: 0, rate: 0 } });
  assert.deepEqual(Object.keys(stats.latency_ms_by_kind).toSorted(), ['llm_call', 'run', 'tool_call']);
  assert.deepEqual(stats.latency_ms, { entries: 2, p50: 1000, p90: 1000, p99: 1000, max: 1000 });
});

test("an exchange's failed tool is counted and found, and its model has not failed", (t) => {
  const box = sandbox(t);
  const path = exchanges(box, [exchangeRow(1), exchangeRow(2)]);
  const [{ failed, tools, models }] = box.json(['stats', '--json', path]);
  assert.deepEqual(
    [failed, tools.track, models['model-1'].failed],
    [1, { entries: 2, failed: 1, rate: 0.5 }, 0],
  );
  const found = box.list(path, '-q', 'is:failed').map(({ extra }) => [extra.key, extra.status]);
  assert.deepEqual(found, [['2', 'success']]);
});

test('tags that differ in case are one tag', (t) => {
  const box = sandbox(t).project([
    call(1),
    call(2),
    label(3, 1, 'Flaky'),
    label(4, 2, 'flaky'),
    label(5, 2, 'FLAKY'),
  ]);
  assert.deepEqual(box.json(['stats', '--json'])[0].tags, { Flaky: 2 });
});

test('among 2,000 reviewers, only the busiest are compared', (t) => {
  const crowd = Array.from({ length: 2000 }, (_, who) => label(10 + who, 1, 'good', { actor: `r${who}` }));
  const busy = ['r1998', 'r1999'].map((actor, who) => label(3 + who, 2, 'bad', { actor }));
  const [{ reviewers, agreement }] = sandbox(t)
    .project([call(1), call(2), ...crowd, ...busy])
    .json(['stats', '--json']);
  assert.deepEqual([Object.keys(reviewers).length, agreement.length], [2000, (50 * 49) / 2]);
  assert.deepEqual(agreement[0], {
    reviewers: ['r1998', 'r1999'],
    entries: 2,
    agreement: 1,
    kappa: 1,
    table: { good: { good: 1, bad: 0 }, bad: { good: 0, bad: 1 } },
  });
});
