import { rowLine, type RowStyle } from '../../render/row.ts';
import { fit, selected, span, type Line } from '../../text/line.ts';
import type { RowModel } from '../frame.ts';

/** The cells before a row, for the cursor and the mark. */
export function gutter({ isSelected, isMarked }: Pick<RowModel, 'isSelected' | 'isMarked'>): Line {
  return [span(isSelected ? '▸' : ' ', 'accent'), span(isMarked ? '●' : ' ', 'warn')];
}

export function entryRow(row: RowModel, style: RowStyle): Line {
  const line = fit(row.card ? rowLine(row.card, style) : [], style.width);
  return [...gutter(row), ...(row.isSelected ? selected(line) : line)];
}
