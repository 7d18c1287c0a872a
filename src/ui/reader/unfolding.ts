// What the keys that fold and unfold do to a reading.
import { lineText } from '../../text/line.ts';
import { EXTENTS, type Extent } from './folds.ts';
import type { Reading } from './reading.ts';
import type { Direction } from '../state/walk.ts';

/** Enough of a passage to tell whether an extent shows more of it. */
const COMPARED_LINES = 60;

/** Gives the selected passage the nearest extent, in a direction, that looks different. False if none does. */
function resize({ folds, typesetter, viewport }: Reading, direction: Direction): boolean {
  const { at } = viewport;
  const look = (): string => typesetter.linesAt(at).slice(0, COMPARED_LINES).map(lineText).join('\n');
  const before = look();
  for (let next = EXTENTS.indexOf(folds.extentAt(at)) + direction; EXTENTS[next]; next += direction) {
    const takeBack = folds.setExtent(at, EXTENTS[next]!);
    if (look() !== before) return true;
    takeBack();
  }
  return false;
}

/** False if there is no more to show. */
export function unfold(reading: Reading): boolean {
  const { folds, viewport, passage } = reading;
  if (!passage) return false;
  if (passage.part !== 'fold') {
    const hasGrown = resize(reading, 1);
    if (hasGrown) viewport.showUpTo();
    return hasGrown;
  }
  const run = folds.runAt(viewport.at);
  if (folds.isOpen(run)) return false;
  folds.setOpen(run, true);
  viewport.showUpTo(run.calls.at(-1)!);
  return true;
}

/** Shows less of the selected passage, or else folds the run that it is in. False if nothing can be folded. */
export function fold(reading: Reading): boolean {
  const { folds, viewport, passage } = reading;
  if (!passage) return false;
  if (passage.part !== 'fold' && resize(reading, -1)) {
    viewport.showUpTo();
    return true;
  }
  const isInRun = passage.part === 'fold' || passage.part === 'call';
  const run = isInRun ? folds.runAt(viewport.at) : undefined;
  if (!run || run.calls.length === 1) return false;
  viewport.jump(run.fold);
  folds.setOpen(run, false);
  return true;
}

/** Unfolds a step at a time, and from the last goes back to the first. */
export function toggleFold(reading: Reading): boolean {
  if (unfold(reading)) return true;
  if (reading.passage?.part === 'fold') return fold(reading);
  let hasShrunk = false;
  while (reading.passage && resize(reading, -1)) hasShrunk = true;
  reading.viewport.showUpTo();
  return hasShrunk;
}

/** Goes on to the next level of detail, for the whole session. */
export function nextLevel(reading: Reading): Extent {
  const { folds, viewport } = reading;
  folds.manner.level = EXTENTS[(EXTENTS.indexOf(folds.manner.level) + 1) % EXTENTS.length]!;
  folds.reset();
  viewport.row = Math.max(0, viewport.row);
  return folds.manner.level;
}
