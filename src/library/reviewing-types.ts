import type { Entry } from '../model/entry.ts';

export interface LabelOptions {
  reason?: string;
  /** A better answer, on a `bad` label. */
  correction?: string;
  actor?: string;
}

export interface Reviewing {
  /** Appends a label, and gives it as it was written. */
  label: (id: string, label: string, options?: LabelOptions) => Promise<Entry>;
}
