import { displayPath } from '../../io/paths.ts';
import type { HeaderModel } from '../frame.ts';
import type { Uses } from '../state/parts.ts';

export type HeaderNeeds = Uses<'store' | 'options' | 'reviewer' | 'query'>;

function sourceName({ targets, options }: HeaderNeeds['store']): string {
  const [first] = targets.list;
  const names = [
    first && displayPath(first.path, options),
    targets.list.length > 1 && `${targets.list.length - 1} more`,
    options.transcripts && 'transcripts',
  ];
  return names.filter(Boolean).join(' + ') || 'no log';
}

export function headerModel({ store, options, reviewer, query }: HeaderNeeds): HeaderModel {
  return {
    source: options.name ?? sourceName(store),
    progress: store.isLoading ? store.progress : undefined,
    entries: store.index.rowCount,
    sessions: store.isLoading ? 0 : store.index.sessions.all.length,
    unit: query.unit,
    labelled: store.index.labels.labelledCount,
    problems: store.problemCount,
    reviewer: options.readOnly ? undefined : reviewer.name,
  };
}
