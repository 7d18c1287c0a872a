import type { Line } from '../../text/line.ts';
import type { Matches } from '../state/matches.ts';
import type { Direction } from '../state/walk.ts';
import { EXTENTS } from './folds.ts';
import type { Reading } from './reading.ts';

/** A line of a passage that holds a match. */
export interface Hit {
  at: number;
  line: number;
}

const hasMatch = (line: Line): boolean => line.some(({ tone }) => tone === 'match');

/** The first line with a match in a passage as it is shown, past the line `after` if that is given. */
function lineIn(
  { typesetter }: Reading,
  at: number,
  direction: Direction,
  after?: number,
): number | undefined {
  const lines = typesetter.linesAt(at);
  const start = after === undefined ? (direction === 1 ? 0 : lines.count() - 1) : after + direction;
  for (let line = start; line >= 0 && lines.count(line + 1) > line; line += direction)
    if (hasMatch(lines.slice(line, line + 1)[0]!)) return line;
  return undefined;
}

const countIn = ({ typesetter }: Reading, at: number): number =>
  typesetter.linesAt(at).slice(0, Infinity).filter(hasMatch).length;

/** Unfolds a passage as far as it takes to show all its matches. */
function uncover(reading: Reading, at: number): void {
  const { folds } = reading;
  const shown = countIn(reading, at);
  const takeBack = folds.setExtent(at, 'whole');
  const all = countIn(reading, at);
  takeBack();
  if (all === shown) return;
  for (const extent of EXTENTS) {
    folds.setExtent(at, extent);
    if (countIn(reading, at) >= all) return;
  }
}

/**
 * Goes to the next match after a hit, or else from the selected passage on, round the end. Where a step matches
 * by something that the reader does not show, such as a field, it goes to the step.
 */
export function seek(reading: Reading, matches: Matches, direction: Direction, last?: Hit): Hit | undefined {
  const { script, viewport } = reading;
  const { length } = script.passages;
  const goTo = (at: number, line: number): Hit => {
    reading.keepInView(at);
    if (at !== viewport.at) viewport.jump(at);
    viewport.showLine(line);
    return { at, line };
  };
  const isOnHit = last?.at === viewport.at;
  const further = isOnHit ? lineIn(reading, last.at, direction, last.line) : undefined;
  if (further !== undefined) return goTo(viewport.at, further);

  let unshown: number | undefined;
  for (let step = Number(isOnHit); step < length + Number(isOnHit); step++) {
    const at = (viewport.at + step * direction + length) % length;
    if (script.passages[at]!.part === 'fold' || !matches.has(script.handleAt(at))) continue;
    if (script.isHome(at)) unshown ??= at;
    if (!matches.search.highlight && unshown !== undefined) break;
    uncover(reading, at);
    const line = lineIn(reading, at, direction);
    if (line !== undefined) return goTo(at, line);
  }
  return unshown === undefined ? undefined : goTo(unshown, 0);
}
