import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lexer, walkTokens } from 'marked';
import { offersFor } from '../../src/export/offers.ts';
import { parseStrictly } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';
import { call, change, fakeKey, label } from '../support/entries.ts';
import { sandbox } from '../support/sandbox.ts';

const reportOf = (t, entries, ...args) =>
  sandbox(t)
    .project(entries)
    .run(['export', '--format', 'markdown', ...args]).stdout;
const close = (number, reason) => change(number * 1000, `bd-${number}`, 'closed', reason);
let labels = 0;
const on = (number, value, reason, actor = 'ana', extra = undefined) =>
  label(10 ** 7 + labels++, number * 1000, value, { actor, reason, extra });

const REVIEWED = [
  ...[1, 2, 3].flatMap((at) => [
    close(at, 'Done'),
    on(at, 'bad', 'No evidence'),
    on(at, at === 1 ? 'Vague' : 'vague'),
  ]),
  [close(4, 'Fixed in part'), on(4, 'bad', 'Half is left'), on(4, 'good', 'Enough', 'bo')],
  [close(5, 'Tests pass'), on(5, 'good'), on(5, 'good', '', 'bo')],
  [close(6, 'Skipped'), on(6, 'good', 'Fair'), on(6, 'bad', 'Not done', 'bo')],
  on(6, 'bad', 'We agreed', 'bo', { ruling: true }),
  [close(7, 'Shipped'), on(7, 'note', 'Ask about this', 'ana', { note: true })],
  ...[8, 9].map((at) => close(at, `Merged in ${at}0`)),
].flat();

test('a report opens with its figures and findings, and folds the rest', (t) => {
  const [first, ...folds] = reportOf(t, REVIEWED).split('<details>');
  assert.equal(
    first,
    `# Review

**6 of 9 entries judged**: ✅ 1 good, ❌ 4 bad, ⚖️ 1 disputed

- Dates: 2026-08-24
- Judging independently, \`ana\` and \`bo\` agreed on 33% of 3 (kappa -0.50)
- 1 settled by a ruling

## Findings

- **\`vague\` × 3** (❌ 3 bad)\\
  \`bd-3\` closed: \`Done\`\\
  \`ana\`: \`No evidence\`
- **Disputed, with no tag × 1**\\
  \`bd-4\` closed: \`Fixed in part\`\\
  \`ana\`: \`Half is left\`
- **Bad, with no tag × 1**\\
  \`bd-6\` closed: \`Skipped\`\\
  \`bo\`: \`We agreed\`
- **Notes × 1**\\
  \`bd-7\` closed: \`Shipped\`\\
  \`ana\`: \`Ask about this\`

`,
  );
  const expected = [
    /6 findings in full[^]*and 2 more like it\*\*: `bd-2`, `bd-1`/,
    /1 ruling[^]*`ana` said good \(overruled\): `Fair`[^]*`bo` \*\*rules bad\*\*/,
    /1 good[^]*`bd-5`/,
    /2 with no label[^]*`bd-9` closed: `Merged in 90` · \*\*and 1 more like it/,
  ];
  assert.equal(folds.length, expected.length);
  for (const [at, pattern] of expected.entries()) assert.match(folds[at], pattern);
});

test('a report holds only what its query matches', (t) => {
  const report = reportOf(t, REVIEWED, '-q', 'issue:bd-5');
  assert.match(report, /\*\*1 of 1 entry judged\*\*: ✅ 1 good\n\n- Query: `issue:bd-5`/);
  assert.doesNotMatch(report, /Findings|vague|ruling/);
});

test('a report of any size fits a pull request, and counts what it has no room for', (t) => {
  const entries = Array.from({ length: 3000 }, (_, at) => [
    call((at + 1) * 1000, { response: `${at} ${'word '.repeat(400)}` }),
    ...[[], [on(at + 1, 'good')], [on(at + 1, 'bad', 'why '.repeat(300)), on(at + 1, `tag-${at}`)]][at % 3],
  ]);
  const report = reportOf(t, entries.flat());
  assert.ok(report.length < 65_536 && report.split('<details>')[0].split('\n').length < 30);
  const [, findings] = report.split('<details>');
  assert.equal(findings.match(/^#### /gm).length + Number(/…and (\d+) more/.exec(findings)[1]), 1000);
});

test('log text stays in code, without secrets or home folders', (t) => {
  const key = fakeKey('ghp_', 36);
  const text = `MARK \`\`\`\`\n# MARK @MARK </details><img> | [MARK](x) /home/ana/x ${key} MARK\\`;
  const entries = [1, 2, 3].flatMap((at) => [
    call(at * 1000, { prompt: text, response: text, actor: text, issue_id: text }),
    change(at * 1000 + 1, text, text, text),
  ]);
  const judged = [
    on(1, 'bad', text, text, { correction: text, ruling: true }),
    on(1, text, text),
    on(2, 'good', text),
  ];
  const report = reportOf(t, [...entries, ...judged], '-q', '"MARK"');
  const places = new Set();
  walkTokens(lexer(report), (token) => {
    if (!token.tokens && !token.items && token.raw.includes('MARK')) places.add(token.type);
  });
  assert.deepEqual([...places].toSorted(), ['code', 'codespan']);
  assert.doesNotMatch(report, /ghp_|\/ana/);
});

test('the formats that a log can give are offered first, and the others say what they need', async (t) => {
  const offers = async (entries) => {
    const store = await sandbox(t).project(entries).store();
    const rows = await selectAll(store, parseStrictly(''));
    return offersFor(store.index, rows).map(
      ({ value, gives, note }) => `${value} ${gives}: ${note.split(' · ')[0]}`,
    );
  };
  assert.deepEqual((await offers(REVIEWED)).slice(0, 4), [
    'markdown yes: 7 labelled',
    'jsonl yes: 9 rows',
    'csv yes: 9 rows',
    'sft no: needs an answer labelled good, or a correction (key c)',
  ]);
  const answers = [call(1000), on(1, 'good'), call(2000), on(2, 'bad')];
  const plain = await offers(answers);
  assert.deepEqual(
    [plain[0], plain[2], plain[6]],
    ['sft yes: 1 good', 'kto yes: 1 good, 1 bad', 'dpo maybe: only if two answers share a prompt'],
  );
  assert.equal(
    (await offers([...answers, on(2, 'bad', '', 'bo', { correction: 'x' })]))[3],
    'dpo yes: 1 corrected',
  );
});
