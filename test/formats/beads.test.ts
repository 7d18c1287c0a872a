import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { isAscii } from 'node:buffer';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { toEntry } from '../../src/model/entry.ts';
import { stepOf } from '../../src/formats/beads/step.ts';
import { SegmentBuilder } from '../../src/index/segment-builder.ts';
import { isCanonical } from '../../src/formats/beads/canonical.ts';
import { scanLines } from '../../src/formats/beads/scan.ts';
import { MAX_LINE_BYTES } from '../../src/io/json/limits.ts';
import { at, call, change, ids, jsonLines, label, tool } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { randomLog } from '../support/random-log.ts';
import { rowsOf, sandbox } from '../support/sandbox.ts';
import { withLoaded } from '../support/cache.ts';

test('skimming gives the segment that parsing does, even after a byte is changed', () => {
  const random = seeded(4);
  const number = () => random.pick([0, 7, 120, 1e15, -3, 1.5]);
  const input = () =>
    random.pick([`git checkout ${'数'.repeat(14)} .`, 'ls', 'git push -f', 'cmd: "rm a.ts"', 'pytest', '']);
  const unusual = Array.from({ length: 1500 }, (_, row) =>
    JSON.stringify({
      id: `odd-${row}`,
      kind: random.pick(['tool_call', 'tool_call', 'unknown']),
      created_at: random.pick([at(row), at(row), '2026-13-45T09:00:00Z']),
      actor: random.pick([':', ',', '{', 'dev']),
      issue_id: random.pick(['bd-1', 'bd-2', '', 'é']),
      extra: random.pick([
        {
          [random.pick(['command', 'input', 'id', 'issue_id', 'reason2'])]: input(),
          output: '1 failed in 2s',
        },
        { [random.pick(['bytes', 'latency_ms'])]: number(), ok: random.pick([true, null]) },
      ]),
    }),
  );
  const lines = [...randomLog(random, 6000 * Number(process.env.FUZZ_ROUNDS ?? 1)), ...unusual];
  const mutated = lines.map((line) =>
    [...line]
      .toSpliced(random.below(line.length), random.below(2), random.pick([...'"\\,{}:0 \t\r\0é', '']))
      .join(''),
  );
  const bytes = Buffer.from(`${[...lines, ...mutated].join('\n')}\n`);
  let skimmed = 0;
  const segmentOf = (isSkimmed) => {
    const builder = new SegmentBuilder();
    scanLines(
      { bytes, offset: 0, overlong: false },
      {
        isTelling: builder.isTelling,
        addLine: (...line) => builder.addLine(...line),
        addProblem: (...problem) => builder.addProblem(...problem),
        addAlike(like, own, offset, length) {
          if (isSkimmed) return builder.addAlike(like, own, offset, length);
          skimmed++;
          const line = bytes.subarray(offset, offset + length);
          assert.ok(isCanonical(`${line.toString('latin1')}\n`, 0), line);
          builder.addLine(stepOf(toEntry(JSON.parse(line))), offset, length, 'canonical', isAscii(line));
        },
      },
      true,
    );
    return builder.build();
  };
  assert.deepEqual(segmentOf(true), segmentOf(false));
  assert.ok(skimmed > 1500, `only ${skimmed} lines took the shortcut`);
});

const CLEAN = [
  call(1, { prompt: 'café 数据', issue_id: '12' }),
  tool(2, { exit_code: 1 }),
  change(3, 'bd-1', 'closed', 'done'),
  label(4, 1, 'good'),
];
const each = (change_) => jsonLines(CLEAN.map(change_));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

const SAVED_AS = {
  'a BOM': `\ufeff${jsonLines(CLEAN)}`,
  CRLF: jsonLines(CLEAN).replaceAll('\n', '\r\n'),
  'blank lines': `\n\n${jsonLines(CLEAN).replaceAll('\n', '\n \n')}`,
  'no final newline': jsonLines(CLEAN).trimEnd(),
  'spaces in the JSON': jsonLines(CLEAN).replaceAll('":', '": ').replaceAll(',"', ', "'),
  'other key orders': each((entry) => Object.fromEntries(Object.entries(entry).toReversed())),
  'null fields': each((entry) => ({ model: null, extra: null, ...entry })),
  'numbers and strings swapped': jsonLines(CLEAN)
    .replace('"12"', '12')
    .replace('"exit_code":1', '"exit_code":"1"'),
  'times with an offset and a space': jsonLines(CLEAN).replaceAll('T09', ' 11').replaceAll('Z"', '+02:00"'),
  'an array': JSON.stringify(CLEAN),
  'an indented array': JSON.stringify(CLEAN, undefined, 2),
  'indented objects': CLEAN.map((entry) => JSON.stringify(entry, undefined, 2)).join('\n'),
  'UTF-16': utf16(jsonLines(CLEAN).replaceAll('\n', '\r\n')),
  'big-endian UTF-16 in an array': utf16(JSON.stringify(CLEAN, undefined, 4)).swap16(),
};

for (const [name, content] of Object.entries(SAVED_AS)) {
  test(`a log with ${name} gives the rows of the clean one`, async (t) => {
    const box = sandbox(t);
    const store = await box.store([box.write('my lög.json', content)]);
    assert.deepEqual(await rowsOf(store), await rowsOf(await box.store([box.write('clean', CLEAN)])));
    assert.deepEqual(store.problems(), []);
  });
}

