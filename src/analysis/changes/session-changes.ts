import { diffArrays } from 'diff';
import type { LogIndex } from '../../index/log-index.ts';
import type { ChangedFile } from '../../io/git/commits.ts';
import { effectReader, type Effect } from './effects.ts';
import { pathWithin } from '../../formats/writes/paths.ts';
import type { MadeCommit } from './made-commits.ts';
import type { Hunk } from '../../formats/writes/write.ts';

export interface SessionChanges {
  /** In the order in which they were first changed. `record` is the last call that changed each. */
  files: (ChangedFile & { record: number })[];
  commits: (Omit<MadeCommit, 'isAmendment'> & { record: number })[];
}

const MOST_DIFFERENCES = 2000;

export const linesIn = (text: string): string[] =>
  text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);

function linesChangedBy(hunks: readonly Hunk[]): Omit<ChangedFile, 'path'> {
  const counts = { added: 0, removed: 0 };
  for (const hunk of hunks) {
    const [before, after] = [linesIn(hunk.before ?? ''), linesIn(hunk.after)];
    const parts = before.length > 0 ? diffArrays(before, after, { maxEditLength: MOST_DIFFERENCES }) : [];
    const kept = (parts ?? []).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
    counts.added += after.length - kept;
    counts.removed += before.length - kept;
  }
  return counts;
}

/** Sums up effects, oldest first. Lines are summed over the edits, so one that was changed twice counts twice. */
export function changesIn(effects: readonly Effect[]): SessionChanges {
  const files = new Map<string, SessionChanges['files'][number]>();
  const wholeTexts = new Map<string, string>();
  const commits: SessionChanges['commits'] = [];
  for (const { record, folder, writes, commits: made } of effects) {
    for (const { path, hunks } of writes) {
      const isWhole = hunks[0]!.before === undefined;
      const known = isWhole ? [{ ...hunks[0]!, before: wholeTexts.get(path) }] : hunks;
      const { added, removed } = linesChangedBy(known);
      if (isWhole) wholeTexts.set(path, hunks[0]!.after);
      const file = files.get(path) ?? { path: pathWithin(folder, path) ?? path, added: 0, removed: 0 };
      files.set(path, { ...file, added: file.added + added, removed: file.removed + removed, record });
    }
    for (const { hash, subject, isAmendment } of made) {
      if (isAmendment) commits.pop();
      commits.push({ hash, subject, record });
    }
  }
  return { files: [...files.values()], commits };
}

/** The files that a session's rows changed, and the commits that they made. It reads every call, and asks nothing of git. */
export function sessionChanges(index: LogIndex, rows: Iterable<number>): SessionChanges {
  const effectOf = effectReader(index);
  return changesIn(Array.from(rows).flatMap((record) => effectOf(record) ?? []));
}
