import type { Verdict } from '../model/labels.ts';
import type { PairAgreement } from './agreement.ts';

export interface LabelFigures {
  verdicts: Record<Verdict, number>;
  tags: Record<string, number>;
  /** How many entries each reviewer has a standing label on. */
  reviewers: Record<string, number>;
  /** Among the 50 reviewers with the most verdicts to compare. */
  agreement: PairAgreement[];
  /** For each pair in `agreement`, the entries on which both have a label, be it only a tag. */
  overlaps: number[];
}
