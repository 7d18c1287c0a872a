import type { Link } from '../../index/label-links.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { groupBy } from '../../model/collections.ts';
import { isTag } from '../../model/labels.ts';

/** The findings that have one tag, or those with none that have one verdict. */
export interface Theme {
  tag: string | undefined;
  /** Newest first. */
  records: number[];
  example: number;
}

/** Whether a reviewer had more to say of it than that it is good. */
export function isFinding(index: LogIndex, record: number): boolean {
  if (!index.isLabelled(record)) return false;
  return (
    index.verdictOf(record) !== 'good' ||
    index.labels.standing(record).some((link) => isTag(link) || link.isNote)
  );
}

const UNTAGGED = ['disputed', 'bad', 'noted'] as const;

export function untaggedKind(index: LogIndex, record: number): (typeof UNTAGGED)[number] {
  const verdict = index.verdictOf(record);
  return verdict === 'disputed' || verdict === 'bad' ? verdict : 'noted';
}

/** The one that explains itself best: a bad one, with a reason, that no theme before has shown. */
function exampleAmong(index: LogIndex, records: readonly number[], shown: ReadonlySet<number>): number {
  const hasReason = ({ reason }: Link): boolean => reason !== '';
  const merit = (record: number): number =>
    4 * Number(index.labels.standing(record).some(hasReason)) +
    2 * Number(!shown.has(record)) +
    Number(index.verdictOf(record) === 'bad');
  let [best, most] = [-1, -1];
  for (const record of records) if (most < 7 && merit(record) > most) [best, most] = [record, merit(record)];
  return best;
}

/** Tags, those with the most that is not good first, and then the findings that have none. */
export function themesOf(index: LogIndex, findings: readonly number[]): Theme[] {
  const tags = new Map<string, { tag: string; records: Set<number> }>();
  const untagged: number[] = [];
  for (const record of findings) {
    const own = index.labels.standing(record).filter(isTag);
    if (own.length === 0) untagged.push(record);
    for (const { value } of own) {
      const theme = tags.get(value.toLowerCase()) ?? { tag: value, records: new Set() };
      tags.set(value.toLowerCase(), theme);
      theme.records.add(record);
    }
  }
  const tagged = Array.from(tags.values(), ({ tag, records }) => ({
    tag,
    records: [...records],
    faults: [...records].filter((record) => index.verdictOf(record) !== 'good').length,
  })).toSorted((left, right) => right.faults - left.faults || right.records.length - left.records.length);
  const others = groupBy(untagged, (record) => untaggedKind(index, record));
  const rest = UNTAGGED.flatMap((kind) =>
    others.has(kind) ? { tag: undefined, records: others.get(kind)! } : [],
  );
  const shown = new Set<number>();
  return [...tagged, ...rest].map(({ tag, records }) => {
    const example = exampleAmong(index, records, shown);
    shown.add(example);
    return { tag, records, example };
  });
}
