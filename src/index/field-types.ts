import type { Verdict } from '../model/labels.ts';
import type { Step } from '../model/step.ts';

/** Parts the values of a keyword that has several. */
export const VALUE_SEPARATOR = '\u001f';

export const several = (values: readonly string[]): string =>
  values.length === 1 ? values[0]! : [...new Set(values)].filter(Boolean).join(VALUE_SEPARATOR);

/** A short value that the index keeps for every step, so that filters and counts need no disk. */
export interface Keyword {
  type: 'keyword';
  /** Its note in the list of filters. A field with none is for the index's own use. */
  help?: string;
  of: (step: Step) => string;
  /** `bd-1` also matches `bd-1.2`. */
  isDotted?: boolean;
  /** Its values are an id and a name for one thing. */
  isNamed?: boolean;
  /** A row has the values of the labels that stand on it. */
  isOfLabels?: boolean;
}

/** Kept for every step too. It is never negative. */
export interface Quantity {
  type: 'number';
  help?: string;
  of: (step: Step) => number | undefined;
}

export type Field = Keyword | Quantity | { type: 'text' | 'id' | 'time' | 'state'; help: string };

export type RecordTest = (record: number) => boolean;

/** What is known of a record from its labels. */
export interface Standing {
  isLabelled: RecordTest;
  isOrphan: RecordTest;
  isChanged: RecordTest;
  verdictOf: (record: number) => Verdict | null;
}

/** A state follows from the step alone, or from its labels. */
export type State = { isHidden?: boolean } & (
  { of: (step: Step) => boolean } | { at: (index: Standing, record: number) => boolean }
);
