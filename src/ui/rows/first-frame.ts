import { fit, gap, span, truncate, type Line } from '../../text/line.ts';
import type { Frame, ListModel, Size } from '../frame.ts';
import { insetOf } from '../geometry.ts';
import { entryRow } from './entry.ts';
import { headerRow } from './header.ts';
import { hintsRow } from './hints.ts';
import { queryRow } from './query.ts';
import { sessionRows } from './session.ts';

const padded = (lines: readonly Line[], height: number): Line[] =>
  Array.from({ length: height }, (_, at) => lines[at] ?? []);

function panes({ table, size, preview }: ListModel, room: Size): Line[] {
  const list = padded(
    table.unit === 'sessions'
      ? sessionRows(table, size.width)
      : table.rows.map((row) => entryRow(row, table.style)),
    size.height,
  );
  if (!preview) return list;
  if (preview.side === 'below')
    return [
      ...list,
      [span('─'.repeat(room.width), 'dim')],
      ...preview.lines.map((line) => [gap(1), ...line]),
    ];
  return list.map((line, at) => [
    ...fit(line, size.width + 1),
    span('│', 'dim'),
    gap(1),
    ...(preview.lines[at] ?? []),
  ]);
}

/** The list as Ink will lay it out, for the moment before Ink has loaded. */
export function firstFrame({ size, header, view, room, notices, footer }: Frame): Line[] {
  if (view.type !== 'list') return [];
  const { margin, width } = insetOf(size.width);
  const inset = (line: Line): Line => [gap(margin), ...truncate(line, width)];
  const body = padded([...view.remarks, ...panes(view, room)], room.height);
  return [
    ...[headerRow(header, width), queryRow(view.query, width)].map(inset),
    ...body.map((line) => truncate(line, size.width)),
    ...[...notices, ...footer.map(hintsRow)].map(inset),
  ].slice(-size.height);
}
