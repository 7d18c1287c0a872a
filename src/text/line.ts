import { visible } from './visible.ts';
import { cellWidth, fitCells } from './width.ts';

export type Tone =
  | 'plain'
  | 'dim'
  | 'bold'
  | 'heading'
  | 'accent'
  | 'name'
  | 'code'
  | 'good'
  | 'bad'
  | 'warn'
  | 'model'
  | 'keyword'
  | 'string'
  | 'number'
  | 'match'
  /** Reverse video, as for a caret. */
  | 'selected';

/** A background, under any tone. */
export type Tint = 'selection' | 'added' | 'removed' | 'added-word' | 'removed-word';

/** What text means and how it is stressed. A theme turns that into colours. */
export interface Style {
  readonly tone: Tone;
  readonly tint?: Tint;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly strike?: boolean;
}

declare const safe: unique symbol;

/** Styled text with no control character in it. Only `span` makes one, so nothing raw reaches a terminal. */
export interface Span extends Style {
  readonly text: string;
  readonly [safe]: true;
}

export type Line = readonly Span[];

export const span = (text: string, tone: Tone = 'plain'): Span => ({ text: visible(text), tone }) as Span;
export const gap = (cells: number): Span => ({ text: ' '.repeat(Math.max(0, cells)), tone: 'plain' }) as Span;

export const lineText = (line: Line): string => line.map((part) => part.text).join('');
export const lineWidth = (line: Line): number => line.reduce((sum, part) => sum + cellWidth(part.text), 0);

/** Joins the parts that hold text, with a separator between them. */
export function joined(parts: readonly (Span | Line | undefined | false | '')[], separator: Span): Span[] {
  const lines = parts.map((part) => (part ? [part].flat() : [])).filter((line) => lineText(line) !== '');
  return lines.flatMap((line, index) => (index === 0 ? line : [separator, ...line]));
}

export const dotted = (...parts: (Span | Line | undefined | false | '')[]): Span[] =>
  joined(parts, span(' · ', 'dim'));

export function sliceLine(line: Line, start: number, end: number): Span[] {
  const slice: Span[] = [];
  let at = 0;
  for (const part of line) {
    if (at >= end) break;
    const text = part.text.slice(Math.max(0, start - at), end - at);
    if (text !== '') slice.push({ ...part, text });
    at += part.text.length;
  }
  return slice;
}

/** Cuts a line that is too wide, ending it with an ellipsis. */
export function truncate(line: Line, width: number): Line {
  const text = lineText(line);
  if (fitCells(text, width).length === text.length) return line;
  if (width <= 0) return [];
  const kept = sliceLine(line, 0, fitCells(text, width - 1).length);
  return [...kept, { ...(kept.at(-1) ?? gap(0)), text: '…' }];
}

/** Cuts or pads a line to exactly `width` cells. */
export function fit(line: Line, width: number): Line {
  const cut = truncate(line, width);
  return [...cut, gap(width - lineWidth(cut))];
}

/** `left` at the start of a line and `right` at its end; `left` gives way first. */
export function spread(left: Line, right: Line, width: number): Line {
  const end = truncate(right, width);
  const room = width - lineWidth(end);
  return room > 0 ? [...fit(left, room - 1), gap(1), ...end] : end;
}

/** Lays a style over a line, which keeps what the style does not name. */
export const styled = (line: Line, style: Partial<Style>): Span[] =>
  line.map((part) => ({ ...part, ...style }));

/** A part of a line's text, in UTF-16 units. */
export type Range = readonly [start: number, end: number];

/** The same for some parts of a line, given in order. They may cross the borders of its spans. */
export function styledWithin(line: Line, ranges: readonly Range[], style: Partial<Style>): Line {
  if (ranges.length === 0) return line;
  const pieces: Span[] = [];
  let [next, at] = [0, 0];
  for (const part of line) {
    const [partStart, partEnd] = [at, at + part.text.length];
    while (at < partEnd) {
      const [start, end] = ranges[next] ?? [Infinity, Infinity];
      const until = Math.min(partEnd, at < start ? start : end);
      const text = part.text.slice(at - partStart, until - partStart);
      pieces.push(at < start ? { ...part, text } : { ...part, ...style, text });
      if (until === end) next++;
      at = until;
    }
  }
  return pieces;
}

/** Marks every match of a global pattern. */
export function highlight(line: Line, pattern: RegExp | undefined): Line {
  if (!pattern) return line;
  const ranges: Range[] = [];
  for (const { index, 0: text } of lineText(line).matchAll(pattern))
    if (text !== '') ranges.push([index, index + text.length]);
  return styledWithin(line, ranges, { tone: 'match' });
}

export const selected = (line: Line): Line => styled(line, { tint: 'selection' });
