import { storedForm, type Entry } from '../model/entry.ts';
import { AuditError } from '../model/errors.ts';
import { issuesOf } from '../model/facts.ts';
import type { Verdict } from '../model/labels.ts';
import type { Row } from '../model/row.ts';
import { verdictFrom, type Link } from './label-links.ts';
import type { LogIndex } from './log-index.ts';

export const staleError = (): AuditError =>
  new AuditError('the log was rewritten while it was being read; try again');

/** Like `index.entry`, for a caller that cannot wait for the log to be read again. */
export function requireEntry(index: LogIndex, record: number): Entry {
  const entry = index.entry(record);
  if (!entry) throw staleError();
  return entry;
}

export function joinRow(entry: Entry, verdict: Verdict | null, labels: readonly Entry[]): Row {
  const row = storedForm(entry) as Row;
  // An issue record has `labels` of its own, which must not be lost.
  if ('verdict' in row) row.stored_verdict = row.verdict;
  if ('labels' in row) row.stored_labels = row.labels;
  row.verdict = verdict;
  row.labels = labels.map((label) => storedForm(label) as Entry);
  return row;
}

export function rowAt(index: LogIndex, record: number): Row {
  const labels = index.labels.standing(record).map((link: Link) => requireEntry(index, link.record));
  return joinRow(requireEntry(index, record), verdictFrom(index.records.flags[record]!), labels);
}

export function titleOf(index: LogIndex, entry: Entry): string {
  return index.titles.get(issuesOf(entry)[0] ?? '') ?? '';
}
