import { tally } from '../model/collections.ts';

/** How two reviewers' verdicts compare, on the entries that both judged. */
export interface PairAgreement {
  reviewers: [string, string];
  entries: number;
  /** The share of those entries with the same verdict from both. */
  agreement: number;
  /** Cohen's kappa. Null when both gave one and the same verdict throughout, where it is not defined. */
  kappa: number | null;
}

/** For each reviewer with a label on one entry: whether their verdict is good, or undefined if they gave only tags. */
export type Opinions = Map<string, boolean | undefined>;

interface Counts {
  reviewers: [string, string];
  overlap: number;
  entries: number;
  same: number;
  good: [number, number];
}

/** Pairs grow as the square of this. */
const MOST_REVIEWERS = 50;

function busiestReviewers(entries: readonly Opinions[]): Set<string> {
  const verdicts = new Map<string, number>();
  for (const opinions of entries)
    for (const [reviewer, isGood] of opinions) if (isGood !== undefined) tally(verdicts, reviewer);
  const busiest = [...verdicts].toSorted(([, left], [, right]) => right - left).slice(0, MOST_REVIEWERS);
  return new Set(busiest.map(([reviewer]) => reviewer));
}

function countPairs(entries: readonly Opinions[]): Counts[] {
  const compared = busiestReviewers(entries);
  const pairs = new Map<string, Counts>();
  for (const opinions of entries) {
    const reviewers = [...opinions.keys()].filter((reviewer) => compared.has(reviewer)).toSorted();
    for (const [at, first] of reviewers.entries()) {
      for (const second of reviewers.slice(at + 1)) {
        const key = `${first.length} ${first}${second}`;
        const counts = pairs.get(key) ?? {
          reviewers: [first, second],
          overlap: 0,
          entries: 0,
          same: 0,
          good: [0, 0],
        };
        pairs.set(key, counts);
        counts.overlap++;
        const [one, other] = [opinions.get(first), opinions.get(second)];
        if (one === undefined || other === undefined) continue;
        counts.entries++;
        counts.same += Number(one === other);
        counts.good = [counts.good[0] + Number(one), counts.good[1] + Number(other)];
      }
    }
  }
  return [...pairs.values()].filter((pair) => pair.entries > 0);
}

/** Takes the entries that have several reviewers. */
export function agreementOn(shared: readonly Opinions[]): { agreement: PairAgreement[]; overlaps: number[] } {
  const pairs = countPairs(shared).toSorted((left, right) => right.entries - left.entries);
  return {
    agreement: pairs.map(({ reviewers, entries, same, good }) => {
      const agreement = same / entries;
      const byChance = (good[0] * good[1] + (entries - good[0]) * (entries - good[1])) / entries ** 2;
      return {
        reviewers,
        entries,
        agreement,
        kappa: byChance === 1 ? null : (agreement - byChance) / (1 - byChance),
      };
    }),
    overlaps: pairs.map(({ overlap }) => overlap),
  };
}
