import type { Tokens } from 'marked';
import { gap, lineText, lineWidth, span, type Line, type Style } from '../../text/line.ts';
import { cellWidth } from '../../text/width.ts';
import { flow, type Page } from '../page.ts';
import { inlineLines } from './inline.ts';

const DIVIDER_CELLS = 3;
/** A column is made no narrower than this to keep a table's shape. */
const LEAST_CELLS = 12;
const LONGEST_KEPT_WORD = 28;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Takes cells from the widest columns until all fit, if they can without going under their least widths. */
function shrunk(widths: readonly number[], least: readonly number[], room: number): number[] | undefined {
  if (sum(least) > room) return undefined;
  const cappedAt = (cap: number): number[] =>
    widths.map((width, at) => Math.max(least[at]!, Math.min(width, cap)));
  let cap = room;
  while (sum(cappedAt(cap)) > room) cap--;
  return cappedAt(cap);
}

/** Words are kept whole if there is room for that. */
function columnWidths(rows: readonly Line[][], room: number): number[] | undefined {
  const widest = (measure: (cell: Line) => number): number[] =>
    rows[0]!.map((_, at) => rows.reduce((most, row) => Math.max(most, measure(row[at]!)), 1));
  const widths = widest(lineWidth);
  const words = widest((cell) =>
    lineText(cell)
      .split(' ')
      .reduce((most, word) => Math.max(most, cellWidth(word)), 0),
  );
  const least = widths.map((width) => Math.min(width, LEAST_CELLS));
  const whole = words.map((word, at) => Math.max(least[at]!, Math.min(word, LONGEST_KEPT_WORD)));
  return shrunk(widths, whole, room) ?? shrunk(widths, least, room);
}

function aligned(line: Line, width: number, side: Tokens.Table['align'][number] | undefined): Line {
  const spare = width - lineWidth(line);
  const before = side === 'right' ? spare : side === 'center' ? Math.floor(spare / 2) : 0;
  return [gap(before), ...line, gap(spare - before)];
}

function* gridLines(
  rows: readonly Line[][],
  widths: number[],
  { align }: Tokens.Table,
  page: Page,
): Generator<Line> {
  const rule = [span(widths.map((width) => '─'.repeat(width)).join('─┼─'), 'dim')];
  const isAnyWrapped = rows.slice(1).some((row) => row.some((cell, at) => lineWidth(cell) > widths[at]!));
  for (const [number, row] of rows.entries()) {
    if (number === 1 || (number > 1 && isAnyWrapped)) yield rule;
    const cells = row.map((cell, at) => [...flow(cell, { ...page, width: widths[at]! })]);
    for (let line = 0; cells.some((cell) => line < cell.length); line++)
      yield cells.flatMap((cell, at) => [
        ...(at > 0 ? [span(' │ ', 'dim')] : []),
        ...aligned(cell[line] ?? [], widths[at]!, align[at]),
      ]);
  }
}

/** A table too wide for its page is told a row at a time, with each cell after its heading. */
function* recordLines([header, ...rows]: readonly Line[][], page: Page): Generator<Line> {
  for (const [number, row] of (rows.length > 0 ? rows : [[]]).entries()) {
    if (number > 0) yield [];
    for (const [at, name] of header!.entries())
      yield* flow([...name, span(name.length > 0 ? ': ' : '', 'dim'), ...(row[at] ?? [])], page, 2);
  }
}

/** The parser drops the cells that a row has beyond its header's, as a `|` inside backticks gives it. */
export function isWhole({ raw, header, rows }: Tokens.Table): boolean {
  const lengthOf = (text: string): number => text.replace(/[\s|:\\-]/g, '').length;
  return lengthOf(raw) === sum([header, ...rows].flat().map(({ text }) => lengthOf(text)));
}

export function tableLines(table: Tokens.Table, style: Style, page: Page): Iterable<Line> {
  const rows = [table.header, ...table.rows].map((row, number) =>
    row.map(({ tokens }) => inlineLines(tokens, number === 0 ? { ...style, bold: true } : style).flat()),
  );
  const widths = columnWidths(rows, page.width - DIVIDER_CELLS * (table.header.length - 1));
  return widths ? gridLines(rows, widths, table, page) : recordLines(rows, page);
}
