import type { PairAgreement } from '../analysis/agreement.ts';
import type { NoteOn } from '../analysis/notes.ts';
import type { TagCount } from '../analysis/review-figures.ts';
import { termFor } from '../query/terms.ts';
import { bar, grouped, percent } from '../text/format.ts';
import { dotted, fit, gap, span, truncate, type Line } from '../text/line.ts';
import { cellWidth } from '../text/width.ts';
import { wrap } from '../text/wrap.ts';
import type { Mask } from './card.ts';
import type { Measure, Section } from './measure.ts';
import { labelSpan } from './outcome.ts';

const SIDES = ['good', 'bad'] as const;
const MOST_TABLES = 12;
const WIDEST_TAG = 40;
const BAR_WIDTH = 20;

const firstQuery = (...values: string[]): string => values.map((value) => termFor('first', value)).join(' ');

function tableOf({ reviewers: [first, second], entries, table }: PairAgreement): Section {
  const cells = SIDES.flatMap((one) =>
    SIDES.map((other): Measure => ({
      name: one === other ? `both ${one}` : `only ${one === 'bad' ? first : second} bad`,
      count: table[one][other],
      share: table[one][other] / entries,
      query: firstQuery(`${first}=${one}`, `${second}=${other}`),
      tone: one === other ? one : 'warn',
    })),
  );
  return [`${first} & ${second}`, cells];
}

/** How far each pair of reviewers agreed on their own, and then each pair's table, a cell to a line. */
export function agreementSections(pairs: readonly PairAgreement[]): Section[] {
  const totals = pairs.map(({ reviewers, entries, agreement, kappa }): Measure => ({
    name: reviewers.join(' & '),
    count: entries,
    share: agreement,
    query: firstQuery(...reviewers),
    note: `${percent(agreement)} agree, kappa ${kappa === null ? 'undefined' : kappa.toFixed(2)}`,
  }));
  return [['Agreement', totals], ...pairs.slice(0, MOST_TABLES).map(tableOf)];
}

/** What a note is and whose, and what it says, wrapped. */
export function* noteLines(
  { link, isOverruled }: NoteOn,
  { mask, width, omitsReviewer }: { mask: Mask; width: number; omitsReviewer?: boolean },
): Generator<Line> {
  const { value, reviewer, reason } = mask({
    value: link.value,
    reviewer: link.reviewer,
    reason: link.reason,
  });
  const kind = link.isNote || isOverruled ? span(value, 'dim') : labelSpan(value);
  const fate = link.isRuling ? 'ruling' : isOverruled ? 'overruled' : '';
  const byline = dotted(kind, span(fate, 'dim'), !omitsReviewer && span(reviewer, 'dim'));
  const [first = '', ...others] = reason.trim().split(/\r?\n/);
  yield* wrap([...byline, span(`: ${first}`)], width);
  for (const other of others) yield* wrap([span(other)], width);
}

/** A line for each tag, in the order given. */
export function tagLines(tags: readonly TagCount[], width: number): Line[] {
  const nameWidth = tags.reduce((most, { tag }) => Math.min(WIDEST_TAG, Math.max(most, cellWidth(tag))), 0);
  const most = tags.reduce((high, { count }) => Math.max(high, count), 1);
  const part = (count: number, what: string): false | Line =>
    count > 0 && [span(`${grouped(count)} ${what}`, 'dim')];
  return tags.map(({ tag, count, sessions, own, good, bad }) => {
    const line = [
      ...fit([span(tag)], nameWidth),
      span(`  ${grouped(count).padStart(grouped(most).length)} `),
      span(bar(Math.max(count / most, 1 / BAR_WIDTH), BAR_WIDTH).replaceAll('░', ' '), 'name'),
      gap(1),
      ...dotted(part(bad, 'bad'), part(good, 'good'), part(sessions, 'on sessions'), part(own, 'yours')),
    ];
    return truncate(line, width);
  });
}
