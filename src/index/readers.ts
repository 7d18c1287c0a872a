import { compileFunction } from 'node:vm';
import { appliesTo } from '../model/reading.ts';
import type { Body, Step } from '../model/step.ts';
import { SIGNALS } from '../signals/signals.ts';
import { VALUE_SEPARATOR, type Source } from './field-types.ts';
import { FIELDS, fieldsOf, STATES, type FieldOf } from './fields.ts';

type Kept<Type extends 'keyword' | 'number'> = {
  [Name in FieldOf<Type>]: (typeof FIELDS)[Name] extends { of: unknown } ? Name : never;
}[FieldOf<Type>];

const kept = <Type extends 'keyword' | 'number'>(type: Type): Kept<Type>[] =>
  fieldsOf(type).filter((name) => 'of' in FIELDS[name]) as Kept<Type>[];

/** Tests that are kept as one keyword each: the names of those that a step passes. */
const MARKS: Record<'is' | 'cue', [name: string, Source<unknown>][]> = {
  is: Object.entries(STATES),
  cue: Array.from(SIGNALS, ([name, signal]) => [name, 'cue' in signal ? signal.cue : signal]),
};

/** The fields that the index has a column for. */
export const QUANTITIES = kept('number');
export const KEYWORDS = [...kept('keyword'), 'is', 'cue'] as const;

/** Takes a step's fields, each by its place among those of its type. */
export interface FieldSink {
  keyword: (column: number, value: string) => void;
  quantity: (column: number, value: number) => void;
}

type FieldReader = (step: Step, sink: FieldSink) => void;
type Read = (step: Step) => unknown;

function readingsOn(type: Body['type'], sources: readonly Source<unknown>[]): [place: number, Read][] {
  return sources.flatMap((source, place) =>
    'of' in source && appliesTo(source, type) ? [[place, source.of as Read]] : [],
  );
}

/** The names of the tests whose bits are set. Joining them anew for each step would cost more than all the tests. */
function namer(names: readonly string[]): (passed: number) => string {
  const joined = new Map<number, string>();
  return (passed) => {
    let held = joined.get(passed);
    if (held === undefined) {
      held = names.filter((_, at) => Math.floor(passed / 2 ** at) % 2 === 1).join(VALUE_SEPARATOR);
      joined.set(passed, held);
    }
    return held;
  };
}

/**
 * Writes the loop over the table of fields out, with a call of its own for each reading. V8 inlines those, and
 * cannot inline one call that meets them all. Only numbers go into the source.
 */
function compileReader(type: Body['type']): FieldReader {
  const functions: unknown[] = [];
  const named = (called: unknown): string => `f${functions.push(called) - 1}`;
  const quantities = readingsOn(
    type,
    QUANTITIES.map((name) => FIELDS[name]),
  ).map(([column, of]) => `if ((value = ${named(of)}(step)) !== undefined) sink.quantity(${column}, value);`);
  const keywords = KEYWORDS.flatMap((name, column) => {
    if (name !== 'is' && name !== 'cue')
      return readingsOn(type, [FIELDS[name]]).map(
        ([, of]) => `if ((value = ${named(of)}(step)) !== '') sink.keyword(${column}, value);`,
      );
    const marks = MARKS[name];
    const tests = readingsOn(
      type,
      marks.map(([, source]) => source),
    );
    const bits = tests.map(([, of], at) => ` + (${named(of)}(step) ? ${2 ** at} : 0)`).join('');
    const names = namer(tests.map(([place]) => marks[place]![0]));
    return `if ((value = 0${bits}) !== 0) sink.keyword(${column}, ${named(names)}(value));`;
  });
  const source = `return (step, sink) => { let value; ${[...quantities, ...keywords].join('\n')} }`;
  const parameters = functions.map((_, at) => `f${at}`);
  return compileFunction(source, parameters)(...functions) as FieldReader;
}

const known = new Map<Body['type'], FieldReader>();

/** Tells a sink each kept field that a step has. */
export function readFields(step: Step, sink: FieldSink): void {
  const { type } = step.body;
  let reader = known.get(type);
  if (!reader) known.set(type, (reader = compileReader(type)));
  reader(step, sink);
}

export function keywordOf(step: Step, column: number): string {
  let found = '';
  readFields(step, { keyword: (at, value) => at === column && (found = value), quantity() {} });
  return found;
}
