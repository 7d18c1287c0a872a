import stringWidth from 'string-width';
import { NO_PEN, penAfter } from '../../text/pen.ts';
import { cellWidth } from '../../text/width.ts';

export const STYLE_CODE = /\x1b\[[\d;]*m/g;

/** Whether a text leaves no style open, so that another can follow it. */
export const endsPlain = (text: string): boolean =>
  (text.match(STYLE_CODE) ?? []).reduce(penAfter, NO_PEN) === NO_PEN;

/** The cells that a styled text takes. */
export function styledWidth(text: string): number {
  const plain = text.replace(STYLE_CODE, '');
  return /[\x1b\x9b]/.test(plain) ? stringWidth(text) : cellWidth(plain);
}
