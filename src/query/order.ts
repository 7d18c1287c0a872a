import { fieldNamed, type FieldOf } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import { fold } from './filter.ts';

export interface Order {
  field: FieldOf<'keyword' | 'number'>;
  isReversed?: boolean;
}

export type Comparison = (left: number, right: number) => number;

/** The smallest first, as the timeline has the oldest first. Rows with no value come before all, and ties go by time. */
export function comparisonFor(index: LogIndex, { field, isReversed }: Order): Comparison {
  const valueOf =
    fieldNamed(field).type === 'number'
      ? index.quantity(field as FieldOf<'number'>)
      : index.mapValues(field as FieldOf<'keyword'>, (held) => fold(held) || undefined);
  return (left, right) => {
    const [first, second] = [valueOf(left), valueOf(right)];
    if (first === second) return index.compare(left, right);
    if (first === undefined || second === undefined) return first === undefined ? -1 : 1;
    return first < second === !isReversed ? -1 : 1;
  };
}
