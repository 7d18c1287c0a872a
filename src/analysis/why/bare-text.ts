import { diffArrays } from 'diff';

/** A text without what formatters change, so that it compares equal however it is indented, quoted or wrapped. */
export interface BareText {
  lines: string[];
  /** The lines with nothing between them, and where each starts there. The last start is the end. */
  joined: string;
  starts: number[];
}

const LAYOUT = /[^\S\n]+|['",;()\\]+/g;
const MOST_DIFFERENCES = 600;

export const bare = (text: string): string => text.replace(LAYOUT, '').replaceAll('\n', '');

export function bareText(text: string): BareText {
  const lines = text.replace(LAYOUT, '').split('\n');
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length);
  return { lines, joined: lines.join(''), starts };
}

/** The line that holds a place in `joined`. */
export function lineAt({ starts }: BareText, place: number): number {
  let [low, high] = [0, starts.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle]! <= place) low = middle;
    else high = middle;
  }
  return low;
}

const linesNotIn = (other: BareText, { lines }: BareText): Set<number> => {
  const held = new Set(other.lines);
  return new Set(lines.flatMap((line, at) => (line === '' || held.has(line) ? [] : at)));
};

/** The lines that went and those that came, by number. Those that were only wrapped anew are neither. */
export function difference(before: BareText, after: BareText): Record<'removed' | 'added', Set<number>> {
  const [removed, added] = [new Set<number>(), new Set<number>()];
  if (before.joined === after.joined) return { removed, added };
  const isOneSided = before.joined === '' || after.joined === '';
  const parts = !isOneSided && diffArrays(before.lines, after.lines, { maxEditLength: MOST_DIFFERENCES });
  if (!parts) return { removed: linesNotIn(after, before), added: linesNotIn(before, after) };
  const range = (text: BareText, from: number, to: number): string =>
    text.joined.slice(text.starts[from], text.starts[to]);
  let [oldStart, newStart, oldEnd, newEnd] = [0, 0, 0, 0];
  const settle = (): void => {
    if (range(before, oldStart, oldEnd) === range(after, newStart, newEnd)) return;
    for (let line = oldStart; line < oldEnd; line++) if (before.lines[line]) removed.add(line);
    for (let line = newStart; line < newEnd; line++) if (after.lines[line]) added.add(line);
  };
  for (const part of parts) {
    const isKept = !part.added && !part.removed;
    if (isKept) settle();
    if (!part.added) oldEnd += part.count;
    if (!part.removed) newEnd += part.count;
    if (isKept) [oldStart, newStart] = [oldEnd, newEnd];
  }
  settle();
  return { removed, added };
}
