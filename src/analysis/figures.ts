import type { LabelFigures } from './review-figures.ts';
import type { Tokens } from '../model/tokens.ts';

export interface FailureRate {
  entries: number;
  failed: number;
  rate: number;
}

export interface Latency {
  entries: number;
  p50: number;
  p90: number;
  p99: number;
  max: number;
}

export interface Stats extends LabelFigures {
  entries: number;
  /** Labels that are rows of their own, since their parent is absent. */
  orphans: number;
  kinds: Record<string, number>;
  labelled: number;
  unlabelled: number;
  failed: number;
  tools: Record<string, FailureRate>;
  /** Model calls only. */
  models: Record<string, FailureRate>;
  /** That of model calls or, if none records one, of the kind that most often does. Null if no entry does. */
  latency_ms: Latency | null;
  latency_ms_by_kind: Record<string, Latency>;
  closes: { total: number; unexplained: number; reopened: number };
  /** From `in_progress` to closed, where both were logged. */
  time_to_close_ms: Latency | null;
  /** The rows that have any signal. */
  flagged: number;
  signals: Record<string, number>;
  /** Those that the rows belong to. */
  sessions: number;
  /** The labels on those as a whole. The other figures are of rows. */
  of_sessions: LabelFigures;
  tokens: Tokens;
  tokens_by_model: Record<string, Tokens>;
  periods: { start: string; end: string; entries: number }[];
}
