// What the tables of entries and of sessions have in common.
import type { Order } from '../../query/order.ts';
import type { Card } from '../../render/card.ts';
import { localTime, shortTime } from '../../text/format.ts';
import type { Line } from '../../text/line.ts';

/** A table's headings, and a line for each of its rows, all without a gutter. */
export interface TableLines {
  headings: Line;
  lines: Line[];
}

/** With `now`, it has its date too. */
export function timeOf({ ms }: Card, now: number | undefined): string {
  if (ms === undefined) return '';
  return now === undefined ? localTime(ms).slice(11, 16) : shortTime(ms, now);
}

export const timeHeading = (order: Order | undefined): string => (order?.field === 'time' ? 'When↑' : 'When');

export function valueHeading(order: Order | undefined): string {
  if (!order || order.field === 'time') return '';
  return order.field[0]!.toUpperCase() + order.field.slice(1) + (order.isReversed ? '↑' : '↓');
}
