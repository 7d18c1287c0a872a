import type { Style, Tint, Tone } from './line.ts';
import type { Look, Theme } from './look.ts';
import { BOLD, ITALIC, REVERSE, STRIKE, UNDERLINE, type Pen } from './pen.ts';

type Hue = 'grey' | 'red' | 'green' | 'amber' | 'blue' | 'cyan' | 'violet';

const HUES: Partial<Record<Tone, Hue>> = {
  dim: 'grey',
  heading: 'blue',
  accent: 'cyan',
  name: 'cyan',
  code: 'blue',
  good: 'green',
  bad: 'red',
  warn: 'amber',
  model: 'violet',
  keyword: 'violet',
  string: 'green',
  number: 'amber',
};

/** Numbers among the 256 colours, which are the same everywhere and take half the bytes of true colour. */
const PALETTES: Record<Theme | 'either' | 'pale', Record<Hue, number>> = {
  dark: { grey: 247, red: 210, green: 114, amber: 179, blue: 111, cyan: 80, violet: 183 },
  light: { grey: 241, red: 124, green: 22, amber: 94, blue: 25, cyan: 23, violet: 91 },
  // For the dark red and green of the 256, which are not very dark.
  pale: { grey: 252, red: 224, green: 157, amber: 223, blue: 153, cyan: 123, violet: 225 },
  either: { grey: 244, red: 167, green: 28, amber: 130, blue: 32, cyan: 30, violet: 133 },
};

/** The 256 have few quiet colours, so a tint has a true one too. */
const TINTS: Record<Theme, Record<Tint, readonly [among256: number, rgb: string]>> = {
  dark: {
    selection: [236, '42;50;70'],
    added: [22, '20;50;32'],
    removed: [52, '66;28;32'],
    'added-word': [28, '28;98;52'],
    'removed-word': [124, '138;42;48'],
  },
  light: {
    selection: [254, '220;230;246'],
    added: [194, '222;248;226'],
    removed: [224, '255;230;228'],
    'added-word': [157, '160;228;176'],
    'removed-word': [217, '255;184;180'],
  },
};

/** The terminal's own colours, without the yellow and white that a light background hides. */
const OWN_COLOURS: Record<Hue, number> = {
  grey: 90,
  red: 31,
  green: 32,
  amber: 35,
  blue: 34,
  cyan: 36,
  violet: 35,
};

const BRIGHT_TEXT = 231;
const MATCH = { fore: '38;5;16', back: '48;5;221' };

const isWord = (tint: Tint | undefined): boolean => tint === 'added-word' || tint === 'removed-word';

function attributesOf(
  { tone, bold, italic, underline, strike }: Style,
  ...more: (number | false)[]
): number[] {
  const isBold = bold || tone === 'bold' || tone === 'heading' || tone === 'accent';
  const all = [isBold && BOLD, italic && ITALIC, underline && UNDERLINE, strike && STRIKE, ...more];
  return [...new Set(all.filter((code) => typeof code === 'number'))];
}

function richPen(style: Style, { theme, depth }: Look): Pen {
  const { tone, tint } = style;
  const attributes = attributesOf(style, tone === 'selected' && REVERSE);
  if (tone === 'match') return { ...MATCH, attributes };
  const hue = HUES[tone];
  if (!tint) return { fore: hue ? `38;5;${PALETTES[theme ?? 'either'][hue]}` : '', back: '', attributes };
  // On an unknown background a tint brings its own colour of text, and so reads on any.
  const shade = theme ?? 'dark';
  const [among256, rgb] = TINTS[shade][tint];
  const isBright = shade === 'dark' && (isWord(tint) || (depth === '256' && tint !== 'selection'));
  const text = isBright || !theme ? BRIGHT_TEXT : undefined;
  const fore = hue && !isWord(tint) ? PALETTES[isBright ? 'pale' : shade][hue] : text;
  return {
    fore: fore ? `38;5;${fore}` : '',
    back: depth === 'true' ? `48;2;${rgb}` : `48;5;${among256}`,
    attributes,
  };
}

/** With 16 colours or none there are no tints: a selection is reversed, and a changed line is green or red. */
function simplePen(style: Style, look: Look): Pen {
  const { tone, tint } = style;
  const isMatch = tone === 'match';
  if (tint === 'selection')
    return {
      fore: '',
      back: '',
      attributes: attributesOf(style, ...(isMatch ? [BOLD, UNDERLINE] : [REVERSE])),
    };
  const hue = isMatch ? 'violet' : tint ? (tint.startsWith('added') ? 'green' : 'red') : HUES[tone];
  const fore = hue && look.style === 'colour' ? String(OWN_COLOURS[hue]) : '';
  const attributes = attributesOf(
    style,
    (isMatch || tone === 'selected') && REVERSE,
    isWord(tint) && BOLD,
    (isWord(tint) || (tone === 'heading' && !fore)) && UNDERLINE,
  );
  return { fore, back: '', attributes };
}

export const penFor = (style: Style, look: Look): Pen =>
  look.style === 'colour' && look.depth ? richPen(style, look) : simplePen(style, look);

/** The colour of the `dim` tone as Ink names it, for the borders that Ink draws. */
export function borderColour({ style, depth, theme }: Look): string | undefined {
  if (style !== 'colour') return undefined;
  return depth ? `ansi256(${PALETTES[theme ?? 'either'].grey})` : 'gray';
}
