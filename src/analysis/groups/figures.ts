import type { Verdict } from '../../model/labels.ts';
import type { Tokens } from '../../model/tokens.ts';
import type { Latency } from '../figures.ts';

export type GroupValue = string | number;

/** The figures of the rows that share a value. */
export interface GroupFigures {
  count: number;
  /** Of all the rows that were grouped. */
  share: number;
  failed: number;
  failure_rate: number;
  verdicts: Record<Verdict, number>;
  /** The rows that have any signal. */
  flagged: number;
  signals: Record<string, number>;
  /** Of its commonest kind of row that records one. */
  latency_ms: Latency | null;
  time_to_close_ms: Latency | null;
  tokens: Tokens;
  first_seen: string | null;
  last_seen: string | null;
}

export interface Group extends GroupFigures {
  /** A list, where rows were grouped by several fields. */
  value: GroupValue | GroupValue[];
  /** The id of its newest entry. */
  example: string;
  /** Added to the query, it selects the group's rows. */
  query: string;
  /** In the period before, where one is compared. */
  previous?: GroupFigures;
}

/** Its first and last moment. */
export interface Period {
  since: string;
  until: string;
}
