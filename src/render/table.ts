import { fit, gap, lineText, lineWidth, span, truncate, type Line, type Span } from '../text/line.ts';
import { cellWidth } from '../text/width.ts';

export interface Column<Item> {
  heading: string;
  cell: (item: Item) => Span | Line;
  isRight?: boolean;
  /** It takes the room that the others leave. */
  isText?: boolean;
  /** The room that the text should have, if it needs as much. */
  least?: number;
  widest?: number;
  /** It may be left out where the text would be cramped; the highest goes first. */
  spare?: number;
}

const GAP = 2;
const LEAST_TEXT = 30;

/** A line of headings, and one for each item. A column with nothing in it is left out. */
export function tableLines<Item>(
  columns: readonly Column<Item>[],
  items: readonly Item[],
  width: number,
): Line[] {
  let shown = columns.flatMap((column) => {
    const cells = items.map((item): Line => [column.cell(item)].flat());
    if (!column.isText && cells.every((cell) => lineText(cell).trim() === '')) return [];
    const widest = cells.reduce((most, cell) => Math.max(most, lineWidth(cell)), cellWidth(column.heading));
    return { ...column, cells, width: Math.min(widest, column.widest ?? Infinity) };
  });
  const text = shown.find(({ isText }) => isText);
  const room = (): number =>
    shown.reduce((left, column) => left - (column === text ? 0 : column.width + GAP), width);
  for (const column of shown
    .filter(({ spare }) => spare)
    .toSorted((left, right) => right.spare! - left.spare!))
    if (room() < Math.min(text?.least ?? LEAST_TEXT, text?.width ?? 0))
      shown = shown.filter((other) => other !== column);
  if (text) text.width = Math.min(text.width, Math.max(12, room()));

  const lineOf = (cellIn: (column: (typeof shown)[number]) => Line): Line =>
    truncate(
      shown.flatMap((column, at) => {
        const cell = cellIn(column);
        return [
          gap(at > 0 ? GAP : 0),
          ...fit([gap(column.isRight ? column.width - lineWidth(cell) : 0), ...cell], column.width),
        ];
      }),
      width,
    );
  return [
    lineOf(({ heading }) => [span(heading, 'bold')]),
    ...items.map((_, at) => lineOf(({ cells }) => cells[at]!)),
  ];
}
