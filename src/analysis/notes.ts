import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { entryOf } from '../model/beads-shape.ts';
import { storedForm, type Entry } from '../model/entry.ts';
import { heldAmong } from '../model/labels.ts';
import { rowAt } from '../index/rows.ts';
import type { Note } from './review-figures.ts';

/** A note or a reason, and the entry or session that it is on. */
export interface NoteOn {
  record: number;
  link: Link;
  /** It is the reason for a verdict that a ruling went against. */
  isOverruled: boolean;
}

/** The notes and reasons on some entries, oldest first: one reviewer's, or all that blind mode lets be seen. */
export function notesOn(index: LogIndex, records: Iterable<number>, reviewer?: string): NoteOn[] {
  const notes: NoteOn[] = [];
  for (const record of records) {
    if (!index.isLabelled(record)) continue;
    const standing = index.labels.standing(record);
    for (const link of heldAmong(index.labels.history(record))) {
      if (link.reason.trim() !== '' && (reviewer ?? link.reviewer) === link.reviewer)
        notes.push({ record, link, isOverruled: !standing.includes(link) });
    }
  }
  return notes.toSorted((left, right) => index.compare(left.link.record, right.link.record));
}

/** As `notes --json` and the library give it. */
export function noteAt(index: LogIndex, { record, link, isOverruled }: NoteOn): Note {
  const label = storedForm(entryOf(index.require(link.record))) as Entry;
  return {
    id: label.id,
    parent_id: label.parent_id!,
    created_at: label.created_at ?? null,
    reviewer: link.reviewer,
    label: link.isNote ? null : link.value,
    text: link.reason,
    ruling: link.isRuling,
    overruled: isOverruled,
    entry: rowAt(index, record),
  };
}
