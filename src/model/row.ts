import type { Entry } from './entry.ts';
import type { Verdict } from './labels.ts';

/** An entry with its verdict and the labels that stand on it. */
export interface Row extends Entry {
  verdict: Verdict | null;
  labels: Entry[];
  /** The names of its signals, if it has any. */
  signals?: string[];
}
