import { toAscii } from './ascii.ts';
import type { Line, Style } from './line.ts';
import type { Look } from './look.ts';
import { codeBetween, drawSameSpaces, NO_PEN, sharedPen, type Pen } from './pen.ts';
import { penFor } from './theme.ts';

export { isDumb, lookOf, type Look } from './look.ts';

const pens = new WeakMap<Look, Map<string, Pen>>();

function penOf(style: Style, look: Look): Pen {
  if (look.style === 'none') return NO_PEN;
  const { tone, tint, bold, italic, underline, strike } = style;
  const key =
    tint || bold || italic || underline || strike
      ? [tone, tint, bold, italic, underline, strike].join()
      : tone;
  const known = pens.get(look) ?? pens.set(look, new Map()).get(look)!;
  return known.get(key) ?? known.set(key, sharedPen(penFor(style, look))).get(key)!;
}

/** The text of a line with the escape codes that style it. */
export function paint(line: Line, look: Look): string {
  let painted = '';
  let pen = NO_PEN;
  /** Spaces that look the same in the pen before them and in their own, so that they need no code. */
  let spaces = '';
  for (const part of line) {
    if (part.text === '') continue;
    const text = look.ascii ? toAscii(part.text) : part.text;
    const next = penOf(part, look);
    if (drawSameSpaces(pen, next) && text.trim() === '') spaces += text;
    else {
      painted += spaces + codeBetween(pen, next) + text;
      [pen, spaces] = [next, ''];
    }
  }
  return (painted + (pen.back ? spaces : '') + codeBetween(pen, NO_PEN)).trimEnd();
}
