import { valuesIn } from '../../index/field-types.ts';
import { fieldNamed, type FieldOf } from '../../index/fields.ts';
import type { LogIndex } from '../../index/log-index.ts';
import type { Order } from '../../query/order.ts';
import { signalFigures } from '../../analysis/signal-counts.ts';
import { compact } from '../../text/amounts.ts';
import { duration, grouped } from '../../text/format.ts';
import type { Unit } from '../state/unit.ts';

/** What each row is sorted by, in words. They come from the log, so they need masking. */
export function sortedValue(
  index: LogIndex,
  order: Order | undefined,
  unit: Unit,
): (record: number) => string {
  if (!order || order.field === 'time') return () => '';
  const field = fieldNamed(order.field);
  if (field.type === 'number') {
    const measure = index.quantity(order.field as FieldOf<'number'>);
    const format = field.unit === 'ms' ? duration : order.field === 'tokens' ? compact : grouped;
    return (record) => {
      const value = measure(record);
      return value === undefined ? '' : format(value);
    };
  }
  if (unit === 'sessions' && order.field === 'signal')
    return (record) => Object.keys(signalFigures(index, index.sessions.rowsOf(record)).signals)[0] ?? '';
  const rank = unit === 'sessions' && field.type === 'keyword' && field.rank?.(index);
  if (rank) return (record) => grouped(rank(record) ?? 0);
  const isPath = field.type === 'keyword' && field.isPath;
  return (record) =>
    valuesIn(index.valueOf(order.field as FieldOf<'keyword'>, record))
      .map((value) => (isPath ? value.replace(/^.*[\\/](?=.)/, '') : value))
      .join(' ');
}
