import type { Stats } from './figures.ts';
import type { Group, Period } from './groups/figures.ts';

export interface SurveyOptions {
  /** Fields to group by, `day`, `week`, `month`, `error` or `reason`. */
  by?: string | readonly string[];
  /** A figure of the groups, by which the largest come first. */
  sort?: string;
  reverse?: boolean;
  /** Keeps the first groups. */
  limit?: number;
  /** Sets the query's period, or else the last week of its matches, beside the one before. */
  compare?: boolean;
}

export interface Survey extends Stats {
  by?: string[];
  groups?: Group[];
  /** With those that a limit left out. */
  group_count?: number;
  /** The rows that lack a value. */
  ungrouped?: number;
  period?: Period;
  previous?: Stats & { period: Period };
}
