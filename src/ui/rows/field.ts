import { lineWidth, sliceLine, span, truncate, type Line } from '../../text/line.ts';
import { cellWidth } from '../../text/width.ts';
import type { FieldModel } from '../frame.ts';

/** The text around the caret, as much as fits. */
export function typedText({ text, caret }: FieldModel, width: number): Line {
  const [under = ' '] = text.slice(caret, caret + 2);
  let before = span(text.slice(Math.max(0, caret - width), caret));
  while (before.text !== '' && cellWidth(before.text) > width - 4) {
    before = sliceLine([before], before.text.codePointAt(0)! > 0xffff ? 2 : 1, Infinity)[0] ?? span('');
  }
  const cut = span(before.text.length < caret ? '…' : '', 'dim');
  const mark = caret === text.length ? span('█', 'dim') : span(under, 'selected');
  return truncate([cut, before, mark, span(text.slice(caret + under.length, caret + width))], width);
}

export const fieldLabel = ({ label }: FieldModel, room: number): Line =>
  truncate([span(`${label} `, 'accent')], room);

export function fieldRow(field: FieldModel, width: number): Line {
  const label = fieldLabel(field, Math.floor(width * 0.6));
  return [...label, ...typedText(field, width - lineWidth(label))];
}
