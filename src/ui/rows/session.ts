import type { SessionSummary } from '../../model/session-row.ts';
import { totalOf } from '../../model/tokens.ts';
import type { Card } from '../../render/card.ts';
import { notesOf, verdictMark } from '../../render/row.ts';
import { tableLines, type Column } from '../../render/table.ts';
import { compact } from '../../text/amounts.ts';
import { grouped } from '../../text/format.ts';
import {
  fit,
  gap,
  highlight,
  joined,
  lineText,
  sliceLine,
  span,
  spread,
  type Line,
} from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import type { SessionTable } from '../frame.ts';
import { GUTTER_CELLS } from '../geometry.ts';
import { DATE_CELLS, timeHeading, timeOf, valueHeading, type TableLines } from './table.ts';

const PROJECT_CELLS = 12;
/** What dates and the sorted value take from the other columns. */
const SORTED_CELLS = 8;

type Item = { card: Card; summary: SessionSummary; value: string };

const unlessNone = (count: number, prefix = ''): string => (count > 0 ? prefix + grouped(count) : '');

function titleOf({ card, summary }: Item, pattern: RegExp | undefined): Line {
  const title = summary.title ? span(oneLine(summary.title)) : span('(no title)', 'dim');
  return highlight(joined([span(notesOf(card), 'warn'), title], gap(1)), pattern);
}

/** Names are padded, so that the columns stand still as rows scroll. A column shows `from` a width that leaves the title room. */
function columnsOf({ pattern, hasProjects, order, isDated }: SessionTable, width: number): Column<Item>[] {
  const columns: (Column<Item> & { from?: number })[] = [
    { heading: valueHeading(order), isRight: true, widest: 16, cell: ({ value }) => span(value, 'bold') },
    {
      heading: timeHeading(order),
      from: isDated ? 46 : undefined,
      cell: ({ card }) => span(timeOf(card, isDated).slice(0, DATE_CELLS), 'dim'),
    },
    {
      heading: 'Agent',
      from: 58,
      widest: 13,
      cell: ({ summary }) => span(summary.agent.replace(/-code$/, '').padEnd(6), 'name'),
    },
    {
      heading: 'Project',
      spare: 1,
      cell: ({ summary }) =>
        fit([span((hasProjects && summary.project?.split(/[\\/]/).findLast(Boolean)) || '')], PROJECT_CELLS),
    },
    { heading: 'Turns', isRight: true, from: 46, cell: ({ summary }) => span(grouped(summary.turns)) },
    {
      heading: 'Tokens',
      isRight: true,
      from: 66,
      cell: ({ summary }) => span(compact(totalOf(summary.tokens))),
    },
    { heading: 'Title', isText: true, cell: (item) => titleOf(item, pattern) },
  ];
  const room = width - (hasProjects ? PROJECT_CELLS + 2 : 0) - (isDated ? SORTED_CELLS : 0);
  const repeated = order?.field === 'actor' ? 'agent' : order?.field;
  return columns.filter(
    ({ heading, from = -Infinity }) => from <= room && heading.toLowerCase() !== repeated,
  );
}

const TROUBLE_CELLS = 9;

/** How many steps failed, and how many signals there are. */
function troubleOf({ failed, signals }: SessionSummary): Line {
  const flags = Object.values(signals).reduce((sum, count) => sum + count, 0);
  return joined([span(unlessNone(failed, '✗'), 'bad'), span(unlessNone(flags, '⚑'), 'warn')], gap(1));
}

/** Without its padding, a short title is not marked as cut. */
const trimmed = (line: Line): Line => sliceLine(line, 0, lineText(line).trimEnd().length);

export function sessionLines(table: SessionTable, width: number): TableLines {
  const items = table.rows.map(
    ({ card, value }, at) => card && { card, value, summary: table.summaries[at]! },
  );
  const read = items.filter((item) => item !== undefined);
  const room = width - GUTTER_CELLS - 3;
  const [headings, ...lines] = tableLines<Item>(columnsOf(table, room - TROUBLE_CELLS), read, room);
  return {
    headings: [gap(2), ...headings!],
    lines: items.map((item) =>
      item
        ? [verdictMark(item.card), gap(1), ...spread(trimmed(lines.shift()!), troubleOf(item.summary), room)]
        : [],
    ),
  };
}
