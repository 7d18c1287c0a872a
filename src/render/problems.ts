import { displayPath, type Context } from '../io/paths.ts';
import type { Problem } from '../model/errors.ts';
import type { Store } from '../ingest/store.ts';
import { counted } from '../text/format.ts';
import { span, type Line } from '../text/line.ts';

export function problemLine({ path, line, message }: Problem, context: Context): Line {
  return [
    span(`${displayPath(path, context)}${line === undefined ? '' : `:${line}`}:`, 'name'),
    span(` ${message}`),
  ];
}

/** What is worth knowing about a log, and is not damage. */
export function remarksOn(store: Store): string[] {
  const { repeatCount, labels } = store.index;
  return [
    ...(repeatCount > 0
      ? [`${counted(repeatCount, 'repeated entry', 'repeated entries')} counted once`]
      : []),
    ...(labels.orphanCount > 0
      ? [`${counted(labels.orphanCount, 'label')} with no parent here (is:orphan)`]
      : []),
    ...store.notes(),
  ];
}
