import type { Reading } from '../model/reading.ts';
import type { Step } from '../model/step.ts';

/** What a rule that relates steps to each other may ask of the log. A step is known by its record. */
export interface Surroundings {
  timeOf: (record: number) => number;
  actorOf: (record: number) => string;
  isClose: (record: number) => boolean;
  /** A number for its issue, which is below `issueCount`. A table by those is far quicker than a `Map` by name. */
  issueOf: (record: number) => number;
  issueCount: () => number;
  /** Reads the disk, so it is for evidence alone. */
  step: (record: number) => Step | undefined;
  /** The turn of the same conversation that came before a turn, or -1. */
  turnBefore: (record: number) => number;
}

/** The steps that a rule points at for one cause. */
export interface Finding {
  records: readonly number[];
  evidence: () => string;
}

/** One that a step shows by itself. It gives its evidence, or nothing. */
export type StepRule = Reading<string | undefined>;

export interface RelatingRule {
  /** Picks the steps that `among` needs, while they are indexed. */
  cue: Reading<boolean>;
  /** Takes those steps, oldest first. */
  among: (cued: readonly number[], log: Surroundings) => Iterable<Finding>;
}

/** A plain rule that points at a step, with its evidence in plain words. It is never stored, and never a verdict. */
export type Signal = (StepRule | RelatingRule) & {
  help: string;
  /** For a rule about commands: one that does not match this never has the signal. */
  clue?: RegExp;
  /** How much it counts when rows are put worst first. */
  weight: number;
};
