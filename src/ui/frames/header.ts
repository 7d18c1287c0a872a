import { displayPath } from '../../io/paths.ts';
import type { HeaderModel } from '../frame.ts';
import type { Uses } from '../state/parts.ts';

export type HeaderNeeds = Uses<'store' | 'options' | 'reviewer' | 'tabs'>;

function sourceName({ targets, options }: HeaderNeeds['store']): string {
  const [first] = targets.list;
  const names = [
    first && displayPath(first.path, options),
    targets.list.length > 1 && `${targets.list.length - 1} more`,
    options.transcripts && 'transcripts',
  ];
  return names.filter(Boolean).join(' + ') || 'no log';
}

export function headerModel({ store, options, reviewer, tabs }: HeaderNeeds): HeaderModel {
  return {
    source: options.name ?? sourceName(store),
    progress: store.isLoading ? store.progress : undefined,
    tabs: tabs.models(),
    labelled: store.index.labels.labelledCount,
    problems: store.problemCount,
    reviewer: options.readOnly ? undefined : reviewer.name,
  };
}
