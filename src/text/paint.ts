import { toAscii } from './ascii.ts';
import type { Line, Style } from './line.ts';
import type { Look } from './look.ts';
import { BOLD, ITALIC, penFor, type Pen } from './theme.ts';

export { isDumb, lookOf, type Look } from './look.ts';

const NO_PEN: Pen = { fore: '', back: '', attributes: [] };

const pens = new WeakMap<Look, Map<string, Pen>>();

function penOf(style: Style, look: Look): Pen {
  if (look.style === 'none') return NO_PEN;
  const { tone, tint, bold, italic, underline, strike } = style;
  const key =
    tint || bold || italic || underline || strike
      ? [tone, tint, bold, italic, underline, strike].join()
      : tone;
  const known = pens.get(look) ?? pens.set(look, new Map()).get(look)!;
  return known.get(key) ?? known.set(key, penFor(style, look)).get(key)!;
}

function parametersBetween(from: Pen, to: Pen): string[] {
  const parameters: string[] = [];
  for (const code of from.attributes)
    if (!to.attributes.includes(code)) parameters.push(code === BOLD ? '22' : `2${code}`);
  for (const code of to.attributes) if (!from.attributes.includes(code)) parameters.push(String(code));
  if (from.fore !== to.fore) parameters.push(to.fore || '39');
  if (from.back !== to.back) parameters.push(to.back || '49');
  return parameters;
}

/** The shortest code that changes pens: what differs, or a reset and all of the new one. */
function change(from: Pen, to: Pen): string {
  const changed = from === to ? '' : parametersBetween(from, to).join(';');
  if (changed === '') return '';
  const afresh = ['0', ...parametersBetween(NO_PEN, to)].join(';');
  return `\x1b[${afresh.length < changed.length ? afresh : changed}m`;
}

const marksSpaces = ({ attributes }: Pen): boolean =>
  attributes.some((code) => code !== BOLD && code !== ITALIC);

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
    if (next.back === pen.back && !marksSpaces(next) && !marksSpaces(pen) && text.trim() === '')
      spaces += text;
    else {
      painted += spaces + change(pen, next) + text;
      [pen, spaces] = [next, ''];
    }
  }
  return (painted + (pen.back ? spaces : '') + change(pen, NO_PEN)).trimEnd();
}
