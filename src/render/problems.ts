import type { Omissions } from '../formats/transcripts/omissions.ts';
import { displayPath, type Context } from '../io/paths.ts';
import type { Problem } from '../model/errors.ts';
import type { Store } from '../ingest/store.ts';
import { counted, grouped } from '../text/format.ts';
import { span, type Line } from '../text/line.ts';

export function problemLine({ path, line, message }: Problem, context: Context): Line {
  return [
    span(`${displayPath(path, context)}${line === undefined ? '' : `:${line}`}:`, 'name'),
    span(` ${message}`),
  ];
}

const FATES: Record<keyof Omissions, string> = {
  left_out: 'left out, as bookkeeping or instructions',
  merged: 'merged with what they repeat',
  unknown: 'of a type that is not known',
};

const mostFirst = (types: ReadonlyMap<string, number>): [string, number][] =>
  [...types].toSorted(([one, times], [other, more]) => more - times || (one < other ? -1 : 1));

export const omissionsJson = (omissions: Omissions): Record<string, Record<string, number>> =>
  Object.fromEntries(
    Object.entries(omissions).map(([fate, types]) => [fate, Object.fromEntries(mostFirst(types))]),
  );

/** The records that are in no step of their own: a heading for each reason, and a line for each type. */
export function omissionLines(omissions: Omissions): string[] {
  return Object.entries(omissions).flatMap(([fate, types]) => {
    const total = [...types.values()].reduce((sum, times) => sum + times, 0);
    if (total === 0) return [];
    return [
      `${counted(total, 'record')} ${FATES[fate as keyof Omissions]}:`,
      ...mostFirst(types).map(([type, times]) => `${grouped(times).padStart(9)}  ${type}`),
    ];
  });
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
