import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { fit, highlight, lineText, span } from '../../src/text/line.ts';
import { lookOf, paint } from '../../src/text/paint.ts';
import { escapeUnsafeJson, visible } from '../../src/text/visible.ts';
import { cellWidth } from '../../src/text/width.ts';
import { wrap } from '../../src/text/wrap.ts';

const texts = fc
  .array(fc.constantFrom('word', 'a', ' ', '数据', '👩‍💻', '🇯🇵', 'e\u0301', '✓', '❤️', 'ｱ', '한'), {
    maxLength: 40,
  })
  .map((parts) => parts.join(''));

test('the width shortcut agrees with string-width on every character', () => {
  for (let code = 0x20; code < 0x10000; code++) {
    const text = visible(`${String.fromCharCode(code)}a`);
    assert.equal(cellWidth(text), stringWidth(text), `U+${code.toString(16)}`);
  }
});

test('a fitted line has exactly the width asked for', () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 0, max: 30 }), (text, width) =>
      assert.equal(stringWidth(lineText(fit([span(text)], width))), width),
    ),
    { seed: 1 },
  );
});

test('wrapping loses nothing but spaces, and no line is too wide', () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 30 }), (text, width) => {
      const lines = Array.from(wrap(highlight([span(text)], /or/g), width), lineText);
      assert.equal(lines.join('').replaceAll(' ', ''), text.replaceAll(' ', ''));
      for (const line of lines) assert.ok(stringWidth(line) <= width, line);
    }),
    { seed: 2 },
  );
});

test('control and direction characters become symbols, or escapes in JSON', () => {
  const text = 'a\x1b[31m\x07\x9b\u202e\x7f';
  assert.equal(span(text).text, 'a␛[31m␇<U+009B><U+202E>␡');
  assert.equal(escapeUnsafeJson(JSON.stringify(text)), String.raw`"a\u001b[31m\u0007\u009b\u202e\u007f"`);
});

test('NO_COLOR drops colour, and another locale keeps the columns in ASCII', () => {
  const line = [span('✓ café → 数', 'good')];
  assert.equal(paint(line, lookOf({}, true)), '\x1b[32m✓ café → 数\x1b[0m');
  assert.equal(paint(line, lookOf({ NO_COLOR: '1', LANG: 'C' }, true)), '+ cafe > ??');
});
