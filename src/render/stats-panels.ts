import type { Latency, Stats } from '../analysis/figures.ts';
import { totalOf, type Tokens } from '../model/tokens.ts';
import { termFor } from '../query/terms.ts';
import { compact } from '../text/amounts.ts';
import { duration, grouped } from '../text/format.ts';
import { fit, span, type Line } from '../text/line.ts';
import type { Mask } from './card.ts';
import { barOf, rate, type Section } from './measure.ts';
import { tableLines, type Column } from './table.ts';

/** What the cursor stops on. `query` selects `count` rows. */
export interface Figure {
  name: string;
  count?: number;
  query?: string;
}

export interface Panel {
  title: string;
  rows: { line: Line; figure?: Figure }[];
}

const MOST_ROWS = 12;

export function measurePanel(
  [title, measures, leftOut]: Section,
  { width, most, mask }: { width: number; most: number; mask: Mask },
): Panel {
  const shown = measures.slice(0, MOST_ROWS);
  const [nameWidth, countWidth] = [Math.min(26, Math.floor(width * 0.38)), grouped(most).length];
  const noteWidth = Math.max('100%'.length, ...shown.map(({ note = '' }) => note.length));
  const barWidth = Math.max(1, Math.min(30, width - nameWidth - countWidth - noteWidth - 3));
  const rows = shown.map(({ name, count, share, query, note = rate(share), tone = 'name' }) => ({
    figure: { name, count, query },
    line: [
      ...fit([span(mask(name))], nameWidth),
      span(` ${grouped(count).padStart(countWidth)} `),
      span(barOf(count > 0 ? share : 0, barWidth), tone),
      span(` ${note}`, 'dim'),
    ],
  }));
  const more = measures.length > shown.length && `${grouped(measures.length - shown.length)} more`;
  const rest = [more, leftOut].filter(Boolean).join(', and ');
  return { title: mask(title), rows: rest ? [...rows, { line: [span(`and ${rest}`, 'dim')] }] : rows };
}

function tablePanel<Item extends Figure>(
  title: string,
  columns: Column<Item>[],
  items: Item[],
  width: number,
): Panel[] {
  if (items.length === 0) return [];
  return [
    { title, rows: tableLines(columns, items, width).map((line, at) => ({ line, figure: items[at - 1] })) },
  ];
}

function tokenPanel({ tokens, tokens_by_model: byModel }: Stats, width: number, mask: Mask): Panel[] {
  type Item = Figure & { own: Tokens };
  const models = Object.entries(byModel).map(([name, own]): Item => ({ name, own }));
  const counts = (['input', 'output', 'cache_read', 'cache_write'] as const).map(
    (kind, at): Column<Item> => ({
      heading: kind.replace('_', ' '),
      isRight: true,
      spare: at + 1,
      cell: ({ own }) => span(compact(own[kind] ?? undefined)),
    }),
  );
  return tablePanel<Item>(
    'Tokens',
    [
      { heading: 'model', isText: true, least: 20, cell: ({ name }) => span(mask(name)) },
      { heading: 'total', isRight: true, cell: ({ own }) => span(compact(totalOf(own)), 'name') },
      ...counts,
    ],
    [...models.slice(0, MOST_ROWS), ...(models.length > 1 ? [{ name: 'all', own: tokens }] : [])],
    width,
  );
}

/** A run that has not ended matches `latency:` by how long it has lasted so far. */
const timedQuery = (kind: string): string =>
  `${termFor('kind', kind)} latency:>=0${kind === 'run' ? ' -is:running' : ''}`;

/** Tokens and times. */
export function tablePanels(stats: Stats, width: number, mask: Mask): Panel[] {
  type Item = Figure & Latency;
  const item = (name: string, times: Latency, query?: string): Item => ({
    name,
    query,
    count: times.entries,
    ...times,
  });
  const columns = (heading: string): Column<Item>[] => [
    { heading, isText: true, least: 12, cell: ({ name }) => span(mask(name)) },
    { heading: 'entries', isRight: true, cell: ({ entries }) => span(grouped(entries)) },
    ...(['p50', 'p90', 'p99', 'max'] as const).map((name): Column<Item> => ({
      heading: name,
      isRight: true,
      spare: name === 'p99' ? 1 : undefined,
      cell: (times) => span(duration(times[name]), name === 'p50' ? 'name' : 'plain'),
    })),
  ];
  const latencies = Object.entries(stats.latency_ms_by_kind)
    .slice(0, MOST_ROWS)
    .map(([kind, times]) => item(kind, times, timedQuery(kind)));
  const { time_to_close_ms: took } = stats;
  return [
    ...tokenPanel(stats, width, mask),
    ...tablePanel('Latency, where known', columns('kind'), latencies, width),
    ...tablePanel(
      'Time to close',
      columns('from'),
      took ? [item('in_progress', took, 'took:>=0')] : [],
      width,
    ),
  ];
}
