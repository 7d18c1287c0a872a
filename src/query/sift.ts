import type { LogIndex } from '../index/log-index.ts';
import type { Origin } from '../index/origin.ts';
import { mayHold } from '../index/word-filter.ts';
import type { Plan } from './plan.ts';

/** The fields whose texts a filter covers. */
const FILTERED: ReadonlySet<string> = new Set(['any', 'ids', 'prompt', 'response', 'id']);

/** A bit for each required clause that a file's filter rules out. */
function lackingIn(origin: Origin, { clauses, required }: NonNullable<Plan['search']>): number {
  return clauses.slice(0, required).reduce((bits, { field, isNegated, rawNeedles }, at) => {
    const filter = rawNeedles && !isNegated && FILTERED.has(field) ? origin.words?.() : undefined;
    return filter && !rawNeedles!.some((needle) => mayHold(filter, needle)) ? bits | (1 << at) : bits;
  }, 0);
}

/** The records that have to be searched. `miss` is told the others, whose files cannot hold a word that they need. */
export function sift(
  index: LogIndex,
  search: NonNullable<Plan['search']>,
  records: readonly number[],
  miss: (record: number) => void,
): readonly number[] {
  if (!index.origins.some(({ words }) => words)) return records;
  const lacking: (number | undefined)[] = Array.from(index.origins, () => undefined);
  const granted = search.grant(Uint32Array.from(records));
  return records.filter((record, at) => {
    const origin = index.originOf(record);
    const isMiss = ((lacking[origin.rank] ??= lackingIn(origin, search)) & ~granted[at]!) !== 0;
    if (isMiss) miss(record);
    return !isMiss;
  });
}
