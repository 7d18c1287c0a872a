import type { LogIndex } from '../index/log-index.ts';
import { isTag } from '../model/labels.ts';
import { ValueCounts } from '../query/value-counts.ts';
import type { TagCount } from './review-figures.ts';

/** The tags that stand on some entries and sessions, the commonest first. */
export function tagCounts(index: LogIndex, records: Iterable<number>, reviewer: string): TagCount[] {
  const counts = {
    all: new ValueCounts(),
    sessions: new ValueCounts(),
    own: new ValueCounts(),
    good: new ValueCounts(),
    bad: new ValueCounts(),
  };
  for (const record of records) {
    const links = index.labels.standing(record).filter(isTag);
    if (links.length === 0) continue;
    const tags = links.map(({ value }) => value);
    counts.all.add(tags);
    counts.own.add(links.flatMap((link) => (link.reviewer === reviewer ? link.value : [])));
    if (index.sessions.has(record)) counts.sessions.add(tags);
    const verdict = index.verdictOf(record);
    if (verdict === 'good' || verdict === 'bad') counts[verdict].add(tags);
  }
  return counts.all
    .list()
    .map(({ value: tag, count }) => ({
      tag,
      count,
      sessions: counts.sessions.of(tag),
      own: counts.own.of(tag),
      good: counts.good.of(tag),
      bad: counts.bad.of(tag),
    }))
    .toSorted((left, right) => right.count - left.count || (left.tag < right.tag ? -1 : 1));
}
