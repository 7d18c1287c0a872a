import type { Card } from '../../render/card.ts';
import { briefLead, shortened, squeezed, subjectOf } from '../../render/row-columns.ts';
import { notesOf, rowLine, rowText, verdictMark, type RowStyle } from '../../render/row.ts';
import { grouped } from '../../text/format.ts';
import {
  fit,
  gap,
  highlight,
  lineText,
  lineWidth,
  selected,
  span,
  truncate,
  type Line,
} from '../../text/line.ts';
import type { EntryColumns, EntryStyle, EntryTable, RowModel } from '../frame.ts';
import { DATE_CELLS, timeHeading, timeOf, valueHeading, type TableLines } from './table.ts';

/** Stands for the issues of a folded row. */
export const SEVERAL = 'several';
const COLUMNS = ['value', 'time', 'subject', 'actor', 'lead'] as const;
/** With this much room for its text, a row names its signals. */
const ROOM_FOR_SIGNALS = 80;

type Standing = Pick<RowModel, 'isSelected' | 'isMarked'>;

/** The cells before a row, for the cursor and the mark. */
export function gutter({ isSelected, isMarked }: Standing): Line {
  return [span(isSelected ? '▸' : ' ', 'accent'), span(isMarked ? '●' : ' ', 'warn')];
}

/** An entry outside the table, with its date. */
export function entryRow(row: Standing & Pick<RowModel, 'card'>, style: RowStyle): Line {
  const line = fit(row.card ? rowLine(row.card, style) : [], style.width);
  return [...gutter(row), ...(row.isSelected ? selected(line) : line)];
}

function inColumns(cells: Record<keyof EntryColumns, Line>, { columns, space }: EntryStyle): Line {
  return COLUMNS.flatMap((name) =>
    columns[name] > 0 ? [...fit(cells[name], columns[name]), gap(space)] : [],
  );
}

/** What stands before the text: how many closes the row holds, its signals, and its tags. */
function remarksOf({ fold }: RowModel, card: Card, room: number): Line {
  const names = room >= ROOM_FOR_SIGNALS ? card.flags.map(({ name }) => ` ${name}`).join('') : '';
  const isPartly = fold && fold.labelled > 0 && !fold.verdict;
  const remarks = [
    span(fold ? `+ ${grouped(fold.count)} closes` : '', 'accent'),
    span(card.flags.length > 0 ? `⚑${names}` : '', 'warn'),
    span(fold ? (isPartly ? `${grouped(fold.labelled)} labelled` : '') : notesOf(card), 'warn'),
  ];
  return remarks.flatMap((remark) => (remark.text === '' ? [] : [remark, gap(1)]));
}

function entryLine(row: RowModel, card: Card, { style, pattern }: EntryTable): Line {
  const { columns, width, prefix, isBrief, isDated } = style;
  const lead = squeezed(isBrief ? briefLead(card) : card.description.lead, columns.lead);
  const time = timeOf(card, isDated);
  const cells = {
    value: [span(row.value, 'bold')],
    time: [span(time.length > columns.time ? time.slice(0, DATE_CELLS) : time, 'dim')],
    subject: row.fold ? [span(SEVERAL, 'dim')] : shortened(subjectOf(card, prefix), columns.subject),
    actor: shortened(card.step.actor ?? '', columns.actor, 'dim'),
    lead,
  };
  const start = [verdictMark(row.fold ?? card), gap(1), ...inColumns(cells, style)];
  start.push(...remarksOf(row, card, width - lineWidth(start)));
  // One issue's title would pass for that of them all.
  const shown = row.fold ? { ...card, title: '' } : card;
  const text = rowText(shown, Math.max(0, width - lineWidth(start)), pattern, lineText(lead));
  return truncate(highlight([...start, ...text], pattern), width);
}

const drawn = new WeakMap<Card, { style: EntryStyle; pattern?: RegExp; value: string; line: Line }>();

function keptLine(row: RowModel, table: EntryTable): Line {
  const { card, value, fold } = row;
  if (!card || fold) return card ? entryLine(row, card, table) : [];
  const { style, pattern } = table;
  const known = drawn.get(card);
  if (known?.style === style && known.pattern === pattern && known.value === value) return known.line;
  const line = entryLine(row, card, table);
  drawn.set(card, { style, pattern, value, line });
  return line;
}

function headingsOf({ style, order }: EntryTable): Line {
  const cells = {
    value: [span(valueHeading(order))],
    time: [span(timeHeading(order))],
    subject: [span('Issue')],
    actor: [span('Actor')],
    lead: [span('What')],
  };
  return [gap(2), ...inColumns(cells, style), span('Text')];
}

export const entryLines = (table: EntryTable): TableLines => ({
  headings: headingsOf(table),
  lines: table.rows.map((row) => keptLine(row, table)),
});
