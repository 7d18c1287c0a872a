import { someText } from '../model/step-text.ts';
import { shortTime } from '../text/format.ts';
import { fit, gap, joined, lineWidth, span, truncate, type Line, type Span } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import { cellWidth } from '../text/width.ts';
import { tagMarks, type Card } from './card.ts';
import { shortened, subjectOf, widestOf } from './row-columns.ts';

/** The widths of the columns before a listed row's text. A width of 0 leaves that column out. */
export interface Columns {
  time: number;
  subject: number;
}

const VERDICTS = { good: span('✓', 'good'), bad: span('✗', 'bad'), disputed: span('!', 'warn') };
/** A long lead gives way until the text has this much room, with the gaps between columns. */
const LEAST_TEXT = 24;
const LEAST_LEAD = 20;
const CONTEXT_BEFORE_MATCH = 12;

/** A verdict on what has changed since loses its colour. */
export const verdictMark = ({ verdict, isChanged }: Pick<Card, 'verdict'> & { isChanged?: boolean }): Span =>
  !verdict ? gap(1) : isChanged ? span(VERDICTS[verdict].text, 'warn') : VERDICTS[verdict];
export const changedMark = ({ isChanged }: Card): Span => span(isChanged ? 'changed' : '', 'warn');
export const shortId = (id: string): string => id.replace(/(?<=^[a-z]*-?[0-9a-f]{8})[0-9a-f-]{8,}$/, '');

const timeOf = ({ ms }: Card, now: number): string => (ms === undefined ? '' : shortTime(ms, now));

/** Where a date with its year and a time do not fit together, the date is kept. */
const clipped = (time: string, room: number): string => (time.length > room ? time.slice(0, 10) : time);

/** An id keeps its project's prefix where there is room for it. */
function subjectIn(card: Card, room: number, prefix: string): Line {
  const whole = subjectOf(card);
  const short = subjectOf(card, prefix);
  return shortened(whole.length <= room || short === whole ? whole : `…${short}`, room);
}

const subjectRoom = (width: number): number => Math.min(26, Math.floor(width / 5.4));

export function columnsFor(cards: readonly Card[], width: number, now: number, prefix = ''): Columns {
  const time = widestOf(cards, (card) => timeOf(card, now));
  return {
    time: width < 50 ? 0 : Math.min(width < 88 ? 12 : Infinity, time),
    subject: width < 36 ? 0 : widestOf(cards, (card) => subjectIn(card, subjectRoom(width), prefix)),
  };
}

/** How many characters to show before a match: a few, and near the text's end all that there is room for. */
function contextBefore(text: string, match: number, room: number): number {
  const least = Math.min(CONTEXT_BEFORE_MATCH, Math.floor(room / 3));
  let count = Math.min(match, room - (text.length - match));
  while (count > least && cellWidth(oneLine(text.slice(match - count))) >= room) count--;
  return Math.max(count, least);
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
  const earliest = Math.max(0, match - contextBefore(found, match, room));
  const start = earliest === 0 ? 0 : earliest + found.slice(earliest - 1, match).search(/\s|^(?!.*\s)/s);
  return (start > 0 ? '…' : '') + found.slice(start, start + room * 4).replace(/^[\udc00-\udfff]/, '');
}

/** A row's tags, and what to know of the entry itself. */
export function notesOf(card: Card): string {
  const { isChanged, isOrphan, isAmbiguous } = card;
  const notes = [
    isChanged && 'changed',
    isOrphan && 'orphan',
    isAmbiguous && 'ambiguous id',
    ...tagMarks(card),
  ];
  return notes.filter(Boolean).join(' ');
}

/** What a row says, for some room. `shown` is the rest of the row, which may show the match already. */
export function rowText(card: Card, room: number, pattern?: RegExp, shown = ''): Line {
  const { summary, isBare } = card.description;
  const found = pattern && excerpt(card, pattern, room, `${card.step.issues?.[0]} ${shown}`);
  const text = oneLine((found ?? summary).trimStart().slice(0, room * 4));
  return isBare && !found
    ? joined([span(text, 'dim'), span(oneLine(card.title), 'dim')], span(' · ', 'dim'))
    : [span(text)];
}

export interface RowStyle {
  columns: Columns;
  width: number;
  now: number;
  /** That of the issue ids. */
  prefix?: string;
}

/** A row that stands by itself, as a command prints it. */
export function rowLine(card: Card, { columns, width, now, prefix = '' }: RowStyle): Line {
  const lead = truncate(
    joined([card.description.lead, span(notesOf(card), 'warn')], gap(1)),
    Math.max(LEAST_LEAD, width - columns.time - columns.subject - LEAST_TEXT),
  );
  const subject = subjectIn(card, subjectRoom(width), prefix);
  const start = [
    verdictMark(card),
    gap(1),
    ...(columns.time > 0
      ? [span(clipped(timeOf(card, now), columns.time).padStart(columns.time), 'dim'), gap(2)]
      : []),
    ...(columns.subject > 0 ? [...fit(subject, columns.subject), gap(2)] : []),
    ...lead,
    gap(2),
    span(card.flags.length > 0 ? '⚑ ' : '', 'warn'),
  ];
  return truncate([...start, ...rowText(card, Math.max(0, width - lineWidth(start)))], width);
}
