import { fieldNamed, fieldsOf, isPublic, type FieldOf } from '../../index/fields.ts';
import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { AuditError } from '../../model/errors.ts';
import { usualName } from '../../query/order.ts';
import { atOnce, inTurns, ROWS_A_TURN, type Work } from '../../io/turns.ts';
import { byKeyword, byKind, byNumber, byState } from './by-field.ts';
import { byLikeness } from './by-likeness.ts';
import { byTime, CALENDAR_UNITS, type CalendarUnit } from './by-time.ts';
import { crossed, type Dimension } from './dimension.ts';
import type { Group, GroupFigures, GroupValue } from './figures.ts';
import { groupFigures } from './measures.ts';

export type GroupField = FieldOf<'keyword' | 'number' | 'state'> | CalendarUnit | 'error' | 'reason';

export const GROUP_FIELDS: readonly GroupField[] = [
  ...fieldsOf('keyword', 'state').filter(isPublic),
  'error',
  'reason',
  ...(Object.keys(CALENDAR_UNITS) as CalendarUnit[]),
  ...fieldsOf('number').filter(isPublic),
];

const MOST_FIELDS = 4;

export function groupFieldsIn(names: string | readonly string[]): GroupField[] {
  const given = [names].flat().flatMap((list) => list.split(','));
  if (given.length > MOST_FIELDS)
    throw new AuditError(`rows can be grouped by at most ${MOST_FIELDS} fields`);
  return given.map((name) => {
    const field = GROUP_FIELDS.find((known) => known === usualName(name.trim()));
    if (!field) throw new AuditError(`rows cannot be grouped by "${name}"; use ${GROUP_FIELDS.join(', ')}`);
    return field;
  });
}

export const isCalendarUnit = (field: GroupField): field is CalendarUnit => field in CALENDAR_UNITS;

function dimensionFor(store: Store, field: GroupField, rows: Uint32Array): Dimension | Promise<Dimension> {
  const { index } = store;
  if (isCalendarUnit(field)) return byTime(index, field);
  if (field === 'error' || field === 'reason') return byLikeness(store, field, rows);
  if (field === 'is') return byState(index);
  if (field === 'kind') return byKind(index, rows);
  return fieldNamed(field).type === 'number'
    ? byNumber(index, field as FieldOf<'number'>)
    : byKeyword(index, field as FieldOf<'keyword'>);
}

/** The rows that share a value. Its figures are worked out when they are first asked for, as most are never shown. */
export class Bunch {
  readonly rows: number[] = [];
  /** In the period before. */
  readonly earlierRows: number[] = [];
  readonly #table: GroupTable;
  readonly #group: number;
  #values: GroupValue[] | undefined;
  #figures: GroupFigures | undefined;

  constructor(table: GroupTable, group: number) {
    this.#table = table;
    this.#group = group;
  }

  get values(): GroupValue[] {
    return (this.#values ??= this.#table.dimension.valuesOf(this.#group));
  }

  get query(): string {
    return this.#table.dimension.termsOf(this.#group);
  }

  get figures(): GroupFigures {
    return atOnce(this.measure());
  }

  /** Undefined until they have been worked out. */
  get knownFigures(): GroupFigures | undefined {
    return this.#figures;
  }

  *measure(): Work<GroupFigures> {
    return (this.#figures ??= yield* groupFigures(this.#table.index, this.rows, this.#table.groupedCount));
  }

  /** Reads the disk, for the example's id. */
  toGroup(): Group {
    const { index, earlierCount } = this.#table;
    const { values, query, figures, rows, earlierRows } = this;
    const { count, ...others } = figures;
    return {
      value: values.length === 1 ? values[0]! : values,
      count,
      example: index.require(rows.at(-1) ?? earlierRows.at(-1)!).id,
      query,
      ...others,
      ...(earlierCount !== undefined && { previous: atOnce(groupFigures(index, earlierRows, earlierCount)) }),
    };
  }
}

export interface GroupTable {
  index: LogIndex;
  fields: readonly GroupField[];
  dimension: Dimension;
  /** In no order. */
  bunches: Bunch[];
  groupedCount: number;
  /** The count of the largest group. */
  largest: number;
  /** The rows that lack a value, and so are in no group. */
  ungrouped: number;
  /** Those of the period before that are in a group. Undefined where none is compared. */
  earlierCount: number | undefined;
}

function joinedRows(first: Uint32Array, second: Uint32Array): Uint32Array {
  const rows = new Uint32Array(first.length + second.length);
  rows.set(first);
  rows.set(second, first.length);
  return rows;
}

/** Parts rows, which stand in time order, by some fields. A row with several values is in each of their groups. */
export async function groupRows(
  store: Store,
  fields: readonly GroupField[],
  rows: Uint32Array,
  earlier?: Uint32Array,
): Promise<GroupTable> {
  const { index } = store;
  const all = earlier ? joinedRows(earlier, rows) : rows;
  const dimension = (await Promise.all(fields.map((field) => dimensionFor(store, field, all)))).reduce(
    crossed,
  );
  const table: GroupTable = {
    index,
    fields,
    dimension,
    bunches: [],
    groupedCount: 0,
    largest: 0,
    ungrouped: 0,
    earlierCount: earlier && 0,
  };
  const met: Bunch[] = [];
  const firstOwn = earlier?.length ?? 0;
  const take = (from: number, to: number): void => {
    for (let at = from; at < to; at++) {
      const groups = dimension.groupsOf(all[at]!);
      if (groups.length === 0) table.ungrouped += Number(at >= firstOwn);
      else if (at < firstOwn) table.earlierCount!++;
      else table.groupedCount++;
      for (let nth = 0; nth < groups.length; nth++) {
        const group = groups[nth]!;
        while (met.length <= group) met.push(new Bunch(table, met.length));
        (at < firstOwn ? met[group]!.earlierRows : met[group]!.rows).push(all[at]!);
      }
    }
  };
  function* takeAll(): Work<void> {
    for (let from = 0; from < all.length; from += ROWS_A_TURN)
      yield take(from, Math.min(all.length, from + ROWS_A_TURN));
  }
  await inTurns(takeAll());
  table.largest = met.reduce((most, bunch) => Math.max(most, bunch.rows.length), 0);
  table.bunches = met.filter((bunch) => bunch.rows.length + bunch.earlierRows.length > 0);
  return table;
}
