import type { Verdict } from '../model/labels.ts';
import type { Reading } from '../model/reading.ts';
import type { Step } from '../model/step.ts';

/** Parts the values of a keyword that has several. */
export const VALUE_SEPARATOR = '\u001f';

export const several = (values: readonly string[]): string =>
  values.length === 1 ? values[0]! : [...new Set(values)].filter(Boolean).join(VALUE_SEPARATOR);

export const valuesIn = (held: string): string[] => (held === '' ? [] : held.split(VALUE_SEPARATOR));

export type RecordTest = (record: number) => boolean;
export type Measure = (record: number) => number | undefined;

/** What the index knows of a record beyond its own step. */
export interface Standing {
  isLabelled: RecordTest;
  isOrphan: RecordTest;
  isChanged: RecordTest;
  verdictOf: (record: number) => Verdict | null;
  firstVerdictsOf: (record: number) => string;
  timeOf: (record: number) => number;
  valueOf: (field: 'folder' | 'checkout' | 'paths', record: number) => string;
  quantity: (field: 'duration' | 'input' | 'output' | 'cacheRead' | 'cacheWrite') => Measure;
  stateTest: (name: 'failed' | 'asked' | 'called') => RecordTest;
  sessions: {
    of: (record: number) => number;
    has: RecordTest;
    rowsOf: (session: number) => ArrayLike<number>;
    /** A measure that, for a session, is the sum over its steps. */
    summed: (measure: Measure) => Measure;
  };
  findings: { heldBy: (record: number) => string; weightOf: (record: number) => number };
  timeToClose: Measure;
}

/** A value is read off each step as it is indexed, or is worked out from the index when it is asked for. */
export type Source<Value> =
  Reading<Value> | { on?: undefined; at: (index: Standing) => (record: number) => Value };

interface Listed {
  /** Its note in the list of filters. A field with none is for the index's own use. */
  help?: string;
  /** It is about a session as a whole when sessions are selected, and not about a step in one. */
  isOfWhole?: boolean;
}

/** A short value that needs no disk to filter and count by. */
export type Keyword = Source<string> &
  Listed & {
    type: 'keyword';
    /** Its values name things, so the cache may hold those that are plain. Any other is found again in the source. */
    isName?: boolean;
    /** `bd-1` also matches `bd-1.2`, and `=bd-1` does not. */
    isDotted?: boolean;
    /** It matches by its end, or by a folder that it lies in. */
    isPath?: boolean;
    /** Its values are an id and a name for one thing. */
    isNamed?: boolean;
    /** A row has the values of the labels that stand on it. */
    isOfLabels?: boolean;
    /** All that it can be, where that is known. */
    values?: readonly string[];
    /** The kept field that it is worked out from, whose values match too. */
    basis?: 'folder' | 'checkout' | 'paths';
    /** What rows are sorted by, in place of the alphabet. */
    rank?: (index: Standing) => Measure;
  };

export type Quantity = Source<number | undefined> & Listed & { type: 'number'; unit?: 'ms' };

/** One that takes the step itself to match. */
export type Text = Listed & {
  type: 'text';
  on?: undefined;
  of?: (step: Step) => readonly string[];
  /** Its values stand nowhere in the source, and match whole. */
  isWorkedOut?: boolean;
};

export type Field =
  | Keyword
  | Quantity
  | Text
  | (Listed & { type: 'pattern' | 'id' | 'time' | 'state' | 'range' | 'saved'; on?: undefined });

export type State = Source<boolean> & { isHidden?: boolean };
