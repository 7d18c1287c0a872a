import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { attempt } from '../../src/render/attempt.ts';
import { code, diff, markdown, typed } from '../../src/render/document.ts';
import { layOut, UNWRAPPED } from '../../src/render/layout.ts';
import { languageOfFile } from '../../src/render/syntax/language.ts';
import GRAMMARS from '../../src/render/syntax/languages.json' with { type: 'json' };
import { lineText } from '../../src/text/line.ts';
import { LazyLines } from '../../src/text/wrap.ts';

const shown = (blocks, width = 40) =>
  Array.from(layOut(blocks, { width }), (line) => lineText(line).trimEnd()).join('\n');
const textsWhere = (blocks, isWanted, pattern) =>
  [...layOut(blocks, { width: 80, pattern })]
    .flat()
    .filter(isWanted)
    .map(({ text }) => text.trim())
    .filter(Boolean);
const inTone = (blocks, tone) => textsWhere(blocks, (part) => part.tone === tone);

const SET = {
  'emphasis and code': ['**a** *b* ~~c~~ `d`', 'a b c d'],
  headings: ['# One\ntext\n## Two', 'One\ntext\n\nTwo'],
  'nested lists': ['- a\n  - b\n\n9. c\n10. d\n10. e', '• a\n  ◦ b\n\n 9. c\n10. d\n10. e'],
  'a loose list': ['- a\n\n- b', '• a\n\n• b'],
  tasks: ['- [x] a\n- [ ] b\n\n- [ ] c', '✓ a\n☐ b\n\n☐ c'],
  'a quote and a rule': ['> a\n> b\n\n---', `┃ a\n┃ b\n\n${'─'.repeat(40)}`],
  links: ['[a](http://b "c") ![d](e.png) <http://f>', 'a (http://b "c") d (e.png) <http://f>'],
  'a table': ['a|b\n-|-:\nlong|1\nx|22', 'a    │  b\n─────┼───\nlong │  1\nx    │ 22'],
  'a table too wide': [
    `a|b|c\n-|-|-\n${'thirteenchars|'.repeat(3)}`,
    'a: thirteenchars\nb: thirteenchars\nc: thirteenchars',
  ],
  fences: ['```ts\nlet a\n```\n```rm -rf x\nb\n```', '│ let a\nrm -rf x\n│ b'],
};
for (const [name, [text, expected]] of Object.entries(SET))
  test(`Markdown sets ${name}`, () => assert.equal(shown(markdown(text)), expected));

test('what only looks like markup stays as it was written', () => {
  for (const text of [
    '<foo> a_b_c <!-- *.ts --> &amp; &#65;',
    '<div>\nhidden?\n</div>',
    'src/*.ts,test/*.ts **/*.js',
    '2*3*4 ~a~ __init__.py f(*a, **b)',
    String.raw`C:\_a\.b \*`,
    'handlers[name](event)',
    '[ref]: http://hidden "title"',
    'a|b\n-|-\n`c|d`|e',
    'one\n  two\n\n    indented *',
  ])
    assert.equal(shown(markdown(`*x*\n\n${text}`)), `x\n\n${text}`);
});

test("a person's line breaks and pasted marks stay", () => {
  const text = '# a comment\nfirst\nsecond\n- old\n+ new\n\n> said\n\n---\n  at *.ts';
  assert.equal(shown(typed(text)), text);
});

test('emphasis composes, and a match is marked across it', () => {
  assert.deepEqual(
    textsWhere(markdown('a ***b*** **c**'), ({ bold, italic }) => bold && italic),
    ['b'],
  );
  assert.deepEqual(
    textsWhere(markdown('a **b** `c` d'), ({ tone }) => tone === 'match', /a b c/g),
    ['a', 'b', 'c'],
  );
});

test('an unwrapped page has the text as stored', () => {
  const text = '# a\n**b** | c\n```ts\nd\n```';
  assert.equal(shown(markdown(text), UNWRAPPED), text);
  assert.equal(shown(diff('-a\n+b', 'go'), UNWRAPPED), '│ -a\n│ +b');
});

