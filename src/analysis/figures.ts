import type { Verdict } from '../model/labels.ts';
import type { PairAgreement } from './agreement.ts';

export interface FailureRate {
  entries: number;
  failed: number;
  rate: number;
}

export interface Stats {
  entries: number;
  kinds: Record<string, number>;
  verdicts: Record<Verdict, number>;
  labelled: number;
  unlabelled: number;
  tags: Record<string, number>;
  /** How many entries each reviewer has a standing label on. */
  reviewers: Record<string, number>;
  agreement: PairAgreement[];
  failed: number;
  tools: Record<string, FailureRate>;
  models: Record<string, FailureRate>;
  /** Null when no entry records one. */
  latency_ms: { entries: number; p50: number; p90: number; p99: number; max: number } | null;
  closes: { total: number; unexplained: number; reopened: number };
  periods: { start: string; end: string; entries: number }[];
}
