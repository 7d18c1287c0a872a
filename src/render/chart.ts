import type { Period } from '../analysis/periods.ts';
import { compact } from '../text/amounts.ts';
import { counted, localTime } from '../text/format.ts';
import { gap, span, type Line } from '../text/line.ts';

const EIGHTHS = ' ▁▂▃▄▅▆▇█';
/** The scale, and a cell on either side of it. */
const AXIS_CELLS = 7;
const WIDEST_BAR = 12;
const [HOUR, DAY] = [3_600_000, 86_400_000];

/** How many bars a chart has room for. A calendar may add two. */
export const mostBars = (width: number): number => Math.max(4, Math.floor((width - AXIS_CELLS) / 2) - 2);

function lengthOf({ start, end }: Period): string {
  const ms = end - start;
  const units = [
    [365 * DAY, 'year'],
    [28 * DAY, 'month'],
    [23 * HOUR, 'day'],
    [HOUR, 'hour'],
    [60_000, 'minute'],
  ] as const;
  const [least, name] = units.find(([length]) => ms >= length) ?? units[4];
  const count = Math.round(ms / (name === 'day' ? DAY : name === 'month' ? 30.5 * DAY : least));
  return counted(count, name);
}

/** The names of as many bars as have room, with each day named once. */
function tickLine(names: readonly string[], step: number, width: number): string {
  let [line, day] = ['', '\n'];
  for (const [nth, name] of names.entries()) {
    const [at, text] = [AXIS_CELLS + nth * step, name.startsWith(day) ? name.slice(11) : name];
    if ((line !== '' && at < line.length + 2) || at + text.length > width) continue;
    [line, day] = [line.padEnd(at) + text, name.slice(0, 10)];
  }
  return line;
}

export interface Chart {
  /** What a bar stands for. */
  unit: string;
  lines: Line[];
  columnOf: (bar: number) => number;
}

/** A bar for each period. The line under them names the chosen one, or else the busiest. */
export function chartOf(periods: readonly Period[], width: number, height: number, chosen?: Period): Chart {
  const busiest = periods.reduce((most, period) => (period.entries > most.entries ? period : most));
  const step = Math.max(1, Math.min(WIDEST_BAR, Math.floor((width - AXIS_CELLS) / periods.length)));
  const thickness = Math.max(1, step - (step > 5 ? 2 : 1));
  const isDaily = periods.every(({ start }) => localTime(start).endsWith('00:00:00'));
  const nameOf = ({ start }: Period): string => localTime(start).slice(0, isDaily ? 10 : 16);

  const bars = Array.from({ length: height }, (_, row): Line => [
    span(`${row === 0 ? compact(busiest.entries) : ''} │`.padStart(AXIS_CELLS), 'dim'),
    ...periods.map((period) => {
      const eighths = Math.ceil((period.entries / busiest.entries) * height * 8) - (height - 1 - row) * 8;
      const cell = EIGHTHS[Math.max(0, Math.min(8, eighths))]!;
      return span(cell.repeat(thickness).padEnd(step), period === chosen ? 'warn' : 'name');
    }),
  ]);
  const counts = periods.map(({ entries }) => (entries > 0 ? compact(entries) : ''));
  const haveRoom = counts.every(({ length }) => length < step);
  const base = haveRoom
    ? ` ${counts.map((count) => count.padEnd(step)).join('')}`
    : `└${'─'.repeat(step * periods.length)}`;

  const named = chosen ?? busiest;
  const caption = `${nameOf(named)}, ${counted(named.entries, 'entry', 'entries')}`;
  const columnOf = (bar: number): number => AXIS_CELLS + bar * step;
  const at = columnOf(periods.indexOf(named));
  const fits = at + caption.length + 2 <= width;
  return {
    unit: lengthOf(periods[0]!),
    columnOf,
    lines: [
      ...bars,
      [gap(AXIS_CELLS - 1), span(base, haveRoom ? 'plain' : 'dim')],
      [span(tickLine(periods.map(nameOf), step, width), 'dim')],
      [
        gap(fits ? at : at - caption.length - 1),
        span(fits ? `↑ ${caption}` : `${caption} ↑`, chosen ? 'warn' : 'dim'),
      ],
    ],
  };
}
