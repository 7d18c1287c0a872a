// Components that use what Ink can draw. The test draws them with Ink as it is published, and as it is bundled.
import { Box, Newline, renderToString, Spacer, Text, Transform } from 'ink';
import { createElement } from 'react';

const box = (props, ...children) => createElement(Box, props, ...children);
const text = (props, ...children) => createElement(Text, props, ...children);
const transform = (change, ...children) => createElement(Transform, { transform: change }, ...children);
const over = (left, top, child) => box({ position: 'absolute', left, top }, child);

export const GALLERY = {
  colours: box(
    { columnGap: 1 },
    text({ color: 'green' }, 'named'),
    text({ color: '#ff8800', bold: true }, 'hex'),
    text(
      { color: 'ansi256(99)', dimColor: true },
      'a ',
      text({ color: 'red', underline: true }, 'nested'),
      ' one',
    ),
    text({ inverse: true, italic: true, strikethrough: true }, 'end '),
  ),
  'several in a row': box({}, text({}, 'one'), text({}, 'two'), createElement(Spacer), text({}, 'three')),
  backgrounds: box(
    { backgroundColor: 'blue', paddingX: 2, paddingY: 1 },
    text({ color: 'white' }, 'inherited'),
    text({ backgroundColor: 'red' }, ' own '),
  ),
  borders: box(
    { borderStyle: 'round', borderColor: 'cyan', padding: 1 },
    box(
      { borderStyle: 'double', borderTop: false, borderDimColor: true },
      text({}, 'inner', createElement(Newline), '数据'),
    ),
  ),
  wrapping: box(
    { flexDirection: 'column', width: 12 },
    text({ color: 'red' }, 'a text that wraps, 数据库 and 🍵 too'),
    text({ wrap: 'truncate-middle' }, 'cut in the very middle'),
    text({}, '\x1b[32mopen across\nlines\x1b[39m'),
  ),
  overlap: box(
    { height: 2 },
    text({ color: 'red' }, '数据库数据库 under'),
    over(3, 0, text({ bold: true }, 'ov')),
    over(-1, 1, text({}, '数 left')),
  ),
  clipping: box(
    { width: 9, height: 4, overflow: 'hidden', borderStyle: 'single' },
    box(
      { flexShrink: 0, marginLeft: -1, marginTop: -1 },
      text({ backgroundColor: 'green' }, 'above\n数据库数据库\nfits\nbelow'),
    ),
  ),
  transforms: transform((line, at) => `${at}: ${line}`, text({ color: 'blue' }, 'first\n\nthird')),
  links: text({}, '\x1b]8;;https://example.com\x07a link\x1b]8;;\x07 and text'),
  'joined characters': box(
    {},
    text({}, '👩‍💻 é a\u0301 \u200b ❤️ 🇯🇵'),
    text({ bold: true }, '\u0301mark'),
    text({}, '|'),
  ),
};

const WORDS = [
  'a',
  'word',
  ' ',
  '\n',
  '数据',
  '🍵',
  '❤️',
  'e\u0301',
  '\u0301',
  '\u200d',
  '\x1b[35m',
  '\x1b[1;44m',
  '\x1b[0m',
];
const TEXT_PROPS = {
  color: ['red', '#102030'],
  backgroundColor: ['yellow'],
  bold: [true],
  dimColor: [true],
  wrap: ['truncate', 'hard'],
};
const BOX_PROPS = {
  flexDirection: ['column', 'row-reverse'],
  flexShrink: [0],
  width: [3, 8, 30],
  height: [3, 5],
  padding: [1],
  marginLeft: [-3, -1, 2],
  marginTop: [-1, 1],
  position: ['absolute'],
  overflowX: ['hidden'],
  overflowY: ['hidden'],
  backgroundColor: ['blue'],
  borderStyle: ['single'],
};

export function randomTree(random, depth = 3) {
  const some = (props) =>
    Object.fromEntries(
      Object.entries(props).flatMap(([name, values]) =>
        random.chance(0.25) ? [[name, random.pick(values)]] : [],
      ),
    );
  const many = (make) => Array.from({ length: 1 + random.below(3) }, make);
  if (depth > 0 && random.chance(0.75))
    return box(some(BOX_PROPS), ...many(() => randomTree(random, depth - 1)));
  const leaf = text(some(TEXT_PROPS), ...many(() => many(() => random.pick(WORDS)).join('')));
  return random.chance(0.1) ? transform((line, at) => `${at}${line}`, leaf) : leaf;
}

export const draw = (element, columns) => renderToString(element, { columns }).split('\n');
