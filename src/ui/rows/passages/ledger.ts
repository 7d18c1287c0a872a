// A session is set like a play: who speaks in a margin, and what they say beside it.
import type { Block } from '../../../render/document.ts';
import { layOut, type Page } from '../../../render/layout.ts';
import { fit, gap, lineWidth, span, type Line, type Span } from '../../../text/line.ts';
import type { Extent } from '../../reader/folds.ts';

export interface Setting extends Page {
  /** How many subagents deep it stands. */
  depth: number;
  /** It stands in under the line of a run of calls. */
  isInRun?: boolean;
}

export interface PassageStyle extends Setting {
  extent: Extent;
  showsThinking: boolean;
  turnNumber: number;
  /** Where the session ran. */
  folder: string | undefined;
  /** The steps of the subagent that a call started come after it. */
  hasSubagent: boolean;
}

const SPEAKER_CELLS = 7;
const LEAST_WIDTH_FOR_SPEAKERS = 50;
const DEEPEST_SHOWN = 3;
/** Scrolling up into a text lays out all of it. */
const MOST_LINES = 2000;

export const NOBODY = gap(0);

export function margin({ width, depth, isInRun }: Setting, speaker: Span = NOBODY): Line {
  const cells = width < LEAST_WIDTH_FOR_SPEAKERS ? 2 : SPEAKER_CELLS;
  return [
    ...fit([speaker], cells),
    gap(1),
    span('┃ '.repeat(Math.min(depth, DEEPEST_SHOWN)), 'warn'),
    gap(isInRun ? 2 : 0),
  ];
}

/** The page that is left beside the margin. */
export const beside = (setting: Setting): Page => ({
  width: Math.max(4, setting.width - lineWidth(margin(setting))),
  pattern: setting.pattern,
});

/** The first lines of some blocks, and which key shows the rest. */
export function* opening(blocks: readonly Block[], page: Page, most = MOST_LINES): Generator<Line> {
  let count = 0;
  let held: Line | undefined;
  for (const line of layOut(blocks, page)) {
    // Saying that one line is left out would take as much room as the line.
    if (held) return yield [span(most === MOST_LINES ? '… D shows the rest' : '… Enter for more', 'dim')];
    if (count++ === most) held = line;
    else yield line;
  }
  if (held) yield held;
}

/** Lines beside the margin, with who speaks them at the first. */
export function* spoken(speaker: Span, lines: Iterable<Line>, setting: Setting): Generator<Line> {
  let name = speaker;
  for (const line of lines) {
    yield [...margin(setting, name), ...line];
    name = NOBODY;
  }
}

/** Marks the place where something happened to the conversation itself. */
export const event = (text: string, setting: Setting): Line => [
  ...margin(setting),
  span(`── ${text} ──`, 'warn'),
];

export const compaction = (isHere: boolean | undefined, setting: Setting): Line[] =>
  isHere ? [event('context compacted here', setting)] : [];

/** Parts some lines from those before, if there are any. */
export function* apart(lines: Iterable<Line>, setting: Setting): Generator<Line> {
  let isFirst = true;
  for (const line of lines) {
    if (isFirst) yield margin(setting);
    isFirst = false;
    yield line;
  }
}
