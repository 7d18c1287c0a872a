import type { Keyword, Measure } from '../index/field-types.ts';
import { fieldNamed, FIELDS, fieldsOf, isPublic, type FieldOf } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import { AuditError } from '../model/errors.ts';
import { fold } from './filter.ts';
import { sortedByKeys } from './radix-sort.ts';

export type OrderField = FieldOf<'keyword' | 'number'> | 'time';

/** The largest first, and names from A to Z. */
export interface Order {
  field: OrderField;
  isReversed?: boolean;
}

export const ORDER_FIELDS: readonly OrderField[] = [
  'time',
  ...fieldsOf('number', 'keyword').filter((name) => isPublic(name) && !('isOfLabels' in FIELDS[name])),
];

/** The names that JSON gives the same things. */
const OTHER_NAMES: Record<string, string> = {
  created_at: 'time',
  signals: 'signal',
  tool_calls: 'calls',
  latency_ms: 'latency',
  duration: 'latency',
  duration_ms: 'latency',
  exit_code: 'exit',
  agent: 'actor',
  session: 'run',
};

export const usualName = (name: string): string =>
  Object.hasOwn(OTHER_NAMES, name.toLowerCase()) ? OTHER_NAMES[name.toLowerCase()]! : name.toLowerCase();

function orderNamed(name: string, isReversed = false): Order {
  const field = ORDER_FIELDS.find((known) => known === usualName(name));
  if (!field) throw new AuditError(`rows cannot be sorted by "${name}"; use ${ORDER_FIELDS.join(', ')}`);
  return { field, isReversed };
}

/** Reversing no order at all gives the newest first, since commands list the oldest first. */
export function orderOf({ sort, reverse }: { sort?: string; reverse?: boolean }): Order | undefined {
  return sort === undefined ? (reverse ? { field: 'time' } : undefined) : orderNamed(sort, reverse);
}

export type Comparison = (left: number, right: number) => number;

/** Rows stand with the first of an order last, as the timeline has the newest last. Ties go by time. */
export interface Sorting {
  compare: Comparison;
  /** Takes rows in the order of time. */
  sorted: (rows: Uint32Array) => Uint32Array;
}

function byMeasure(index: LogIndex, measure: Measure, sign: number): Sorting {
  // A row with no value is the least, whichever way the others run.
  const keyOf = (record: number): number => {
    const value = measure(record);
    return value === undefined ? -Infinity : sign * value + 0;
  };
  return {
    compare: (left, right) => keyOf(left) - keyOf(right) || index.compare(left, right),
    sorted(rows) {
      const keys = new Float64Array(rows.length);
      for (let at = 0; at < rows.length; at++) keys[at] = keyOf(rows[at]!);
      return sortedByKeys(rows, keys);
    },
  };
}

function byName(index: LogIndex, field: FieldOf<'keyword'>, sign: number): Sorting {
  const nameOf = index.mapValues(field, fold);
  const compareNames = (left: string, right: string): number =>
    left === right ? 0 : left === '' ? -1 : right === '' ? 1 : left < right ? sign : -sign;
  return {
    compare: (left, right) => compareNames(nameOf(left), nameOf(right)) || index.compare(left, right),
    sorted(rows) {
      const names = new Set(Array.from(index.countValues(field, rows), ([held]) => fold(held)));
      const ranks = new Map([...names].toSorted(compareNames).map((name, rank) => [name, rank]));
      return byMeasure(
        index,
        index.mapValues(field, (held) => ranks.get(fold(held))),
        1,
      ).sorted(rows);
    },
  };
}

export function sortingFor(index: LogIndex, { field, isReversed }: Order): Sorting {
  const sign = isReversed ? -1 : 1;
  if (field === 'time')
    return {
      compare: (left, right) => sign * index.compare(left, right),
      sorted: (rows) => (isReversed ? rows.toReversed() : rows),
    };
  if (fieldNamed(field).type === 'number')
    return byMeasure(index, index.quantity(field as FieldOf<'number'>), sign);
  const { rank } = fieldNamed(field) as Keyword;
  return rank ? byMeasure(index, rank(index), sign) : byName(index, field as FieldOf<'keyword'>, sign);
}

/** Rows as a command lists them: oldest first, where a limit keeps the newest, or by an order, where it keeps the first. */
export function listed(
  index: LogIndex,
  rows: Uint32Array,
  { order, limit = Infinity }: { order?: Order; limit?: number },
): Uint32Array {
  const sorted = order ? sortingFor(index, order).sorted(rows) : rows;
  const kept = sorted.subarray(Math.max(0, sorted.length - limit));
  return order ? kept.toReversed() : kept;
}
