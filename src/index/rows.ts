import { entryOf } from '../model/beads-shape.ts';
import { storedForm, type Entry } from '../model/entry.ts';
import type { Verdict } from '../model/labels.ts';
import type { Row } from '../model/row.ts';
import type { Step } from '../model/step.ts';
import type { LogIndex } from './log-index.ts';

/** A step with what the index knows of it. */
export interface Joined {
  step: Step;
  verdict: Verdict | null;
  /** Its standing labels, unless others were asked for. */
  companions: Step[];
  signals: readonly string[];
}

export const asStored = (step: Step): Entry => storedForm(entryOf(step)) as Entry;

export const labelsAt = (index: LogIndex, record: number): Step[] =>
  index.labels.standing(record).map((link) => index.require(link.record));

export function joinRow({ step, verdict, companions: labels, signals }: Joined): Row {
  const row = asStored(step) as Row;
  // An issue record has `labels` of its own, which must not be lost.
  if ('verdict' in row) row.stored_verdict = row.verdict;
  if ('labels' in row) row.stored_labels = row.labels;
  if ('signals' in row) row.stored_signals = row.signals;
  if (signals.length > 0) row.signals = [...signals];
  else if ('signals' in row) delete row.signals;
  row.verdict = verdict;
  row.labels = labels.map(asStored);
  return row;
}

export function rowAt(index: LogIndex, record: number): Row {
  return joinRow({
    step: index.require(record),
    verdict: index.verdictOf(record),
    companions: labelsAt(index, record),
    signals: index.findings.namesOf(record),
  });
}
