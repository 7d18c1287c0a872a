import { AuditError } from '../../model/errors.ts';
import { totalOf } from '../../model/tokens.ts';
import { usualName } from '../../query/order.ts';
import { inTurns, type Work } from '../../io/turns.ts';
import { isCalendarUnit, type Bunch, type GroupTable } from './table.ts';

type Measures = Record<string, (bunch: Bunch, table: GroupTable) => number | undefined>;

const BY_FIGURES = {
  failed: ({ figures }) => figures.failed,
  rate: ({ figures }) => figures.failure_rate,
  bad: ({ figures }) => figures.verdicts.bad,
  latency: ({ figures }) => figures.latency_ms?.p50,
  took: ({ figures }) => figures.time_to_close_ms?.p50,
  tokens: ({ figures }) => totalOf(figures.tokens),
} satisfies Measures;

/** What each order takes the largest of. `value` goes by the groups' names instead. */
const MEASURES = {
  count: ({ rows }) => rows.length,
  value: () => 0,
  ...BY_FIGURES,
  signal: ({ rows }, { index }) => rows.reduce((sum, record) => sum + index.findings.weightOf(record), 0),
  time: ({ rows }, { index }) => (rows.length > 0 ? index.timeOf(rows.at(-1)!) : undefined),
  change: ({ rows, earlierRows }) => Math.abs(rows.length - earlierRows.length),
} satisfies Measures;

export type GroupOrder = keyof typeof MEASURES;
export const GROUP_ORDERS = Object.keys(MEASURES) as GroupOrder[];

export function groupOrderNamed(name: string): GroupOrder {
  const order = GROUP_ORDERS.find((known) => known === usualName(name).replace('failure_', ''));
  if (!order) throw new AuditError(`groups cannot be sorted by "${name}"; use ${GROUP_ORDERS.join(', ')}`);
  return order;
}

function compareValues({ values: left }: Bunch, { values: right }: Bunch): number {
  const at = left.findIndex((value, place) => value !== right[place]);
  return at < 0 ? 0 : left[at]! < right[at]! ? -1 : 1;
}

/** The largest first; ties go by count, and then by name. With no order, periods stand in their own and others go by count. */
export async function sortedBunches(
  table: GroupTable,
  given?: GroupOrder,
  isReversed = false,
): Promise<Bunch[]> {
  const order = given ?? (isCalendarUnit(table.fields[0]!) ? 'value' : 'count');
  const sign = isReversed ? -1 : 1;
  const keyed: { bunch: Bunch; key: number }[] = [];
  function* weigh(): Work<void> {
    for (const bunch of table.bunches) {
      if (order in BY_FIGURES) yield* bunch.measure();
      const measure = MEASURES[order](bunch, table);
      if (keyed.push({ bunch, key: measure === undefined ? -Infinity : sign * measure }) % 256 === 0) yield;
    }
  }
  await inTurns(weigh());
  return keyed
    .toSorted((left, right) =>
      order === 'value'
        ? sign * compareValues(left.bunch, right.bunch)
        : right.key - left.key ||
          right.bunch.rows.length - left.bunch.rows.length ||
          compareValues(left.bunch, right.bunch),
    )
    .map(({ bunch }) => bunch);
}
