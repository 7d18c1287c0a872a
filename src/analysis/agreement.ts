import { tally } from '../model/collections.ts';

type Side = 'good' | 'bad';

/** How two reviewers' independent verdicts compare, on the entries that both judged. */
export interface PairAgreement {
  reviewers: [string, string];
  entries: number;
  /** The share of those entries with the same verdict from both. */
  agreement: number;
  /** Cohen's kappa. Null when both gave one and the same verdict throughout, where it is not defined. */
  kappa: number | null;
  /** Those entries by the first reviewer's verdict, and then by the second's. */
  table: Record<Side, Record<Side, number>>;
}

/** Each reviewer's verdict on one entry. */
export type Opinions = Map<string, Side>;

type Pair = Pick<PairAgreement, 'reviewers' | 'table'>;

/** Pairs grow as the square of this. */
const MOST_REVIEWERS = 50;

function busiestReviewers(entries: readonly Opinions[]): Set<string> {
  const verdicts = new Map<string, number>();
  for (const opinions of entries) for (const reviewer of opinions.keys()) tally(verdicts, reviewer);
  const busiest = [...verdicts].toSorted(([, left], [, right]) => right - left).slice(0, MOST_REVIEWERS);
  return new Set(busiest.map(([reviewer]) => reviewer));
}

function countPairs(entries: readonly Opinions[]): Pair[] {
  const compared = busiestReviewers(entries);
  const pairs = new Map<string, Pair>();
  for (const opinions of entries) {
    const reviewers = [...opinions.keys()].filter((reviewer) => compared.has(reviewer)).toSorted();
    for (const [at, first] of reviewers.entries()) {
      for (const second of reviewers.slice(at + 1)) {
        const key = `${first.length} ${first}${second}`;
        const pair = pairs.get(key) ?? {
          reviewers: [first, second],
          table: { good: { good: 0, bad: 0 }, bad: { good: 0, bad: 0 } },
        };
        pairs.set(key, pair);
        pair.table[opinions.get(first)!][opinions.get(second)!]++;
      }
    }
  }
  return [...pairs.values()];
}

function figuresOf({ reviewers, table }: Pair): PairAgreement {
  const { good, bad } = table;
  const entries = good.good + good.bad + bad.good + bad.bad;
  const agreement = (good.good + bad.bad) / entries;
  const bothGood = (good.good + good.bad) * (good.good + bad.good);
  const bothBad = (bad.good + bad.bad) * (good.bad + bad.bad);
  const byChance = (bothGood + bothBad) / entries ** 2;
  const kappa = byChance === 1 ? null : (agreement - byChance) / (1 - byChance);
  return { reviewers, entries, agreement, kappa, table };
}

/** Takes the entries that have several reviewers. The pair with the most comes first. */
export const agreementOn = (shared: readonly Opinions[]): PairAgreement[] =>
  countPairs(shared)
    .map(figuresOf)
    .toSorted((left, right) => right.entries - left.entries);
