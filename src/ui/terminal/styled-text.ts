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

const PARAMETER = /[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+/g;
const ALL_STYLES = 2 ** STYLES.length - 1;

/** The kinds of style that a code closes and then opens, a bit each, or undefined if it holds an unknown one. */
const effectOf = memoised((code): { closed: number; opened: number } | undefined => {
  let [closed, opened] = [0, 0];
  for (const parameter of code.match(PARAMETER) ?? ['']) {
    const kind = STYLES.findIndex(([opens, closes]) => parameter === closes || opens.test(parameter));
    if (kind < 0 && parameter !== '0') return undefined;
    const bits = kind < 0 ? ALL_STYLES : 1 << kind;
    if (kind >= 0 && parameter !== STYLES[kind]![1]) opened |= bits;
    else [closed, opened] = [closed | bits, opened & ~bits];
  }
  return { closed, opened };
}, MOST_CACHED_CODES);

/** The places in a styled text at which no style is open, so that it can be cut there. None follow an unknown code. */
export function plainPlaces(text: string): number[] {
  const places = [0];
  let open = 0;
  for (const { index, 0: code } of text.matchAll(STYLE_CODE)) {
    if (open === 0) places.push(index);
    const effect = effectOf(code);
    if (!effect) return places;
    open = (open & ~effect.closed) | effect.opened;
    if (open === 0) places.push(index + code.length);
  }
  return open === 0 ? [...places, text.length] : places;
}

/** The cells that a styled text takes. */
export function styledWidth(text: string): number {
  const plain = text.replace(STYLE_CODE, '');
  return /[\x1b\x9b]/.test(plain) ? stringWidth(text) : cellWidth(plain);
}
