import { someText } from '../model/step-text.ts';
import { shortTime } from '../text/format.ts';
import {
  fit,
  gap,
  highlight,
  joined,
  lineWidth,
  span,
  truncate,
  type Line,
  type Span,
} from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import { cellWidth } from '../text/width.ts';
import { tagMarks, type Card } from './card.ts';

/** The widths of the columns before a row's text. A width of 0 leaves that column out. */
export interface Columns {
  time: number;
  subject: number;
}

const VERDICTS = { good: span('✓', 'good'), bad: span('✗', 'bad'), disputed: span('!', 'warn') };
/** A long lead gives way until the text has this much room, with the gaps between columns. */
const LEAST_TEXT = 24;
const LEAST_LEAD = 20;
const CONTEXT_BEFORE_MATCH = 12;

export const verdictMark = ({ verdict }: Pick<Card, 'verdict'>): Span =>
  verdict ? VERDICTS[verdict] : gap(1);
export const shortId = (id: string): string => id.replace(/(?<=^[a-z]*-?[0-9a-f]{8})[0-9a-f-]{8,}$/, '');

const timeOf = ({ ms }: Card, now: number): string => (ms === undefined ? '' : shortTime(ms, now));

/** Where a date with its year and a time do not fit together, the date is kept. */
const clipped = (time: string, room: number): string => (time.length > room ? time.slice(0, 10) : time);

/** A long issue id loses its project's prefix, which every row shares, and not its end. */
function subjectOf({ step, description }: Card, room: number): string {
  const issue = step.issues?.[0] ?? '';
  if (issue === '') return description.subject ?? '';
  return issue.length <= room || !issue.includes('-') ? issue : `…${issue.slice(issue.lastIndexOf('-') + 1)}`;
}

const subjectRoom = (width: number): number => Math.min(26, Math.floor(width / 5.4));

export function columnsFor(cards: readonly Card[], width: number, now: number): Columns {
  const widest = (text: (card: Card) => string): number =>
    cards.reduce((most, card) => Math.max(most, cellWidth(text(card))), 0);
  const room = subjectRoom(width);
  return {
    time:
      width < 50
        ? 0
        : Math.min(
            width < 88 ? 12 : Infinity,
            widest((card) => timeOf(card, now)),
          ),
    subject:
      width < 36
        ? 0
        : Math.min(
            room,
            widest((card) => subjectOf(card, room).slice(0, room)),
          ),
  };
}

/** The part of a card's text around the first match, when the start of its summary does not show one. */
function excerpt(card: Card, pattern: RegExp, room: number, shown: string): string | undefined {
  const { summary } = card.description;
  const at = summary.search(pattern);
  if (
    at >= 0
      ? cellWidth(summary.slice(0, Math.min(at, room))) < room - CONTEXT_BEFORE_MATCH
      : shown.search(pattern) >= 0
  )
    return undefined;
  let found = [
    summary,
    card.title,
    ...card.labels.flatMap(({ reason, correction }) => [reason, correction]),
  ].find((text) => text.search(pattern) >= 0);
  if (found === undefined)
    someText(card.step, 'any', (text) => text.search(pattern) >= 0 && Boolean((found = text)));
  if (found === undefined) return undefined;
  const match = found.search(pattern);
  const earliest = Math.max(0, match - Math.min(CONTEXT_BEFORE_MATCH, Math.floor(room / 3)));
  const start = earliest === 0 ? 0 : earliest + found.slice(earliest - 1, match).search(/\s|^(?!.*\s)/s);
  return (start > 0 ? '…' : '') + found.slice(start, start + room * 4).replace(/^[\udc00-\udfff]/, '');
}

export interface RowStyle {
  columns: Columns;
  width: number;
  now: number;
  pattern?: RegExp;
}

export function rowLine(card: Card, { columns, width, now, pattern }: RowStyle): Line {
  const { description } = card;
  const tags = tagMarks(card);
  const notes = [
    card.isChanged && 'changed',
    card.isOrphan && 'orphan',
    card.isAmbiguous && 'ambiguous id',
    ...tags,
  ]
    .filter(Boolean)
    .join(' ');
  const lead = truncate(
    joined([description.lead, span(notes, 'warn')], gap(1)),
    Math.max(LEAST_LEAD, width - columns.time - columns.subject - LEAST_TEXT),
  );
  const subject = subjectOf(card, subjectRoom(width));
  const start = [
    verdictMark(card),
    gap(1),
    ...(columns.time > 0
      ? [span(clipped(timeOf(card, now), columns.time).padStart(columns.time), 'dim'), gap(2)]
      : []),
    ...(columns.subject > 0 ? [...fit([span(subject, 'name')], columns.subject), gap(2)] : []),
    ...lead,
    gap(2),
  ];
  const room = Math.max(0, width - lineWidth(start));
  const found =
    pattern &&
    excerpt(card, pattern, room, `${card.step.issues?.[0]} ${lead.map(({ text }) => text).join('')}`);
  const summary = span(
    oneLine((found ?? description.summary).trimStart().slice(0, room * 4)),
    description.isBare && !found ? 'dim' : 'plain',
  );
  const text = joined(
    [summary, description.isBare && !found && span(oneLine(card.title), 'dim')],
    span(' · ', 'dim'),
  );
  return truncate(highlight([...start, ...text], pattern), width);
}
