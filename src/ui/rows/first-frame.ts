import { fit, gap, span, truncate, type Line } from '../../text/line.ts';
import type { Frame, ListModel } from '../frame.ts';
import { insetOf } from '../geometry.ts';
import { headerRow } from './header.ts';
import { hintsRow } from './hints.ts';
import { previewTitle, tableRows } from './list.ts';
import { queryRow } from './query.ts';

const padded = (lines: readonly Line[], height: number): Line[] =>
  Array.from({ length: height }, (_, at) => lines[at] ?? []);

function panes({ table, size, preview }: ListModel): Line[] {
  const list = padded(tableRows(table, size.width), size.height);
  if (!preview) return list;
  const lines = [previewTitle(preview), ...preview.lines];
  if (preview.side === 'below') return [...list, ...lines.map((line) => [gap(1), ...line])];
  return list.map((line, at) => [
    ...fit(line, size.width + 1),
    span('│', 'dim'),
    gap(1),
    ...(lines[at] ?? []),
  ]);
}

/** The list as Ink will lay it out, for the moment before Ink has loaded. */
export function firstFrame({ size, header, view, room, notices, footer }: Frame): Line[] {
  if (view.type !== 'list') return [];
  const { margin, width } = insetOf(size.width);
  const inset = (line: Line): Line => [gap(margin), ...truncate(line, width)];
  const body = padded([...view.remarks, ...panes(view)], room.height);
  return [
    ...[headerRow(header, width), queryRow(view, width)].map(inset),
    ...body.map((line) => truncate(line, size.width)),
    ...[...notices, ...footer.map(hintsRow)].map(inset),
  ].slice(-size.height);
}
