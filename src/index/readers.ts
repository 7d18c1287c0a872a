import { appliesTo, type Reading } from '../model/reading.ts';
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

interface Reader<Value> {
  /** Its place among the fields of its type. */
  column: number;
  of: (step: Step) => Value;
}

interface Readers {
  keywords: Reader<string>[];
  quantities: Reader<number | undefined>[];
}

function readersOn<Value>(type: Body['type'], sources: readonly Source<Value>[]): Reader<Value>[] {
  return sources.flatMap((source, column) =>
    'of' in source && appliesTo(source, type) ? { column, of: source.of as Reader<Value>['of'] } : [],
  );
}

function marksOn(type: Body['type'], marks: (typeof MARKS)['is']): Reading<string> {
  const tests = readersOn(
    type,
    marks.map(([, source]) => source),
  );
  // Joining the names anew for each step would cost more than all the tests.
  const joined = new Map([[0, '']]);
  return {
    of(step: Step) {
      let passed = 0;
      for (let at = 0, bit = 1; at < tests.length; at++, bit *= 2) if (tests[at]!.of(step)) passed += bit;
      if (passed === 0) return '';
      if (!joined.has(passed)) {
        const held = tests.filter((_, at) => Math.floor(passed / 2 ** at) % 2 === 1);
        joined.set(passed, held.map(({ column }) => marks[column]![0]).join(VALUE_SEPARATOR));
      }
      return joined.get(passed)!;
    },
  };
}

const known = new Map<Body['type'], Readers>();

/** The fields that a step of a type can have. */
export function readersFor(type: Body['type']): Readers {
  let readers = known.get(type);
  if (!readers) {
    const keywords = KEYWORDS.map((name) =>
      name === 'is' || name === 'cue' ? marksOn(type, MARKS[name]) : FIELDS[name],
    );
    readers = {
      keywords: readersOn<string>(type, keywords),
      quantities: readersOn<number | undefined>(
        type,
        QUANTITIES.map((name) => FIELDS[name]),
      ),
    };
    known.set(type, readers);
  }
  return readers;
}
