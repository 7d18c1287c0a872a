import { tally } from '../../model/collections.ts';
import type { Fate } from './format.ts';

/** How many records of each type are in no step of their own, by why not. */
export type Omissions = Record<Exclude<Fate, 'read'>, Map<string, number>>;

export const noOmissions = (): Omissions => ({ left_out: new Map(), merged: new Map(), unknown: new Map() });

export function sumOfOmissions(parts: Iterable<Omissions>): Omissions {
  const sum = noOmissions();
  for (const part of parts)
    for (const fate of Object.keys(sum) as (keyof Omissions)[])
      for (const [type, times] of part[fate]) tally(sum[fate], type, times);
  return sum;
}
