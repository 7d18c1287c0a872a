import stringWidth from 'string-width';
import { memoised } from '../../text/memo.ts';
import { cellWidth } from '../../text/width.ts';

export const STYLE_CODE = /\x1b\[[\d;]*m/g;
const MOST_CACHED_CODES = 1000;

/** For each kind of style, the codes that open it and the code that closes it. */
const STYLES: readonly (readonly [opens: RegExp, closes: string])[] = [
  [/^[12]$/, '22'],
  [/^3$/, '23'],
  [/^4$/, '24'],
  [/^7$/, '27'],
  [/^9$/, '29'],
  [/^(?:[39][0-7]|38;5;\d+|38;2;\d+;\d+;\d+)$/, '39'],
  [/^(?:4[0-7]|10[0-7]|48;5;\d+|48;2;\d+;\d+;\d+)$/, '49'],
];

/** The code that closes the style that a code opens or closes, or undefined for one of no known style. */
const closerOf = memoised((code): string | undefined => {
  const parameters = code.slice(2, -1);
  const style = STYLES.find(([opens, closes]) => parameters === closes || opens.test(parameters));
  return style && `\x1b[${style[1]}m`;
}, MOST_CACHED_CODES);

/** The places in a styled text at which no style is open, so that it can be cut there. None follow an unknown code. */
export function plainPlaces(text: string): number[] {
  const places = [0];
  const open = new Set<string>();
  for (const { index, 0: code } of text.matchAll(STYLE_CODE)) {
    if (open.size === 0) places.push(index);
    const closer = closerOf(code);
    if (!closer) return places;
    if (code === closer) open.delete(closer);
    else open.add(closer);
    if (open.size === 0) places.push(index + code.length);
  }
  return open.size === 0 ? [...places, text.length] : places;
}

/** The cells that a styled text takes. */
export function styledWidth(text: string): number {
  const plain = text.replace(STYLE_CODE, '');
  return /[\x1b\x9b]/.test(plain) ? stringWidth(text) : cellWidth(plain);
}
