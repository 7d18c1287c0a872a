/** How two reviewers' verdicts compare, on the entries that both judged. */
export interface PairAgreement {
  reviewers: [string, string];
  entries: number;
  /** The share of those entries with the same verdict from both. */
  agreement: number;
  /** Cohen's kappa. Null when both gave one and the same verdict throughout, where it is not defined. */
  kappa: number | null;
}

interface Counts {
  reviewers: [string, string];
  entries: number;
  same: number;
  good: [number, number];
}

export class AgreementTally {
  readonly #pairs = new Map<string, Counts>();

  /** Takes the standing verdicts of one entry. */
  add(verdicts: readonly { reviewer: string; isGood: boolean }[]): void {
    for (const first of verdicts) {
      for (const second of verdicts) {
        if (first.reviewer >= second.reviewer) continue;
        const key = `${first.reviewer}\n${second.reviewer}`;
        const counts = this.#pairs.get(key) ?? {
          reviewers: [first.reviewer, second.reviewer],
          entries: 0,
          same: 0,
          good: [0, 0],
        };
        counts.entries++;
        counts.same += Number(first.isGood === second.isGood);
        counts.good = [counts.good[0] + Number(first.isGood), counts.good[1] + Number(second.isGood)];
        this.#pairs.set(key, counts);
      }
    }
  }

  pairs(): PairAgreement[] {
    const pairs = Array.from(this.#pairs.values(), ({ reviewers, entries, same, good }) => {
      const agreement = same / entries;
      const byChance = (good[0] * good[1] + (entries - good[0]) * (entries - good[1])) / entries ** 2;
      return {
        reviewers,
        entries,
        agreement,
        kappa: byChance === 1 ? null : (agreement - byChance) / (1 - byChance),
      };
    });
    return pairs.toSorted((left, right) => right.entries - left.entries);
  }
}
