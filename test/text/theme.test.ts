import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { gap, highlight, selected, span } from '../../src/text/line.ts';
import { backgroundQuery, lookOf, themeOfBackground } from '../../src/text/look.ts';
import { paint } from '../../src/text/paint.ts';
import { penFor } from '../../src/text/theme.ts';
import { cellsOf } from '../support/cells.ts';
import { contrast, rgbOf } from '../support/colours.ts';

const TONES =
  'plain dim bold heading accent name code good bad warn model keyword string number match selected'.split(
    ' ',
  );
const TINTS = [undefined, 'selection', 'added', 'removed', 'added-word', 'removed-word'];
const TERMINALS = {
  dark: [
    [0, 0, 0],
    [30, 30, 30],
    [40, 44, 52],
    [0, 43, 54],
  ].map((back) => ({ back, fore: [204, 204, 204] })),
  light: [
    [255, 255, 255],
    [253, 246, 227],
    [239, 241, 245],
  ].map((back) => ({ back, fore: [51, 51, 51] })),
};

function colourOf(parameters) {
  const [, kind, ...values] = parameters.split(';').map(Number);
  return parameters && (kind === 5 ? rgbOf(values[0]) : values);
}

for (const [theme, least] of [
  ['dark', 4.5],
  ['light', 4.3],
  [undefined, 2.9],
]) {
  test(`every tone on every tint has a contrast of ${least} in the theme ${theme}`, () => {
    const weak = [];
    for (const terminal of TERMINALS[theme] ?? Object.values(TERMINALS).flat())
      for (const depth of ['256', 'true'])
        for (const style of TONES.flatMap((tone) => TINTS.map((tint) => ({ tone, tint })))) {
          const { fore, back } = penFor(style, { style: 'colour', depth, theme });
          const ratio = contrast(colourOf(fore) || terminal.fore, colourOf(back) || terminal.back);
          if (ratio < least)
            weak.push(`${style.tone} on ${style.tint ?? terminal.back}, ${depth}: ${ratio.toFixed(2)}`);
        }
    assert.deepEqual([...new Set(weak)], []);
  });
}

test('the theme is the setting, or else what the terminal says', () => {
  const env = { TERM: 'xterm-256color' };
  const themeOf = (more) => lookOf({ ...env, ...more }, true).theme;
  const said = ['15;0', '0;15', '0;default;7', '7;8', '15;default', ''].map((COLORFGBG) =>
    themeOf({ COLORFGBG }),
  );
  assert.deepEqual(said, ['dark', 'light', 'light', 'dark', undefined, undefined]);
  assert.equal(themeOf({ COLORFGBG: '15;0', AUDITLENS_THEME: 'Light' }), 'light');
  const answers = ['rgb:1e1e/1e1e/2e2e', 'rgb:fd/f6/e3', 'rgba:f/f/f/f', 'rgb:0000/0000/ffff', '?'];
  assert.deepEqual(answers.map(themeOfBackground), ['dark', 'light', 'light', 'dark', undefined]);
  assert.equal(backgroundQuery(env), '\x1b]11;?\x1b\\');
  for (const more of [{ AUDITLENS_THEME: 'dark' }, { NO_COLOR: '1' }, { TERM: 'linux' }])
    assert.equal(backgroundQuery({ ...env, ...more }), '');
});

test('a selection keeps its colours on a tint, and is reversed where there are no tints', () => {
  const row = selected([span('ok', 'good'), gap(1), span('text')]);
  const painted = (env) => paint(row, lookOf({ AUDITLENS_THEME: 'dark', ...env }, true));
  assert.equal(painted({ TERM: 'xterm-256color' }), '\x1b[38;5;114;48;5;236mok \x1b[39mtext\x1b[0m');
  assert.equal(painted({ TERM: 'linux' }), '\x1b[7mok text\x1b[0m');
  assert.equal(painted({ TERM: 'xterm-256color', NO_COLOR: '1' }), '\x1b[7mok text\x1b[0m');
});

test('the short codes of a line show what its spans show one by one, and none is dim', async () => {
  const flag = fc.constantFrom(undefined, undefined, true);
  const part = fc.record({
    text: fc.constantFrom('a', ' ', '', 'b '),
    tone: fc.constantFrom(...TONES),
    tint: fc.constantFrom(undefined, ...TINTS),
    bold: flag,
    italic: flag,
    underline: flag,
    strike: flag,
  });
  const lines = fc.sample(fc.array(part), { seed: 3, numRuns: 150 }).map((line) => [...line, span('.')]);
  for (const env of [
    { NO_COLOR: '1' },
    {},
    { COLORTERM: 'truecolor' },
    { TERM: 'xterm-256color', COLORFGBG: '0;15' },
  ]) {
    const look = lookOf(env, true);
    const alone = (style) => {
      const { fore, back, attributes } = penFor(style, look);
      return `\x1b[${[0, fore, back, ...attributes].filter((code) => code !== '').join(';')}m${style.text}`;
    };
    const cells = await cellsOf(
      lines.map((line) => paint(line, look)),
      30,
    );
    assert.deepEqual(
      cells,
      await cellsOf(
        lines.map((line) => line.map(alone).join('')),
        30,
      ),
    );
    assert.doesNotMatch(cells.join(''), /isDim/);
  }
});

test('a match is marked across the borders of spans', () => {
  const line = highlight([span('a re', 'name'), span('t'), span('ry b', 'bad')], /retry|x*/g);
  assert.deepEqual(
    line.map(({ text, tone }) => `${tone}:${text}`),
    ['name:a ', 'match:re', 'match:t', 'match:ry', 'bad: b'],
  );
});
