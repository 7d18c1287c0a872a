import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { verdictIn } from '../model/labels.ts';
import { ValueCounts } from '../query/value-counts.ts';
import { agreementOn, type Opinions } from './agreement.ts';
import { byName } from './ranking.ts';
import type { LabelFigures } from './review-figures.ts';

function opinionsIn(standing: readonly Link[], reviewers: ValueCounts): Opinions {
  const opinions: Opinions = new Map();
  for (const { reviewer, value } of standing) {
    const [name, verdict] = [reviewers.spellingOf(reviewer), verdictIn(value)];
    if (name !== undefined) opinions.set(name, verdict ? verdict === 'good' : opinions.get(name));
  }
  return opinions;
}

export function labelFigures(index: LogIndex, labelled: Uint32Array): LabelFigures {
  const verdicts = { good: 0, bad: 0, disputed: 0 };
  const [tags, reviewers] = [new ValueCounts(), new ValueCounts()];
  const shared: (readonly Link[])[] = [];
  for (const record of labelled) {
    if (index.labels.linkAt(record)) continue;
    const verdict = index.verdictOf(record);
    if (verdict) verdicts[verdict]++;
    const standing = index.labels.standing(record);
    tags.add(standing.map(({ value }) => (verdictIn(value) ? '' : value)));
    reviewers.add(standing.map(({ reviewer }) => reviewer));
    if (standing.some(({ reviewer }) => reviewer !== standing[0]!.reviewer)) shared.push(standing);
  }
  return {
    verdicts,
    tags: byName(tags.list()),
    reviewers: byName(reviewers.list()),
    ...agreementOn(shared.map((standing) => opinionsIn(standing, reviewers))),
  };
}
