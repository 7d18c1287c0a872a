import type { Stats } from '../analysis/figures.ts';
import type { Period } from '../analysis/periods.ts';
import { periodTerms } from '../query/time-bound.ts';
import { counted, grouped } from '../text/format.ts';
import { fit, gap, span, truncate, type Line } from '../text/line.ts';
import { maskFor, type Mask } from './card.ts';
import { chartOf } from './chart.ts';
import { pointedAt } from './measure.ts';
import { measurePanel, tablePanels, type Figure, type Panel } from './stats-panels.ts';
import { sectionsOf } from './stats-sections.ts';

/** A figure at its place on the page. */
export interface Spot extends Figure {
  /** The same at any width. */
  key: string;
  /** Its last line, and its first cell. */
  row: number;
  column: number;
  height: number;
}

export interface StatsSheet {
  lines: Line[];
  /** In the order of reading. The bars of the chart are one stop. */
  stops: Spot[][];
}

interface Manner {
  width: number;
  mask?: Mask;
  /** The key of the spot that the cursor is on. */
  chosen?: string;
}

const GUTTER = 2;
const COLUMN_GAP = 3;
const LEAST_MEASURE_CELLS = 52;
const LEAST_TABLE_CELLS = 74;

function headline({ entries, sessions, failed, flagged }: Stats): Line {
  const within = sessions > 0 ? ` in ${counted(sessions, 'session')}` : '';
  return [
    span(counted(entries, 'entry', 'entries'), 'bold'),
    span(`${within} · ${grouped(failed)} failed · ${grouped(flagged)} flagged`, 'dim'),
  ];
}

function addChart({ lines, stops }: StatsSheet, periods: readonly Period[], { width, chosen }: Manner): void {
  const keys = periods.map(({ start }) => `time ${start}`);
  const chart = chartOf(
    periods,
    width,
    width < 2 * LEAST_MEASURE_CELLS ? 4 : 6,
    periods[keys.indexOf(chosen!)],
  );
  lines.push([], [span('Over time', 'heading'), span(`  each bar is ${chart.unit}`, 'dim')], ...chart.lines);
  stops.push(
    periods.map(({ start, end, entries }, at) => ({
      key: keys[at]!,
      name: '',
      count: entries,
      query: periodTerms(start, end),
      row: lines.length - 1,
      column: chart.columnOf(at),
      height: chart.lines.length,
    })),
  );
}

/** Sets panels in as many columns as there is room for, each in the one that is shortest so far. */
function addPanels(
  { lines, stops }: StatsSheet,
  least: number,
  panelsFor: (width: number) => Panel[],
  { width, chosen }: Manner,
): void {
  const count = Math.max(1, Math.floor(width / least));
  const cells = Math.floor(width / count);
  const inner = cells - GUTTER - (count > 1 ? COLUMN_GAP : 0);
  const columns = Array.from({ length: count }, () => ({ own: [] as Line[], spots: [] as Spot[] }));
  for (const { title, rows } of panelsFor(inner)) {
    const shortest = columns.reduce((best, other) => (other.own.length < best.own.length ? other : best));
    const { own, spots } = shortest;
    own.push([], [span(title, 'heading')]);
    for (const { line, figure } of rows) {
      const [key, column] = [`${title} ${figure?.query ?? figure?.name}`, columns.indexOf(shortest) * cells];
      if (figure) spots.push({ ...figure, key, row: lines.length + own.length, column, height: 1 });
      own.push(figure && key === chosen ? pointedAt(fit(line, inner)) : [gap(GUTTER), ...line]);
    }
  }
  for (let row = 0; columns.some(({ own }) => row < own.length); row++) {
    const last = columns.findLastIndex(({ own }) => own[row]?.length);
    lines.push(
      columns
        .slice(0, last + 1)
        .flatMap(({ own }, at) => (at < last ? fit(own[row] ?? [], cells) : own[row]!)),
    );
  }
  stops.push(...columns.flatMap(({ spots }) => spots.map((spot) => [spot])));
}

/** The stats as a page of some width, with a bar for each of `periods`. */
export function statsSheet(stats: Stats, periods: readonly Period[], manner: Manner): StatsSheet {
  const { width, mask = maskFor(true) } = manner;
  const sheet: StatsSheet = { lines: [headline(stats)], stops: [] };
  if (periods.length > 0) addChart(sheet, periods, manner);
  const sections = sectionsOf(stats).filter(([, measures]) => measures.length > 0);
  const measures = (cells: number): Panel[] =>
    sections.map((section) => measurePanel(section, { width: cells, most: stats.entries, mask }));
  addPanels(sheet, LEAST_MEASURE_CELLS, measures, manner);
  addPanels(sheet, LEAST_TABLE_CELLS, (cells) => tablePanels(stats, cells, mask), manner);
  return { ...sheet, lines: sheet.lines.map((line) => truncate(line, width)) };
}
