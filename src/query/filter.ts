import { VALUE_SEPARATOR, type Keyword, type RecordTest } from '../index/field-types.ts';
import { FIELDS, type FieldOf } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import { verdictIn } from '../model/labels.ts';
import { branchesOf, type Expr } from './parse.ts';
import { stateNamed, type Term, type Value } from './terms.ts';
import { parseTimeBound } from './time-bound.ts';

/** Values that fold alike are one value, to a filter and to a count. */
export const fold = (value: string): string => value.toLowerCase().toWellFormed();

function valueTest({ isDotted }: Keyword, values: readonly Value[]): (held: string) => boolean {
  const wanted = values.map(({ text, isPrefix }) => ({ text: fold(text), isPrefix }));
  const matches = (one: string): boolean =>
    wanted.some(({ text, isPrefix }) =>
      isPrefix ? one.startsWith(text) : one === text || (isDotted && one.startsWith(`${text}.`)),
    );
  return (held) =>
    held.includes(VALUE_SEPARATOR)
      ? fold(held).split(VALUE_SEPARATOR).filter(Boolean).some(matches)
      : held !== '' && matches(fold(held));
}

const anyOf = (tests: readonly RecordTest[]): RecordTest =>
  tests.reduce((first, second) => (record) => first(record) || second(record));
export const allOf = (tests: readonly RecordTest[]): RecordTest =>
  tests.reduce((first, second) => (record) => first(record) && second(record));

function keywordTest(name: FieldOf<'keyword'>, values: readonly Value[], index: LogIndex): RecordTest {
  const field: Keyword = FIELDS[name];
  const test = valueTest(field, values);
  if (!field.isOfLabels) return index.mapValues(name, test);
  const own = index.mapValues(name, (held) => test(verdictIn(held) ?? held));
  return (record) => own(record) || index.labels.standing(record).some((link) => own(link.record));
}

function termTest({ field, values }: Term, index: LogIndex): RecordTest {
  if (field === 'is') return anyOf(values.map(({ text }) => index.stateTest(stateNamed(text)!)));
  if (field !== 'since' && field !== 'until') return keywordTest(field as FieldOf<'keyword'>, values, index);
  const bounds = values.map(({ text }) => parseTimeBound(text, field, Date.now())!);
  const [least, most] =
    field === 'since' ? [Math.min(...bounds), Infinity] : [-Infinity, Math.max(...bounds)];
  return (record) => index.timeOf(record) >= least && index.timeOf(record) <= most;
}

/** A part of a query that the index can answer without the disk. */
export function compileTest(expr: Expr, index: LogIndex): RecordTest {
  const branches = branchesOf(expr)?.map((branch) => compileTest(branch, index));
  if (branches) return 'all' in expr ? allOf(branches) : anyOf(branches);
  const test = termTest(expr as Term, index);
  return (expr as Term).isNegated ? (record) => !test(record) : test;
}
