import type { Store } from '../ingest/store.ts';
import type { Entry } from '../model/entry.ts';
import { Journal } from './journal.ts';

/** A label that the journal has and its file no longer does. */
export interface LostLabel {
  path: string;
  label: Entry;
}

/** Labels written here that have vanished while their parents remain. */
export function findLost({ index, labelsFile, options }: Store): LostLabel[] {
  const journal = new Journal(options.env);
  const homeOf = (record: number): string | undefined => {
    const { home } = index.originOf(record);
    return home.type === 'log' || home.type === 'sidecar' ? home.path : undefined;
  };
  const homes = index.origins.flatMap(({ home }) =>
    home.type === 'log' || home.type === 'sidecar' ? home.path : [],
  );
  const lost = new Map<string, LostLabel>();
  for (const file of new Set([...homes, ...(labelsFile ? [labelsFile] : [])])) {
    for (const label of journal.labelsFor(file)) {
      const parentId = label.parent_id ?? '';
      const parent = index.find(parentId);
      const path = parent < 0 ? lost.get(parentId)?.path : (labelsFile ?? homeOf(parent));
      if (path && index.find(label.id) < 0) lost.set(label.id, { path, label });
    }
  }
  return [...lost.values()];
}
