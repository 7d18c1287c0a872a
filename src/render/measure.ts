import type { Tone } from '../text/line.ts';

/** A count that is drawn as a bar, with the query that finds the rows behind it. */
export interface Measure {
  name: string;
  count: number;
  share: number;
  query: string;
  note?: string;
  tone?: Tone;
}

export type Section = [title: string, measures: Measure[]];
