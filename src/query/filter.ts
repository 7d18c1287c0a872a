import { FAILED, REOPENED, RUNNING, UNEXPLAINED, VALUE_SEPARATOR } from '../model/facts.ts';
import { verdictIn } from '../model/labels.ts';
import { BAD, GOOD, isRow, LABEL, LABELLED, ORPHAN, REPEAT } from '../index/flags.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { FacetColumn, Records } from '../index/records.ts';
import { isTextTerm, stateNamed, type State, type Term, type Value, type ValueField } from './parse.ts';
import { parseTimeBound } from './time-bound.ts';

export type Filter = (record: number) => boolean;

/** A state holds where the flags under the mask have this value. */
const STATE_FLAGS: Record<Exclude<State, 'failed'>, readonly [mask: number, value: number]> = {
  unlabelled: [LABELLED, 0],
  labelled: [LABELLED, LABELLED],
  disputed: [GOOD | BAD, GOOD | BAD],
  orphan: [ORPHAN, ORPHAN],
  unexplained: [UNEXPLAINED, UNEXPLAINED],
  reopened: [REOPENED, REOPENED],
  running: [RUNNING, RUNNING],
};

/** Values that fold alike are one value, to a filter and to a count. */
export const fold = (value: string): string => value.toLowerCase().toWellFormed();

function valueTest(field: ValueField, values: readonly Value[]): (held: string) => boolean {
  const wanted = values.map(({ text, isPrefix }) => ({ text: fold(text), isPrefix }));
  const matches = (one: string): boolean =>
    wanted.some(({ text, isPrefix }) =>
      isPrefix ? one.startsWith(text) : one === text || (field === 'issue' && one.startsWith(`${text}.`)),
    );
  return (held) =>
    held.includes(VALUE_SEPARATOR)
      ? fold(held).split(VALUE_SEPARATOR).filter(Boolean).some(matches)
      : held !== '' && matches(fold(held));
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

/**
 * An exchange holds its tool calls, instead of each being a row, and has failed if any of them has.
 * Straight after `tool:` or `model:`, the question is whether that very call failed.
 */
export function failureFilter(records: Records, subject?: Term): Filter {
  const { tool, failedCalls } = records.facets;
  const itself: Filter = (record) => (records.flags[record]! & FAILED) !== 0;
  const field = subject?.isNegated ? undefined : subject?.field;
  if (field === 'model') return itself;
  if (field !== 'tool') return (record) => itself(record) || failedCalls.codes[record] !== 0;
  const test = valueTest('tool', subject!.values);
  const isTool = byValue(tool, test);
  return anyOf([(record) => itself(record) && isTool(record), byValue(failedCalls, test)]);
}

function stateFilter(state: State, records: Records, previous: Term | undefined): Filter {
  if (state === 'failed') return failureFilter(records, previous);
  const [mask, value] = STATE_FLAGS[state];
  return (record) => (records.flags[record]! & mask) === value;
}

function termFilter(
  { field, values }: Term,
  previous: Term | undefined,
  index: LogIndex,
  now: number,
): Filter {
  const { records, labels } = index;
  if (field === 'is')
    return anyOf(values.map(({ text }) => stateFilter(stateNamed(text)!, records, previous)));
  if (field === 'since' || field === 'until') {
    const bounds = values.map(({ text }) => parseTimeBound(text, field, now)!);
    const [least, most] =
      field === 'since' ? [Math.min(...bounds), Infinity] : [-Infinity, Math.max(...bounds)];
    return (record) => records.ms[record]! >= least && records.ms[record]! <= most;
  }
  const test = valueTest(field as ValueField, values);
  if (field === 'tool')
    return anyOf([byValue(records.facets.tool, test), byValue(records.facets.calls, test)]);
  if (field !== 'label' && field !== 'reviewer')
    return byValue(records.facets[field as Exclude<ValueField, 'reviewer'>], test);
  const own =
    field === 'label'
      ? byValue(records.facets.label, (held) => test(verdictIn(held) ?? held))
      : byValue(records.facets.actor, test);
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
  for (const [at, term] of terms.entries()) {
    if (isTextTerm(term)) continue;
    const [before, test] = [filter, termFilter(term, terms[at - 1], index, now)];
    filter = (record) => before(record) && test(record) !== term.isNegated;
  }
  return filter;
}
