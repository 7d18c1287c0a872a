import type { Count } from '../query/value-counts.ts';

/** Ties go by name, and not by which file was read first. */
export const ranked = (counts: readonly Count[]): Count[] =>
  counts.toSorted((left, right) => right.count - left.count || (left.value < right.value ? -1 : 1));

export const byName = (counts: readonly Count[]): Record<string, number> =>
  Object.fromEntries(ranked(counts).map(({ value, count }) => [value, count]));
