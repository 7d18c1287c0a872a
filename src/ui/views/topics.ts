import { notesOn } from '../../analysis/notes.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { isTag, verdictIn, type Claim } from '../../model/labels.ts';
import { tagMarks, type Card } from '../../render/card.ts';
import { labelSpan } from '../../render/outcome.ts';
import { noteLines } from '../../render/review.ts';
import { grouped } from '../../text/format.ts';
import { dotted, span, type Line, type Span } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import type { Uses } from '../state/parts.ts';
import { isSameTag } from '../state/tags.ts';
import type { Topic } from './review.ts';
import { isDisputed } from './shortlist.ts';

type Needs = Uses<'store' | 'cards' | 'reviewer'>;

const tagsOf = ({ labels }: Card): Span => span(tagMarks({ labels: labels.filter(isTag) }).join(' '), 'warn');

function* saidOf({ store, cards }: Needs, card: Card, width: number, reviewer?: string): Generator<Line> {
  for (const note of notesOn(store.index, [card.record], reviewer))
    yield* noteLines(note, { mask: cards.mask, width, omitsReviewer: reviewer !== undefined });
  if (card.labels.some(isTag)) yield* wrap([tagsOf(card)], width);
}

export const tagsOn = (index: LogIndex, record: number, tag: string): Claim[] =>
  index.labels.standing(record).filter((link) => isTag(link) && isSameTag(link.value, tag));

export function notesTopic(needs: Needs, whose: 'own' | 'all'): Topic {
  const reviewer = (): string | undefined => (whose === 'own' ? needs.reviewer.name : undefined);
  const [title, others] = whose === 'own' ? ['Your', "everyone's"] : ['All', 'only yours'];
  return {
    scope: 'notes',
    title: () => [span(`${title} notes and reasons`, 'accent'), span(`  W ${others}`, 'dim')],
    includes: (index, record) => notesOn(index, [record], reviewer()).length > 0,
    linesUnder: (card, width) => saidOf(needs, card, width, reviewer()),
  };
}

export function tagTopic(needs: Needs, tag: string): Topic {
  return {
    scope: 'notes',
    title: () => [span('Tagged ', 'accent'), span(needs.cards.mask(tag), 'bold')],
    includes: (index, record) => tagsOn(index, record, tag).length > 0,
    linesUnder: (card, width) => saidOf(needs, card, width),
  };
}

/** Those rows of a topic that a query selected, by their keys. */
export function narrowedTopic(topic: Topic, query: string, keys: ReadonlySet<number>): Topic {
  return {
    ...topic,
    title: () => [...topic.title().filter(({ tone }) => tone !== 'dim'), span(`  / ${query}`, 'bold')],
    includes: (index, record) => keys.has(index.keyOf(record)) && topic.includes(index, record),
  };
}

function sidesOf({ labels, overruled }: Card): Line {
  const standing = labels.filter(({ value }) => verdictIn(value));
  return dotted(
    ...standing.map(({ value, reviewer, isRuling }) => [
      span(`${reviewer}${isRuling ? ' ruled' : ''} `),
      labelSpan(value),
    ]),
    ...overruled.map(({ value, reviewer }) => span(`${reviewer} ${value}, overruled`, 'dim')),
  );
}

export const DISPUTES: Topic = {
  scope: 'disputes',
  title: () => [span('Disputes', 'accent')],
  includes: isDisputed,
  progress(list) {
    const open = list.count(isDisputed);
    return open > 0 ? `${grouped(open)} to settle` : 'all settled';
  },
  linesUnder: (card) => [dotted(sidesOf(card), tagsOf(card))],
  needsPreview: true,
};
