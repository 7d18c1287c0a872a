import { valuesIn, type Keyword, type Quantity, type RecordTest } from '../index/field-types.ts';
import { fieldNamed, FIELDS, type FieldOf } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import { verdictIn } from '../model/labels.ts';
import { branchesOf, type Expr } from './parse.ts';
import { parseComparison } from './comparison.ts';
import { isAbsolutePath, stateNamed, type Term, type Value } from './terms.ts';
import { parseTimeBound } from './time-bound.ts';

/** What a query is answered from. */
export interface Grounds {
  index: LogIndex;
  /** The keys of the entries that each range of commits added. */
  added: ReadonlyMap<string, ReadonlySet<number>>;
}

/** Values that fold alike are one value, to a filter and to a count. */
export const fold = (value: string): string => value.toLowerCase().toWellFormed();

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** `sync.ts` and `src/sync.ts` match by the end, `src/` whatever lies in such a folder, and `./` or `/` from the start. */
function pathTest(text: string, isPrefix: boolean): (one: string) => boolean {
  const isAnchored = text.startsWith('./') || isAbsolutePath(text);
  const wanted = isAnchored ? `\n${slashed(text).replace(/^\.\//, '')}` : `/${slashed(text)}`;
  const whole = isPrefix || wanted.endsWith('/') ? wanted : `${wanted}\n`;
  return (one) => `${isAnchored ? '\n' : '/'}${slashed(one)}\n`.includes(whole);
}

function valueTest({ isDotted, isPath }: Keyword, values: readonly Value[]): (held: string) => boolean {
  const tests = values.map(({ text: given, isPrefix }): ((one: string) => boolean) => {
    const text = fold(given);
    if (isPath) return pathTest(text, isPrefix);
    if (isDotted && text.startsWith('=')) return (one) => one === text.slice(1) || one === text;
    return (one) =>
      isPrefix ? one.startsWith(text) : one === text || (isDotted === true && one.startsWith(`${text}.`));
  });
  return (held) => valuesIn(fold(held)).some((one) => one !== '' && tests.some((test) => test(one)));
}

const anyOf = (tests: readonly RecordTest[]): RecordTest =>
  tests.reduce((first, second) => (record) => first(record) || second(record));
export const allOf = (tests: readonly RecordTest[]): RecordTest =>
  tests.reduce((first, second) => (record) => first(record) && second(record));

function keywordTest(name: FieldOf<'keyword'>, values: readonly Value[], index: LogIndex): RecordTest {
  const field: Keyword = FIELDS[name];
  const test = valueTest(field, values);
  if (field.basis && values.some(({ text }) => isAbsolutePath(text)))
    return anyOf([index.mapValues(name, test), index.mapValues(field.basis, test)]);
  if (!field.isOfLabels) return index.mapValues(name, test);
  const own = index.mapValues(name, (held) => test(verdictIn(held) ?? held));
  return (record) => own(record) || index.labels.standing(record).some((link) => own(link.record));
}

function quantityTest(name: FieldOf<'number'>, values: readonly Value[], index: LogIndex): RecordTest {
  const { unit }: Quantity = FIELDS[name];
  const [measure, comparisons] = [
    index.quantity(name),
    values.map(({ text }) => parseComparison(text, unit)!),
  ];
  return (record) => {
    const value = measure(record);
    return value !== undefined && comparisons.some((holds) => holds(value));
  };
}

function termTest({ field, values }: Term, { index, added }: Grounds): RecordTest {
  if (field === 'is') return anyOf(values.map(({ text }) => index.stateTest(stateNamed(text)!)));
  if (field === 'git') {
    const keys = added.get(values[0]!.text);
    return (record) => keys?.has(index.keyOf(record)) ?? false;
  }
  if (fieldNamed(field!).type === 'number') return quantityTest(field as FieldOf<'number'>, values, index);
  if (field !== 'since' && field !== 'until') return keywordTest(field as FieldOf<'keyword'>, values, index);
  const bounds = values.map(({ text }) => parseTimeBound(text, field, Date.now())!);
  const [least, most] =
    field === 'since' ? [Math.min(...bounds), Infinity] : [-Infinity, Math.max(...bounds)];
  return (record) => index.timeOf(record) >= least && index.timeOf(record) <= most;
}

/** A part of a query that the index can answer without the disk. */
export function compileTest(expr: Expr, grounds: Grounds): RecordTest {
  const branches = branchesOf(expr)?.map((branch) => compileTest(branch, grounds));
  if (branches) return 'all' in expr ? allOf(branches) : anyOf(branches);
  const test = termTest(expr as Term, grounds);
  return (expr as Term).isNegated ? (record) => !test(record) : test;
}
