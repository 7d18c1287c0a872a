import type { Verdict } from '../model/labels.ts';
import type { PairAgreement } from './agreement.ts';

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

export interface Stats {
  entries: number;
  /** Labels that are rows of their own, since their parent is absent. */
  orphans: number;
  kinds: Record<string, number>;
  verdicts: Record<Verdict, number>;
  labelled: number;
  unlabelled: number;
  tags: Record<string, number>;
  /** How many entries each reviewer has a standing label on. */
  reviewers: Record<string, number>;
  /** Among the 50 reviewers with the most verdicts to compare. */
  agreement: PairAgreement[];
  /** For each pair in `agreement`, the entries on which both have a label, be it only a tag. */
  overlaps: number[];
  failed: number;
  tools: Record<string, FailureRate>;
  /** Model calls only. */
  models: Record<string, FailureRate>;
  /** That of model calls or, if none records one, of the kind that most often does. Null if no entry does. */
  latency_ms: Latency | null;
  latency_ms_by_kind: Record<string, Latency>;
  closes: { total: number; unexplained: number; reopened: number };
  periods: { start: string; end: string; entries: number }[];
}
