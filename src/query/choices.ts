import { VALUE_SEPARATOR, type Keyword, type RecordTest } from '../index/field-types.ts';
import { fieldNamed, FIELDS, fieldsOf, isPublic, PUBLIC_STATES, type FieldOf } from '../index/fields.ts';
import { isTag, verdictIn } from '../model/labels.ts';
import type { LogIndex } from '../index/log-index.ts';
import { atOnce, pass, type Work } from '../io/turns.ts';
import { fold } from './filter.ts';
import { ValueCounts, type Count } from './value-counts.ts';

export interface Choice {
  value: string;
  count: number;
  /** An issue's title or a scenario's name. */
  note: string;
}

export type ChoiceField = FieldOf<'keyword' | 'state'>;

/** Those that are worth a list to pick from, given what the log holds. */
export function fieldsWithChoices(index: LogIndex): { value: ChoiceField; note: string }[] {
  return fieldsOf('keyword', 'state')
    .filter((name) => isPublic(name) && (name === 'is' || index.hasValues(name)))
    .map((value) => ({ value, note: fieldNamed(value).help ?? '' }));
}

const NONE: readonly string[] = [];

/** A row's values in a field of labels: its own if it is a label, and those of the labels that stand on it. */
export function labelValuesOf(
  index: LogIndex,
  name: FieldOf<'keyword'>,
): (record: number) => readonly string[] {
  const valueOf = index.mapValues(name, (held) => verdictIn(held) ?? held);
  return (record) => {
    const standing = index.labels.standing(record);
    return standing.length > 0 || valueOf(record)
      ? [valueOf(record), ...standing.map((link) => valueOf(link.record))]
      : NONE;
  };
}

export function countValues(index: LogIndex, rows: Uint32Array, name: FieldOf<'keyword'>): ValueCounts {
  const { isDotted, isOfLabels }: Keyword = FIELDS[name];
  const counts = new ValueCounts({ isDotted });
  if (!isOfLabels) for (const [held, count] of index.countValues(name, rows)) counts.add([held], count);
  else if (index.hasValues(name)) {
    const valuesOf = labelValuesOf(index, name);
    for (const record of rows) counts.add(valuesOf(record));
  }
  return counts;
}

/** How many of some sessions have each value. Undefined for a field whose terms may be about a session as a whole. */
export function sessionCounts(
  index: LogIndex,
  sessions: Uint32Array,
  name: ChoiceField,
): ValueCounts | undefined {
  if (name === 'is' || name === 'verdict' || 'isOfLabels' in FIELDS[name]) return undefined;
  const { isDotted }: Keyword = FIELDS[name];
  const counts = new ValueCounts({ isDotted });
  for (const session of sessions)
    counts.add([session, ...index.sessions.rowsOf(session)].map((record) => index.valueOf(name, record)));
  return counts;
}

export function countWhere(rows: Uint32Array, holds: RecordTest): number {
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (holds(rows[at]!)) count++;
  return count;
}

/** A typed array's own `filter` is several times slower. */
export function rowsWhere(rows: Uint32Array, holds: RecordTest): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (holds(rows[at]!)) kept[count++] = rows[at]!;
  return kept.subarray(0, count);
}

/** A thing with an id and a name is offered by its id, with its name as the note. */
function namedChoices(held: readonly string[], counts: readonly Count[]): Choice[] {
  const names = new Map<string, string>();
  for (const [id = '', name = ''] of held.map((values) => values.split(VALUE_SEPARATOR)))
    names.set(fold(id), name || (names.get(fold(id)) ?? ''));
  return counts.flatMap(({ value, count }) =>
    names.has(fold(value)) ? { value, count, note: names.get(fold(value))! } : [],
  );
}

/** The values that a field has among some rows, the commonest first, each with the rows that its term matches. */
export const choicesFor = (index: LogIndex, rows: Uint32Array, field: ChoiceField): Choice[] =>
  atOnce(countChoices(index, rows, field));

export function* countChoices(index: LogIndex, rows: Uint32Array, field: ChoiceField): Work<Choice[]> {
  if (field === 'is') {
    const states: Choice[] = [];
    for (const value of PUBLIC_STATES)
      states.push({ value, count: yield* pass(countWhere(rows, index.stateTest(value))), note: '' });
    return states.filter(({ count }) => count > 0);
  }
  const counts = (yield* pass(countValues(index, rows, field))).list();
  if ('isNamed' in FIELDS[field]) return namedChoices(index.valuesOf(field), counts);
  return counts.map(({ value, count }) => ({
    value,
    count,
    note: field === 'issue' ? (index.titles.get(value) ?? '') : '',
  }));
}

/** The tags that stand anywhere in the log, the commonest first. */
export function tagsInUse(index: LogIndex): string[] {
  if (!index.valuesOf('label').some((value) => isTag({ value, isNote: false }))) return [];
  const counts = new ValueCounts();
  // A retracted label is a parent too.
  for (const record of index.labels.parents)
    if (!index.labels.isLabel(record))
      counts.add(
        index.labels
          .standing(record)
          .filter(isTag)
          .map(({ value }) => value),
      );
  return counts.list().map(({ value }) => value);
}