for (const name of ['an array', 'indented objects', 'UTF-16']) {
  test(`a log saved as ${name} is never appended to`, (t) => {
    const box = sandbox(t);
    box.write('log.json', SAVED_AS[name]);
    const before = box.read('log.json');
    assert.equal(box.run(['label', 'int-2', '--label', 'bad', '-f', 'log.json']).status, 0);
    assert.match(box.run(['record', '--kind', 'x', '-f', 'log.json']).stderr, /never written/);
    assert.deepEqual(
      [box.read('log.json'), box.labels('log.json.labels.jsonl').length, box.list('log.json')[1].verdict],
      [before, 1, 'bad'],
    );
  });
}

const line = JSON.stringify(call(2));
const DAMAGE = [
  ['a conflict marker', '<<<<<<< HEAD', /conflict marker/, []],
  ['a non-object', '[1,2]', /not a JSON object/, []],
  ['a torn line', line.slice(0, 40), /torn/, []],
  ['a line torn after a nested entry', `{"id":"x","kind":"k","extra":${line},"mo`, /torn/, []],
  [
    'a line torn just at the end of a nested entry',
    `{"id":"x","kind":"k","extra":{"id":"n","kind":"k"}`,
    /torn/,
    [],
  ],
  ['an entry glued onto a fragment', `{"id":"torn${line}`, /recovered/, ['int-2']],
  ['an entry after a run of NULs', `\0\0\0\0${line}`, /NUL/, ['int-2']],
  ['invalid UTF-8', Buffer.from(line.replace('prompt 2', 'caf\xe9'), 'latin1'), /UTF-8/, ['int-2']],
  [
    'nesting past the limit',
    `{"extra":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    /limit of 256 levels/,
    [],
  ],
];

for (const [name, damaged, message, kept] of DAMAGE) {
  test(`${name} costs only its own line, and is named`, async (t) => {
    const box = sandbox(t);
    const store = await box.store([
      box.write(
        'log',
        Buffer.concat([jsonLines([call(1)]), damaged, `\n${jsonLines([call(3)])}`].map(Buffer.from)),
      ),
    ]);
    assert.deepEqual(ids(await rowsOf(store)), ['int-1', ...kept, 'int-3']);
    assert.deepEqual(
      store.problems().map((problem) => problem.line),
      [2],
    );
    assert.match(store.problems()[0].message, message);
  });
}

test('a line of 64 MiB is read, and one past the limit is refused in a small heap', (t) => {
  const box = sandbox(t);
  box.write('big', [call(1, { prompt: `${'word '.repeat(13_500_000)}needle` }), call(2)]);
  assert.match(box.run(['list', 'big', '-q', 'needle']).stdout, /^int-1 .*word/);
  truncateSync(box.write('huge', `${jsonLines([call(1)])}{"prompt":"`), MAX_LINE_BYTES + 4096);
  box.append('huge', `\n${jsonLines([call(2)])}`);
  const { stdout } = box.run(['check', 'huge'], { env: { NODE_OPTIONS: '--max-old-space-size=48' } });
  assert.match(stdout, /^huge:2: longer than the limit of 128 MiB a line\n2 entries/);
});

test('unknown kinds and fields are kept, and no key is special', (t) => {
  const box = sandbox(t);
  box.write(
    'log',
    '{"id":"a","kind":"__proto__","__proto__":{"x":1},"prompt":[{"role":"user"}]}\n{"title":"An issue","labels":["p1"]}\n',
  );
  const [odd, issue] = box.list('log');
  assert.equal(
    JSON.stringify(odd),
    '{"id":"a","kind":"__proto__","prompt":[{"role":"user"}],"__proto__":{"x":1},"verdict":null,"labels":[]}',
  );
  assert.deepEqual([issue.kind, issue.stored_labels, issue.id], ['unknown', ['p1'], box.list('log')[1].id]);
  assert.deepEqual(Object.keys(box.json(['stats', 'log', '--json'])[0].kinds), ['__proto__', 'unknown']);
});

for (const [name, content, message] of [
  ['log.gz', gzipSync(jsonLines([call(1)])).subarray(0, -9), /gzip file that is damaged or cut short/],
  ['log.xz', Buffer.from('fd377a585a00', 'hex'), /compressed with xz; unpack it/],
  ['picture.png', Buffer.from([0x89, 0x50, 0, 0, 1, 2]), /binary file/],
  ['issues.jsonl', [{ id: 'bd-1', title: 'One' }], /open interactions\.jsonl/],
  ['notes.txt', 'just words\n', /no entry could be read.*line 1/],
]) {
  test(`${name} gets one line that names the cause`, (t) => {
    const box = sandbox(t);
    const { status, stderr } = box.run(['list', box.write(name, content)]);
    assert.match(stderr, message);
    assert.deepEqual([status, stderr.split('\n').length], [1, 2]);
  });
}

test('a quantity keeps its value when a later one needs a wider column', async (t) => {
  const codes = [1, 254, 255, 70_000, 2 ** 32, -9, 1.5];
  const box = sandbox(t).project([tool(100, { exit_code: 0 })]);
  const store = await box.store();
  for (const [number, exit_code] of codes.entries()) {
    box.append('.beads/interactions.jsonl', [tool(number, { exit_code })]);
    await store.load();
  }
  const { index } = store;
  assert.deepEqual(
    codes.map((_, number) => index.quantity('exit')(index.find(`int-${number}`))),
    codes,
  );
});

test('of two labels with one id and one time, the later in the file stands', async (t) => {
  const box = sandbox(t).project([
    call(1),
    label(2, 1, 'good'),
    ...[3, 4, 5].map((number) => call(number)),
    label(2, 1, 'bad'),
  ]);
  for (const firstBytes of [200, 20_000])
    assert.equal((await withLoaded(box, { tuning: { firstBytes } }, rowsOf))[0].verdict, 'bad');
});
