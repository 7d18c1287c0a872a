import { diffArrays } from 'diff';
import type { Range } from '../../text/line.ts';

const WORD = /[\p{L}\p{M}\p{N}_]+|\s+|./gsu;
const LONGEST_COMPARED = 1000;
const MOST_CHANGED_WORDS = 40;
/** With less in common, two lines are different lines, and marks would only be noise. */
const LEAST_SHARED = 0.5;

export interface ChangedWords {
  removed: Range[];
  added: Range[];
}

/** Where two versions of a line differ, or undefined if they are not versions of one line. */
export function changedWords(before: string, after: string): ChangedWords | undefined {
  if (before.length > LONGEST_COMPARED || after.length > LONGEST_COMPARED) return undefined;
  const [old, fresh] = [before, after].map((text) => text.match(WORD) ?? []);
  const parts = diffArrays(old!, fresh!, { maxEditLength: MOST_CHANGED_WORDS });
  const sides = {
    removed: { text: before, at: 0, ranges: [] as Range[] },
    added: { text: after, at: 0, ranges: [] as Range[] },
  };
  let shared = 0;
  for (const { added, removed, value } of parts ?? []) {
    const words = value.join('');
    if (!added && !removed) {
      shared += words.trim().length;
      for (const side of Object.values(sides)) side.at += words.length;
      continue;
    }
    const side = added ? sides.added : sides.removed;
    // Changed words with only a space between them are one change.
    const last = side.ranges.at(-1);
    const start = last && side.text.slice(last[1], side.at).trim() === '' ? side.ranges.pop()![0] : side.at;
    side.ranges.push([start, (side.at += words.length)]);
  }
  const isAlike = shared > 0 && shared * 2 >= (before.trim().length + after.trim().length) * LEAST_SHARED;
  return isAlike ? { removed: sides.removed.ranges, added: sides.added.ranges } : undefined;
}
