import { GROUP_ORDERS, type GroupOrder } from '../../analysis/groups/order.ts';
import { isCalendarUnit, type GroupField } from '../../analysis/groups/table.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { fieldsWithChoices } from '../../query/choices.ts';
import { Refusal } from '../state/messages.ts';
import type { Grouping } from '../state/tabulation.ts';
import { GroupsView, type GroupsNeeds } from '../views/groups.ts';
import { openPicker } from '../views/picker.ts';
import type { Actions } from './action.ts';

type Name = 'groupBy' | 'groupFurther' | 'groupLess' | 'orderGroups' | 'reverseGroups' | 'comparePeriods';

type FieldOption = { value: GroupField; note: string };

const MOST_FIELDS = 2;

const ORDER_NOTES: Record<GroupOrder, string> = {
  count: 'the largest',
  value: 'by name',
  failed: 'the most failures',
  rate: 'the highest failure rate',
  bad: 'the most bad verdicts',
  signal: 'the worst signals',
  latency: 'the slowest',
  took: 'the longest to close',
  tokens: 'the most tokens',
  time: 'the last seen',
  change: 'the most changed since the period before',
};

function fieldsToGroupBy(index: LogIndex): FieldOption[] {
  const ifAny = (value: GroupField, note: string, test: (record: number) => boolean): FieldOption[] =>
    index.timeline.all.findLast(test) === undefined ? [] : [{ value, note }];
  const exitOf = index.quantity('exit');
  return [
    ...ifAny('error', 'failures that are alike', index.stateTest('failed')),
    ...ifAny('reason', 'reasons that are alike', index.stateTest('reasoned')),
    ...fieldsWithChoices(index),
    ...ifAny('exit', "a call's exit code", (record) => exitOf(record) !== undefined),
    { value: 'day', note: '' },
    { value: 'week', note: 'from Monday' },
    { value: 'month', note: '' },
  ];
}

export function groupingActions(needs: GroupsNeeds): Actions<Name> {
  const { store, views } = needs;
  const shown = (): Grouping | undefined =>
    views.top instanceof GroupsView ? views.top.grouping : undefined;

  function regroup(changes: Partial<Grouping>): void {
    const grouping: Grouping = { fields: [], ...shown(), ...changes };
    const areTimes = grouping.fields.some(isCalendarUnit);
    if (areTimes && changes.compares)
      throw new Refusal('These groups are periods already; B picks a field to compare');
    grouping.compares &&= !areTimes;
    if (!grouping.compares && grouping.order === 'change') grouping.order = undefined;
    views.closeAll();
    views.open(new GroupsView(needs, grouping));
  }

  async function pickField(kept: readonly GroupField[]): Promise<void> {
    await store.load();
    await openPicker(needs, {
      title: kept.length > 0 ? `Group by ${kept.join(', ')} and` : 'Group by',
      options: fieldsToGroupBy(store.index).filter(({ value }) => !kept.includes(value)),
      onChoose: ({ value }) => regroup({ fields: [...kept, value] }),
    });
  }

  return {
    groupBy: () => pickField([]),
    groupFurther: () => pickField(shown()!.fields.slice(0, MOST_FIELDS - 1)),
    groupLess() {
      const { fields } = shown()!;
      if (fields.length === 1) throw new Refusal('There is no second field; + adds one');
      regroup({ fields: fields.slice(0, -1) });
    },
    orderGroups: () =>
      openPicker(needs, {
        title: 'Sort the groups by',
        options: GROUP_ORDERS.map((value) => ({ value, note: ORDER_NOTES[value] })),
        onChoose: ({ value: order }) =>
          regroup({ order, isReversed: false, ...(order === 'change' && { compares: true }) }),
      }),
    reverseGroups: () => regroup({ isReversed: !shown()!.isReversed }),
    comparePeriods: () => regroup({ compares: !shown()!.compares }),
  };
}
