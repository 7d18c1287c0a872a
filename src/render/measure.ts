import { percent } from '../text/format.ts';
import { selected, span, type Line, type Tone } from '../text/line.ts';

/** A count that is drawn as a bar, with the query that finds the rows behind it. */
export interface Measure {
  name: string;
  count: number;
  share: number;
  /** A count of sessions has none. */
  query?: string;
  note?: string;
  tone?: Tone;
}

export type Section = [title: string, measures: Measure[], leftOut?: string];

/** A share that is neither none nor all never reads as one of those. */
export const rate = (share: number): string =>
  share > 0 && share < 0.005 ? '<1%' : share >= 0.995 && share < 1 ? '>99%' : percent(share);

/** Any share shows as at least one cell. */
export const barOf = (share: number, width: number): string =>
  '█'.repeat(share > 0 ? Math.max(1, Math.round(Math.min(1, share) * width)) : 0);

/** Bars stay as they are, since a reversed one would read as empty. */
export const pointedAt = (line: Line): Line => [
  span('▸ ', 'accent'),
  ...line.flatMap((part) => (part.text.includes('█') ? part : selected([part]))),
];
