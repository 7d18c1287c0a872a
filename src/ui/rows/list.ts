import { gap, lineText, lineWidth, selected, span, spread, truncate, type Line } from '../../text/line.ts';
import type { ListModel, PreviewModel, RowModel } from '../frame.ts';
import { GUTTER_CELLS } from '../geometry.ts';
import { entryLines, gutter } from './entry.ts';
import { rule } from './rule.ts';
import { sessionLines } from './session.ts';

/** Most rows are as they were in the last frame, and a line that is the same object is not painted again. */
const plainRows = new WeakMap<Line, Line>();

function withGutter(line: Line, row: RowModel, width: number): Line {
  if (row.isSelected) return [...gutter(row), ...selected([...line, gap(width - lineWidth(line))])];
  if (row.isMarked) return [...gutter(row), ...line];
  return plainRows.get(line) ?? plainRows.set(line, [...gutter(row), ...line]).get(line)!;
}

/** The headings, and the rows under the names of their days. */
export function tableRows(table: ListModel['table'], width: number): Line[] {
  if (table.rows.length === 0) return [];
  const { headings, lines } = table.unit === 'sessions' ? sessionLines(table, width) : entryLines(table);
  const all: Line[] = table.hasHeadings ? [[gap(GUTTER_CELLS), span(lineText(headings), 'heading')]] : [];
  for (const [at, row] of table.rows.entries()) {
    if (row.day) all.push([gap(1), ...rule([span(row.day, 'bold')], width - 2)]);
    all.push(withGutter(lines[at]!, row, width - GUTTER_CELLS - 1));
  }
  return all;
}

/** Quiet, since the keys are the list's. It says how much of the entry is in sight. */
export function previewTitle({ side, width, subject, lines, more }: PreviewModel): Line {
  const place = more ? `first ${lines.length} lines, ${more} for the rest` : 'all of it';
  if (side === 'right') return spread([span(subject, 'dim')], [span(place, 'dim')], width);
  const end = [span(` ${place} ──`, 'dim')];
  return truncate([...rule([span(subject, 'dim')], width - lineWidth(end)), ...end], width);
}
