import type { SessionSummary } from '../../model/session-row.ts';
import { totalOf } from '../../model/tokens.ts';
import { tagMarks, type Card } from '../../render/card.ts';
import { verdictMark } from '../../render/row.ts';
import { tableLines, type Column } from '../../render/table.ts';
import { compact } from '../../text/amounts.ts';
import { grouped, localTime } from '../../text/format.ts';
import { fit, gap, highlight, joined, lineWidth, selected, span, type Line } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import type { SessionRowModel, SessionTable } from '../frame.ts';
import { GUTTER_CELLS } from '../geometry.ts';
import { gutter } from './entry.ts';
import { rule } from './rule.ts';

const PROJECT_CELLS = 12;
const DAY_MS = 86_400_000;
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

export const dayOf = (ms: number): string => localTime(ms).slice(0, 10);

export function dayName(ms: number, now: number): string {
  if (dayOf(ms) === dayOf(now)) return 'Today';
  if (dayOf(ms) === dayOf(now - DAY_MS)) return 'Yesterday';
  const date = new Date(ms);
  const year = date.getFullYear() === new Date(now).getFullYear() ? '' : ` ${date.getFullYear()}`;
  return `${WEEKDAYS[date.getDay()]} ${date.getDate()} ${MONTHS[date.getMonth()]}${year}`;
}

type Item = { card: Card; summary: SessionSummary };

const unlessNone = (count: number, prefix = ''): string => (count > 0 ? prefix + grouped(count) : '');

function titleOf({ card, summary }: Item, pattern: RegExp | undefined): Line {
  const title = summary.title ? span(oneLine(summary.title)) : span('(no title)', 'dim');
  return highlight(joined([span(tagMarks(card).join(' '), 'warn'), title], gap(1)), pattern);
}

/** Names are padded, so that the columns stand still as rows scroll. A column shows `from` a width that leaves the title room. */
function columnsOf({ pattern, hasProjects }: SessionTable, width: number): Column<Item>[] {
  const columns: (Column<Item> & { from?: number })[] = [
    {
      heading: 'When',
      cell: ({ card }) => span(card.ms === undefined ? '' : localTime(card.ms).slice(11, 16), 'dim'),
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
  const room = width - (hasProjects ? PROJECT_CELLS + 2 : 0);
  return columns.filter(({ from = -Infinity }) => from <= room);
}

const TROUBLE_CELLS = 9;

/** How many steps failed, and how many signals there are. */
function troubleOf({ failed, signals }: SessionSummary): Line {
  const flags = Object.values(signals).reduce((sum, count) => sum + count, 0);
  const line = joined([span(unlessNone(failed, '✗'), 'bad'), span(unlessNone(flags, '⚑'), 'warn')], gap(1));
  return [gap(TROUBLE_CELLS - lineWidth(line)), ...line];
}

/** The headings, and the sessions under the names of their days. */
export function sessionRows(table: SessionTable, width: number): Line[] {
  const isRead = (row: SessionRowModel): row is SessionRowModel & Item => row.card !== undefined;
  const items = table.rows.filter(isRead);
  if (items.length === 0) return [];
  const room = width - GUTTER_CELLS - 3 - TROUBLE_CELLS;
  const [headings, ...lines] = tableLines<Item>(columnsOf(table, room), items, room);
  const rows = items.flatMap((row, at) => {
    const line = [verdictMark(row.card), gap(1), ...fit(lines[at]!, room), ...troubleOf(row.summary)];
    const day = row.day ? [[gap(1), ...rule([span(row.day, 'bold')], width - 2)]] : [];
    return [...day, [...gutter(row), ...(row.isSelected ? selected(line) : line)]];
  });
  return table.hasHeadings
    ? [[gap(GUTTER_CELLS + 2), ...headings!.map(({ text }) => span(text, 'dim'))], ...rows]
    : rows;
}
