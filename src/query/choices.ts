import { VALUE_SEPARATOR } from '../model/facts.ts';
import { isRetraction, verdictIn } from '../model/labels.ts';
import type { LogIndex } from '../index/log-index.ts';
import { compileFilter } from './filter.ts';
import { parseQuery, STATES, type ValueField } from './parse.ts';

export interface Choice {
  value: string;
  count: number;
  /** An issue's title or a scenario's name. */
  note: string;
}

export function tally(counts: Map<string, number>, value: string, by = 1): void {
  counts.set(value, (counts.get(value) ?? 0) + by);
}

/** How many of some rows have each code of a facet. */
export function countCodes(
  index: LogIndex,
  rows: Uint32Array,
  field: Exclude<ValueField, 'reviewer'>,
): Uint32Array {
  const { codes, values } = index.records.facets[field];
  const counts = new Uint32Array(values.length);
  if (values.length > 1) for (let at = 0; at < rows.length; at++) counts[codes[rows[at]!]!]!++;
  return counts;
}

function labelChoices(index: LogIndex, rows: Uint32Array, field: 'label' | 'reviewer'): Choice[] {
  const counts = new Map<string, number>();
  for (const record of rows) {
    const standing = index.labels.standing(record);
    if (standing.length === 0) continue;
    const values = standing.map(({ value, reviewer }) =>
      field === 'label' ? (verdictIn(value) ?? value) : reviewer,
    );
    for (const value of new Set(values)) tally(counts, value);
  }
  return Array.from(counts, ([value, count]) => ({ value, count, note: '' }));
}

function stateChoices(index: LogIndex, rows: Uint32Array): Choice[] {
  return STATES.map((state) => {
    const holds = compileFilter(parseQuery(`is:${state}`).terms, index, { withLabels: true });
    let count = 0;
    for (let at = 0; at < rows.length; at++) if (holds(rows[at]!)) count++;
    return { value: state, count, note: '' };
  });
}

function facetChoices(
  index: LogIndex,
  rows: Uint32Array,
  field: Exclude<ValueField, 'reviewer' | 'label'>,
): Choice[] {
  const { values } = index.records.facets[field];
  const choices: Choice[] = [];
  const shared = new Map<string, number>();
  for (const [code, count] of countCodes(index, rows, field).entries()) {
    const held = values[code]!;
    if (count === 0 || held === '') continue;
    if (!held.includes(VALUE_SEPARATOR)) choices.push({ value: held, count, note: '' });
    else if (field === 'issue') for (const issue of held.split(VALUE_SEPARATOR)) tally(shared, issue, count);
    else
      choices.push({
        value: held.split(VALUE_SEPARATOR)[0] || held.slice(1),
        count,
        note: held.split(VALUE_SEPARATOR)[1]!,
      });
  }
  if (field !== 'issue' || shared.size + index.titles.size === 0) return choices;
  for (const choice of choices) tally(shared, choice.value, choice.count);
  return Array.from(shared, ([value, count]) => ({ value, count, note: index.titles.get(value) ?? '' }));
}

/** The values that a field has among some rows, the commonest first. */
export function choicesFor(index: LogIndex, rows: Uint32Array, field: ValueField | 'is'): Choice[] {
  if (field === 'is') return stateChoices(index, rows).filter(({ count }) => count > 0);
  const choices =
    field === 'label' || field === 'reviewer'
      ? labelChoices(index, rows, field)
      : facetChoices(index, rows, field);
  return choices.filter(({ value }) => value !== '').toSorted((left, right) => right.count - left.count);
}

/** The tags that stand anywhere in the log, the commonest first. */
export function tagsInUse(index: LogIndex): string[] {
  const isTag = (value: string): boolean => value !== '' && !verdictIn(value) && !isRetraction(value);
  if (!index.records.facets.label.values.some(isTag)) return [];
  const choices = choicesFor(index, Uint32Array.from(index.labels.parents), 'label');
  return choices.map(({ value }) => value).filter(isTag);
}
