import { FAILED, REOPENED, RUNNING, UNEXPLAINED, VALUE_SEPARATOR } from '../model/facts.ts';
import { BAD, GOOD, isRow, LABEL, LABELLED, ORPHAN, REPEAT } from '../index/flags.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { FacetColumn } from '../index/records.ts';
import { isTextTerm, stateNamed, type State, type Term, type Value, type ValueField } from './parse.ts';
import { parseTimeBound } from './time-bound.ts';

export type Filter = (record: number) => boolean;

/** A state holds where the flags under the mask have this value. */
const STATE_FLAGS: Record<State, readonly [mask: number, value: number]> = {
  unlabelled: [LABELLED, 0],
  labelled: [LABELLED, LABELLED],
  failed: [FAILED, FAILED],
  disputed: [GOOD | BAD, GOOD | BAD],
  orphan: [ORPHAN, ORPHAN],
  unexplained: [UNEXPLAINED, UNEXPLAINED],
  reopened: [REOPENED, REOPENED],
  running: [RUNNING, RUNNING],
};

function valueTest(field: ValueField, values: readonly Value[]): (held: string) => boolean {
  const wanted = values.map(({ text, isPrefix }) => ({ text: text.toLowerCase(), isPrefix }));
  const matches = (one: string): boolean =>
    wanted.some(({ text, isPrefix }) =>
      isPrefix ? one.startsWith(text) : one === text || (field === 'issue' && one.startsWith(`${text}.`)),
    );
  return (held) =>
    held !== '' &&
    (held.includes(VALUE_SEPARATOR)
      ? held.toLowerCase().split(VALUE_SEPARATOR).some(matches)
      : matches(held.toLowerCase()));
}

/** Tests each distinct value once. */
export function byValue<Result>(
  column: FacetColumn,
  test: (held: string) => Result,
): (record: number) => Result {
  const known: Result[] = [];
  return (record) => {
    const code = column.codes[record]!;
    while (known.length <= code) known.push(test(column.values[known.length]!));
    return known[code]!;
  };
}

function anyOf(filters: readonly Filter[]): Filter {
  return filters.reduce((first, second) => (record) => first(record) || second(record));
}

function termFilter({ field, values }: Term, index: LogIndex, now: number): Filter {
  const { records, labels } = index;
  if (field === 'is') {
    const states = values.map(({ text }) => STATE_FLAGS[stateNamed(text)!]);
    return anyOf(
      states.map(
        ([mask, value]) =>
          (record) =>
            (records.flags[record]! & mask) === value,
      ),
    );
  }
  if (field === 'since' || field === 'until') {
    const bounds = values.map(({ text }) => parseTimeBound(text, field, now)!);
    const [least, most] =
      field === 'since' ? [Math.min(...bounds), Infinity] : [-Infinity, Math.max(...bounds)];
    return (record) => records.ms[record]! >= least && records.ms[record]! <= most;
  }
  const test = valueTest(field as ValueField, values);
  // An exchange holds its tool calls, instead of each being a row.
  if (field === 'tool')
    return anyOf([byValue(records.facets.tool, test), byValue(records.facets.calls, test)]);
  if (field !== 'label' && field !== 'reviewer')
    return byValue(records.facets[field as Exclude<ValueField, 'reviewer'>], test);
  const own = byValue(records.facets[field === 'label' ? 'label' : 'actor'], test);
  return (record) =>
    ((records.flags[record]! & LABEL) !== 0 && own(record)) ||
    labels.standing(record).some((link) => own(link.record));
}

/** Whether a query asks for labels as rows of their own. */
const asksForLabels = (terms: readonly Term[]): boolean =>
  terms.some(
    ({ field, isNegated, values }) =>
      field === 'kind' && !isNegated && values.some(({ text }) => text.toLowerCase() === 'label'),
  );

/** The part of a query that the index can answer without the disk. */
export function compileFilter(terms: readonly Term[], index: LogIndex, { withLabels = false } = {}): Filter {
  const { records } = index;
  const now = Date.now();
  let filter: Filter =
    withLabels || (asksForLabels(terms) && !index.labels.isBlind)
      ? (record) => (records.flags[record]! & REPEAT) === 0
      : (record) => isRow(records.flags[record]!);
  for (const term of terms) {
    if (isTextTerm(term)) continue;
    const [before, test] = [filter, termFilter(term, index, now)];
    filter = (record) => before(record) && test(record) !== term.isNegated;
  }
  return filter;
}
