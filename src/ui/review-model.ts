import type { Line } from '../text/line.ts';

/** The notes, the tags or the disputes. */
export interface ReviewModel {
  type: 'review';
  title: Line;
  /** What stands at the other end of the title. */
  tally: Line;
  lines: Line[];
  /** The room that the lines take. */
  size: { width: number; height: number };
  preview?: { side: 'right' | 'below'; lines: Line[] };
}
