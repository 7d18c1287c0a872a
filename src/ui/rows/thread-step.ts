import { is, isFailed } from '../../model/step.ts';
import type { Card } from '../../render/card.ts';
import { standingBlocks } from '../../render/detail.ts';
import { folded, type Block } from '../../render/document.ts';
import { flagBlocks } from '../../render/evidence.ts';
import { layOut, type Page } from '../../render/layout.ts';
import { durationText } from '../../render/outcome.ts';
import { changedMark, verdictMark } from '../../render/row.ts';
import { duration, grouped, localTime } from '../../text/format.ts';
import { dotted, gap, highlight, joined, lineWidth, span, spread, type Line } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';

/** The cells before a step's text: the gutter, the verdict and the time. */
const MARGIN = 14;
const WATERFALL_CELLS = 24;
const NOTABLE_GAP_MS = 15 * 60_000;
/** A thread moves by steps, so no more than a screenful of any one is ever seen. */
const MOST_LINES_A_PART = 300;

export interface Waterfall {
  start: number;
  length: number;
}

export interface StepStyle extends Page {
  depth: number;
  waterfall: Waterfall | undefined;
}

/** A subagent's steps hang from a line, one for each level. */
const nesting = (depth: number): Line => [span('┃ '.repeat(Math.min(depth, 4)), 'warn')];

function indented(blocks: readonly Block[], { width, pattern, depth }: StepStyle, extra = 0): Line[] {
  const margin = width < 60 ? 4 : MARGIN;
  const lines = layOut([folded(blocks, MOST_LINES_A_PART)], {
    width: Math.max(4, width - margin - extra - Math.min(depth, 4) * 2 - 1),
    pattern,
  });
  return Array.from(lines, (line) => [gap(margin), ...nesting(depth), gap(extra), ...line]);
}

function waterfallBar({ step, ms = 0 }: Card, { start, length }: Waterfall, cells: number): Line {
  const from = Math.min(cells - 1, Math.max(0, Math.floor(((ms - start) / length) * cells)));
  const latency = step.durationMs;
  const filled =
    latency === undefined
      ? cells - from
      : Math.max(1, Math.min(cells - from, Math.round((latency / length) * cells)));
  const bar = span(
    (latency === undefined ? '░' : '█').repeat(filled),
    isFailed(step) ? 'bad' : is(step, 'tool-call') ? 'code' : 'name',
  );
  return [span('·'.repeat(from), 'dim'), bar, span('·'.repeat(cells - from - filled), 'dim')];
}

/** A step's first line, without its gutter. */
function stepHeading(card: Card, style: StepStyle): { heading: Line; bar: Line } {
  const { step, description, ms } = card;
  const width = style.width - 2;
  const hasOwnText = is(step, 'tool-call') || !description.story;
  const text = hasOwnText
    ? span(oneLine(description.summary.slice(0, width * 4)))
    : span(step.actor ?? '', 'dim');
  const time = span((ms === undefined ? '' : localTime(ms).slice(11)).padEnd(10), 'dim');
  const left = [
    verdictMark(card),
    gap(1),
    time,
    ...nesting(style.depth),
    ...joined([description.lead, changedMark(card), highlight([text], style.pattern)], gap(2)),
  ];
  const bar =
    style.waterfall && width > 70
      ? [gap(1), ...waterfallBar(card, style.waterfall, Math.min(WATERFALL_CELLS, Math.floor(width / 6)))]
      : [];
  const latency = description.lead.some((part) => part.text === durationText(step)) ? '' : durationText(step);
  return { heading: spread(left, [span(latency, 'dim')], width - 1 - lineWidth(bar)), bar };
}

export interface StepRows {
  preface: Line[];
  heading: Line;
  bar: Line;
  body: Line[];
  /** Stands after the last step of the turn that this one starts. */
  ending: Line[];
}

export function stepRows(card: Card, style: StepStyle): StepRows {
  const { preface, story, ending } = card.description;
  return {
    preface: indented(preface?.() ?? [], style),
    ...stepHeading(card, style),
    body: indented([...(story?.() ?? []), ...flagBlocks(card), ...standingBlocks(card)], style, 2),
    ending: indented(ending?.() ?? [], style),
  };
}

/** The span of time that a thread's bars share, if it is a run that is timed as a whole. */
export function waterfallOf(first: Card | undefined, last: Card | undefined): Waterfall | undefined {
  if (first?.step.body.type !== 'run' || first.ms === undefined || last?.ms === undefined) return undefined;
  return {
    start: first.ms,
    length: Math.max(1, first.step.durationMs ?? 0, last.ms - first.ms + (last.step.durationMs ?? 0)),
  };
}

/** A line that sums up a thread's signals, if it has any. */
export function signalsRow(signals: Record<string, number>): Line[] {
  const counts = Object.entries(signals).map(([name, count]) => span(`${grouped(count)} ${name}`, 'warn'));
  return counts.length === 0 ? [] : [[span(' ⚑ ', 'warn'), ...dotted(...counts)]];
}

/** The date where it changes, and how long nothing was logged. */
export function intervalRows(before: number | undefined, time: number): Line[] {
  const day = localTime(time).slice(0, 10);
  const date = before === undefined || localTime(before).slice(0, 10) !== day ? day : '';
  const pause =
    before !== undefined && time - before >= NOTABLE_GAP_MS ? `${duration(time - before)} later` : '';
  return date || pause ? [[gap(4), span(['┆', date, pause].filter(Boolean).join(' '), 'dim')]] : [];
}