test('any Markdown keeps its words and its width, and gives no control character', () => {
  const marks = [
    '\n',
    '\n',
    '\n\n',
    ' ',
    ' ',
    '    ',
    '\t',
    '*',
    '**',
    '_',
    '`',
    '```',
    '~~',
    '- ',
    '1. ',
    '> ',
    '# ',
    '|',
    '\n-|-\n',
    '[',
    '](',
    ')',
    ']: ',
    '- [ ] ',
    '<',
    '>',
    '\\',
    '"',
    '\x1b',
    '\r\n',
    '---',
  ];
  const texts = fc.array(fc.oneof(fc.constantFrom(...marks), fc.constantFrom(...marks), fc.constant(0)), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(
      texts,
      fc.integer({ min: 12, max: 60 }),
      fc.constantFrom(markdown, typed),
      (parts, width, set) => {
        const text = parts.map((part, at) => part || String.fromCharCode(0x4e00 + at)).join('');
        const lines = Array.from(layOut(set(text), { width }), lineText);
        for (const word of text.match(/\p{sc=Han}/gu) ?? [])
          assert.ok(lines.join('').includes(word), JSON.stringify(text));
        for (const line of lines)
          assert.ok(stringWidth(line) <= width && !/[\0-\x1f]/.test(line), JSON.stringify(text));
      },
    ),
    { seed: 4, numRuns: 100 * Number(process.env.FUZZ_ROUNDS ?? 10) },
  );
});

test('code has its colours, across lines and beside line numbers', () => {
  assert.deepEqual(inTone(code('/* a\nif */ if (b < "&c")', 'typescript'), 'keyword'), ['if']);
  assert.deepEqual(inTone(code('{"a": "b: \\"c", "d": [1]}', 'json'), 'name'), ['"a"', '"d"']);
  const command = code(
    `go test -v ./... | tail && git commit -m "$(cat <<'EOF'\nit's done\nEOF\n)"; ls`,
    'bash',
  );
  assert.deepEqual(inTone(command, 'code'), ['go', 'tail', 'git', 'ls']);
  const file = code('     9→def a():\n    10→    pass', languageOfFile('/x/a.py'));
  assert.equal(shown(file), '│  9 def a():\n│ 10     pass');
  assert.deepEqual(inTone(file, 'keyword'), ['def', 'pass']);
});

test('every grammar loads, and leaves the text as it was', () => {
  const text = `if (a < 'b') { "c" & 1 } # d\n\n<e f="g">`;
  for (const language of Object.keys(GRAMMARS))
    assert.equal(shown(code(text, language)), text.replace(/^/gm, '│ ').replace(/ $/m, ''), language);
});

test('a diff marks the changed words of lines that are alike, in the colours of the file that it names', () => {
  const patch = diff(
    'diff --git a/a.go b/a.go\n--- a/a.go\n+++ b/a.go\n@@\n-return total(lines, 1)\n+other()\n+return total(lines, 2)\n--- gone',
  );
  const tinted = (tint) => textsWhere(patch, (part) => part.tint === tint);
  assert.deepEqual([tinted('removed-word'), tinted('added-word')], [['1'], ['2']]);
  assert.deepEqual(inTone(patch, 'keyword'), ['return', 'return']);
  assert.doesNotMatch(tinted('removed').join(' '), /a\.go/);
  assert.match(tinted('removed').join(' '), /gone/);
});

test('a parser that runs away, or out of stack, is stopped', () => {
  const deeper = () => deeper() + 1;
  assert.equal(
    attempt(() => /(a+)+$/.test(`${'a'.repeat(60)}!`)),
    undefined,
  );
  assert.equal(attempt(deeper), undefined);
  assert.equal(
    attempt(() => 1),
    1,
  );
});

test('huge and deeply nested texts are shown plain', () => {
  const first = (blocks) => lineText(new LazyLines(layOut(blocks, { width: 20 })).slice(0, 1)[0]);
  assert.equal(first(markdown('**a**\n'.repeat(2e6))), '**a**');
  assert.equal(first(markdown('>'.repeat(60_000))), '>'.repeat(20));
  assert.equal(first(code('x'.repeat(1e7), 'typescript')), `│ ${'x'.repeat(18)}`);
});

test('a draft is plain', () => {
  const blocks = [...markdown('**a**'), ...code('if', 'go'), ...diff('+if', 'go')];
  const lines = [...layOut(blocks, { width: 40, isDraft: true })];
  assert.deepEqual(lines.map(lineText), ['**a**', '│ if', '│ +if']);
  assert.deepEqual(new Set(lines.flat().map(({ tone }) => tone)), new Set(['plain', 'dim']));
});
