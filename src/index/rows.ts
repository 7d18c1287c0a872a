import { entryOf } from '../model/beads-shape.ts';
import { storedForm, type Entry } from '../model/entry.ts';
import type { Verdict } from '../model/labels.ts';
import type { Row } from '../model/row.ts';
import type { Step } from '../model/step.ts';
import type { LogIndex } from './log-index.ts';

export function joinRow(step: Step, verdict: Verdict | null, labels: readonly Step[]): Row {
  const row = storedForm(entryOf(step)) as Row;
  // An issue record has `labels` of its own, which must not be lost.
  if ('verdict' in row) row.stored_verdict = row.verdict;
  if ('labels' in row) row.stored_labels = row.labels;
  row.verdict = verdict;
  row.labels = labels.map((label) => storedForm(entryOf(label)) as Entry);
  return row;
}

export function rowAt(index: LogIndex, record: number): Row {
  const labels = index.labels.standing(record).map((link) => index.require(link.record));
  return joinRow(index.require(record), index.verdictOf(record), labels);
}
