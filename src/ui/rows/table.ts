// What the tables of entries and of sessions have in common.
import type { Order } from '../../query/order.ts';
import type { Card } from '../../render/card.ts';
import { localTime } from '../../text/format.ts';
import type { Line } from '../../text/line.ts';

/** A table's headings, and a line for each of its rows, all without a gutter. */
export interface TableLines {
  headings: Line;
  lines: Line[];
}

export const DATE_CELLS = 10;

export const timeOf = ({ ms }: Card, isDated: boolean): string =>
  ms === undefined ? '' : localTime(ms).slice(isDated ? 0 : 11, 16);

export const timeHeading = (order: Order | undefined): string => (order?.field === 'time' ? 'When↑' : 'When');

export function valueHeading(order: Order | undefined): string {
  if (!order || order.field === 'time') return '';
  return order.field[0]!.toUpperCase() + order.field.slice(1) + (order.isReversed ? '↑' : '↓');
}
