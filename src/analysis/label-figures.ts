import { firstVerdicts } from '../index/first-verdicts.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { atOnce, ROWS_A_TURN, type Work } from '../io/turns.ts';
import { isTag, verdictIn } from '../model/labels.ts';
import { ValueCounts } from '../query/value-counts.ts';
import { agreementOn, type Opinions } from './agreement.ts';
import { byName } from './ranking.ts';
import type { LabelFigures } from './review-figures.ts';

export const labelFigures = (index: LogIndex, rows: Uint32Array): LabelFigures =>
  atOnce(measureLabels(index, rows));

export function* measureLabels(index: LogIndex, rows: Uint32Array): Work<LabelFigures> {
  const verdicts = { good: 0, bad: 0, disputed: 0 };
  const [tags, reviewers, compared] = [new ValueCounts(), new ValueCounts(), new ValueCounts()];
  const shared: Link[][] = [];
  let rulings = 0;
  for (let at = 0; at < rows.length; at++) {
    if (at % ROWS_A_TURN === 0) yield;
    const record = rows[at]!;
    // A dispute still counts when both sides have withdrawn their verdicts, and nothing stands.
    if (!index.labels.hasHistory(record) || index.labels.isLabel(record)) continue;
    const verdict = index.verdictOf(record);
    if (verdict) verdicts[verdict]++;
    const standing = index.labels.standing(record);
    rulings += Number(standing.some(({ isRuling }) => isRuling));
    tags.add(standing.filter(isTag).map(({ value }) => value));
    reviewers.add(standing.map(({ reviewer }) => reviewer));
    if (!index.labels.hasSeveral(record)) continue;
    const first = [...firstVerdicts(index, record).values()].filter(({ reviewer }) => reviewer !== '');
    if (first.length < 2) continue;
    shared.push(first);
    compared.add(first.map(({ reviewer }) => reviewer));
  }
  const opinionsIn = (links: readonly Link[]): Opinions =>
    new Map(
      links.map(({ reviewer, value }) => [compared.spellingOf(reviewer) ?? reviewer, verdictIn(value)!]),
    );
  return {
    verdicts,
    rulings,
    tags: byName(tags.list()),
    reviewers: byName(reviewers.list()),
    agreement: agreementOn(shared.map(opinionsIn)),
  };
}
