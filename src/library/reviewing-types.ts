import type { Note, TagCount } from '../analysis/review-figures.ts';
import type { Entry } from '../model/entry.ts';

export type { Note, TagCount };

export interface ReviewerOptions {
  actor?: string;
}

export interface LabelOptions extends ReviewerOptions {
  reason?: string;
  /** A better answer, on a `bad` label. */
  correction?: string;
  /** Makes this the verdict that stands, whatever the reviewers say. */
  ruling?: boolean;
}

/** Each call that writes gives what it appended. */
export interface Reviewing {
  label: (id: string, label: string, options?: LabelOptions) => Promise<Entry>;
  /** Adds a note, which is no verdict and no tag. */
  note: (id: string, text: string, options?: ReviewerOptions) => Promise<Entry>;
  /** Takes off the reviewer's own tag or verdict, or the ruling. Rejects if it is not there. */
  unlabel: (id: string, label: string, options?: Pick<LabelOptions, 'actor' | 'ruling'>) => Promise<Entry[]>;
  /** Renames the reviewer's own tag, or merges it into another. Rejects if they have no such tag. */
  renameTag: (from: string, to: string, options?: ReviewerOptions & { query?: string }) => Promise<Entry[]>;
  /** Takes back what one of the calls above appended, by appending. */
  undo: (written: Entry | readonly Entry[], options?: ReviewerOptions) => Promise<Entry[]>;
  /** The reviewer's own notes and reasons, or with `all` everyone's, oldest first. */
  notes: (query?: string, options?: ReviewerOptions & { all?: boolean }) => Promise<Note[]>;
  /** Everyone's tags, the commonest first. */
  tags: (query?: string, options?: ReviewerOptions) => Promise<TagCount[]>;
}
