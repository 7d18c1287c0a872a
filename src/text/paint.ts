import type { Line, Tone } from './line.ts';
import { cellWidth } from './width.ts';

export interface Look {
  /** `attributes` keeps bold and reverse video, which `NO_COLOR` allows. */
  style: 'colour' | 'attributes' | 'none';
  ascii: boolean;
}

type Codes = readonly [on: number, off: number];
const BOLD: Codes = [1, 22];
const UNDERLINE: Codes = [4, 24];
const REVERSE: Codes = [7, 27];

// Only the terminal's own colours, and no yellow or white text, so that light and dark themes both work.
const TONES: Record<Tone, { attributes: Codes[]; colour?: number }> = {
  plain: { attributes: [] },
  dim: { attributes: [[2, 22]] },
  bold: { attributes: [BOLD] },
  heading: { attributes: [BOLD, UNDERLINE] },
  accent: { attributes: [BOLD], colour: 36 },
  name: { attributes: [], colour: 36 },
  code: { attributes: [], colour: 34 },
  good: { attributes: [], colour: 32 },
  bad: { attributes: [], colour: 31 },
  warn: { attributes: [], colour: 35 },
  match: { attributes: [REVERSE], colour: 35 },
  selected: { attributes: [REVERSE] },
};

const SYMBOLS = '·…→↑↓─│┃┆├└▁▂▃▄▅▆▇█░▸●✓✗␛—–“”‘’';
const STAND_INS = `-~>^v-||:|\`_.:-=+*#.>*+x^--""''`;

function toAscii(text: string): string {
  return text.replace(/[^ -~]+/g, (run) => {
    const plain = Array.from(
      run,
      (character) => STAND_INS[SYMBOLS.indexOf(character)] ?? character.normalize('NFD')[0],
    );
    const width = cellWidth(run);
    const exact = plain.length === width && plain.every((character) => character! <= '~');
    return exact ? plain.join('') : '?'.repeat(width);
  });
}

/** Such a terminal prints escape sequences in place of obeying them. */
export const isDumb = (env: NodeJS.ProcessEnv): boolean => env.TERM === 'dumb';

export function lookOf(env: NodeJS.ProcessEnv, isTerminal: boolean | undefined): Look {
  if (!isTerminal) return { style: 'none', ascii: false };
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  return {
    style: isDumb(env) ? 'none' : env.NO_COLOR ? 'attributes' : 'colour',
    ascii: Boolean(locale) && !/utf-?8/i.test(locale!),
  };
}

/** The text of a line with the escape codes that style it. */
export function paint(line: Line, look: Look): string {
  let painted = '';
  for (let index = 0; index < line.length; index++) {
    const { tone } = line[index]!;
    let { text } = line[index]!;
    while (line[index + 1]?.tone === tone) text += line[++index]!.text;
    if (look.ascii) text = toAscii(text);
    if (look.style !== 'none' && text !== '') {
      const { attributes, colour } = TONES[tone];
      for (const [on, off] of attributes) text = `\x1b[${on}m${text}\x1b[${off}m`;
      if (colour && look.style === 'colour') text = `\x1b[${colour}m${text}\x1b[39m`;
    }
    painted += text;
  }
  return painted.trimEnd();
}
