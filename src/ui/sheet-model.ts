import type { Line } from '../text/line.ts';

/** A page of figures: the stats, or a table of groups. */
export interface SheetModel {
  type: 'sheet';
  heading: Line;
  /** At the end of the heading: where in it the cursor is. */
  place: Line;
  lines: Line[];
}

/** What the term that is being typed could become. */
export interface Suggestions {
  /** How much of the query stands before that term. */
  start: number;
  options: { name: string; note: string; count?: number; isSelected: boolean }[];
  remark: string;
}
