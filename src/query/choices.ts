import { VALUE_SEPARATOR } from '../model/facts.ts';
import { isRetraction, verdictIn } from '../model/labels.ts';
import { LABEL } from '../index/flags.ts';
import type { FacetColumn } from '../index/records.ts';
import type { LogIndex } from '../index/log-index.ts';
import { compileFilter, fold } from './filter.ts';
import { parseQuery, STATES, type ValueField } from './parse.ts';
import { ValueCounts } from './value-counts.ts';

export interface Choice {
  value: string;
  count: number;
  /** An issue's title or a scenario's name. */
  note: string;
}

export function tally(counts: Map<string, number>, value: string, by = 1): void {
  counts.set(value, (counts.get(value) ?? 0) + by);
}

/** Counts the values in some columns. Rows that hold the same are counted first, so each value is read once. */
function countFacets(
  rows: Uint32Array,
  columns: readonly FacetColumn[],
  counts = new ValueCounts(),
): ValueCounts {
  const used = columns.filter(({ values }) => values.length > 1);
  if (used.length > 1) {
    for (const record of rows) counts.add(used.map((column) => column.of(record)));
  } else if (used[0]) {
    const { codes, values } = used[0];
    const byCode = new Uint32Array(values.length);
    for (let at = 0; at < rows.length; at++) byCode[codes[rows[at]!]!]!++;
    for (const [code, count] of byCode.entries()) if (count > 0) counts.add([values[code]!], count);
  }
  return counts;
}

function labelCounts(
  { labels, records }: LogIndex,
  rows: Uint32Array,
  field: 'label' | 'reviewer',
): ValueCounts {
  const counts = new ValueCounts();
  for (const record of rows) {
    const own = records.flags[record]! & LABEL ? labels.linkAt(record) : undefined;
    const links = own ? [own, ...labels.standing(record)] : labels.standing(record);
    if (links.length === 0) continue;
    counts.add(
      links.map(({ value, reviewer }) => (field === 'label' ? (verdictIn(value) ?? value) : reviewer)),
    );
  }
  return counts;
}

function stateChoices(index: LogIndex, rows: Uint32Array): Choice[] {
  return STATES.map((state) => {
    const holds = compileFilter(parseQuery(`is:${state}`).terms, index, { withLabels: true });
    let count = 0;
    for (let at = 0; at < rows.length; at++) if (holds(rows[at]!)) count++;
    return { value: state, count, note: '' };
  });
}

/** A scenario is offered by its id, with its name as the note. */
function scenarioChoices({ records }: LogIndex, rows: Uint32Array): Choice[] {
  const { scenario } = records.facets;
  const names = new Map<string, string>();
  for (const held of scenario.values) {
    const [id, name = ''] = held.split(VALUE_SEPARATOR);
    names.set(fold(id || name), name || (names.get(fold(id!)) ?? ''));
  }
  return countFacets(rows, [scenario])
    .list()
    .filter(({ value }) => names.has(fold(value)))
    .map(({ value, count }) => ({ value, count, note: names.get(fold(value))! }));
}

/** The values that a field has among some rows, the commonest first, each with the rows that its term matches. */
export function choicesFor(index: LogIndex, rows: Uint32Array, field: ValueField | 'is'): Choice[] {
  if (field === 'is') return stateChoices(index, rows).filter(({ count }) => count > 0);
  if (field === 'scenario') return scenarioChoices(index, rows);
  const { facets } = index.records;
  const counts =
    field === 'label' || field === 'reviewer'
      ? labelCounts(index, rows, field)
      : countFacets(
          rows,
          field === 'tool' ? [facets.tool, facets.calls] : [facets[field]],
          new ValueCounts({ isDotted: field === 'issue' }),
        );
  return counts.list().map(({ value, count }) => ({
    value,
    count,
    note: field === 'issue' ? (index.titles.get(value) ?? '') : '',
  }));
}

/** The tags that stand anywhere in the log, the commonest first. */
export function tagsInUse(index: LogIndex): string[] {
  const isTag = (value: string): boolean => value !== '' && !verdictIn(value) && !isRetraction(value);
  if (!index.records.facets.label.values.some(isTag)) return [];
  // A retracted label is a parent too, and would count its own value.
  const entries = Uint32Array.from(index.labels.parents).filter((record) => !index.labels.linkAt(record));
  const choices = choicesFor(index, entries, 'label');
  return choices.map(({ value }) => value).filter(isTag);
}
