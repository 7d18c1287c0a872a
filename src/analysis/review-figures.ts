import type { Verdict } from '../model/labels.ts';
import type { Row } from '../model/row.ts';
import type { PairAgreement } from './agreement.ts';

export interface LabelFigures {
  verdicts: Record<Verdict, number>;
  /** The entries whose verdict is a ruling. */
  rulings: number;
  tags: Record<string, number>;
  /** How many entries each reviewer has a standing label on. */
  reviewers: Record<string, number>;
  /** Among the 50 reviewers with the most verdicts to compare. */
  agreement: PairAgreement[];
}

/** A note, or the reason for a verdict or a tag. */
export interface Note {
  /** The label's. */
  id: string;
  parent_id: string;
  created_at: string | null;
  reviewer: string;
  /** The verdict or tag that it is the reason for. Null for a note. */
  label: string | null;
  text: string;
  ruling: boolean;
  /** A ruling went against its verdict. */
  overruled: boolean;
  entry: Row;
}

export interface TagCount {
  tag: string;
  /** The entries and sessions that it stands on. The other counts are parts of this. */
  count: number;
  sessions: number;
  /** Those on which the reviewer put it. */
  own: number;
  good: number;
  bad: number;
}
