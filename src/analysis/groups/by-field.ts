import { valuesIn, type Keyword } from '../../index/field-types.ts';
import { FIELDS, PUBLIC_STATES, type FieldOf } from '../../index/fields.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { labelValuesOf } from '../../query/choices.ts';
import { fold } from '../../query/filter.ts';
import { termFor } from '../../query/terms.ts';
import { NO_GROUP, Numbering, type Dimension } from './dimension.ts';

export function byKeyword(index: LogIndex, name: FieldOf<'keyword'>): Dimension {
  const { isDotted, isNamed, isOfLabels }: Keyword = FIELDS[name];
  const groups = new Numbering<string>();
  const spellings: string[] = [];
  const groupsFor = (values: readonly string[]): readonly number[] => [
    ...new Set(
      values.filter(Boolean).map((value) => {
        const [group] = groups.of(fold(value));
        if (spellings[group] === undefined || value === fold(value)) spellings[group] = value;
        return group;
      }),
    ),
  ];
  // A thing with an id and a name is one group, under its id.
  const ids = isNamed ? new Set(index.valuesOf(name).map((held) => fold(valuesIn(held)[0]!))) : undefined;
  const ofLabels = labelValuesOf(index, name);
  let parents: Set<string> | undefined;
  const hasChildren = (key: string): boolean =>
    (parents ??= new Set(
      groups.keys.flatMap((other) =>
        Array.from(other.matchAll(/\./g), ({ index: at }) => other.slice(0, at)),
      ),
    )).has(key);
  return {
    groupsOf: isOfLabels
      ? (record) => (ofLabels(record).length === 0 ? NO_GROUP : groupsFor(ofLabels(record)))
      : index.mapValues(name, (held) =>
          groupsFor(valuesIn(held).filter((value) => ids?.has(fold(value)) ?? true)),
        ),
    valuesOf: (group) => [spellings[group]!],
    termsOf: (group) =>
      termFor(name, (isDotted && hasChildren(groups.keys[group]!) ? '=' : '') + spellings[group]!),
  };
}

/** On its own, `kind:label` would bring in the labels that show on their parents. */
export function byKind(index: LogIndex, rows: Uint32Array): Dimension {
  const kinds = byKeyword(index, 'kind');
  const isLabel = index.mapValues('kind', (kind) => kind === 'label');
  const areOrphans = (): boolean => rows.every((record) => !isLabel(record) || index.isOrphan(record));
  return {
    ...kinds,
    termsOf: (group) =>
      kinds.valuesOf(group)[0] === 'label' && areOrphans() ? 'is:orphan' : kinds.termsOf(group),
  };
}

export function byNumber(index: LogIndex, name: FieldOf<'number'>): Dimension {
  const [measure, groups] = [index.quantity(name), new Numbering<number>()];
  return {
    groupsOf(record) {
      const value = measure(record);
      return value === undefined ? NO_GROUP : groups.of(value);
    },
    valuesOf: (group) => [groups.keys[group]!],
    termsOf: (group) => `${name}:${groups.keys[group]}`,
  };
}

export function byState(index: LogIndex): Dimension {
  const tests = PUBLIC_STATES.map((state) => index.stateTest(state));
  return {
    groupsOf: (record) => [...tests.keys()].filter((state) => tests[state]!(record)),
    valuesOf: (group) => [PUBLIC_STATES[group]!],
    termsOf: (group) => `is:${PUBLIC_STATES[group]}`,
  };
}
