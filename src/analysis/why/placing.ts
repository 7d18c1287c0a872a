import { difference, lineAt, type BareText } from './bare-text.ts';
import type { Passage } from './passages.ts';

/** A hunk, ready to be compared. */
export interface BareHunk {
  before: BareText;
  after: BareText;
  isFragment: boolean;
}

/** Where a part of a hunk stands in a file. */
export interface Placement {
  /** The file's lines that it wrote, each with its own line in the hunk. */
  lines: Map<number, number>;
  /** How many bare characters agree in a row, with the unchanged lines around them. */
  length: number;
  /** How much of the hunk's new text is in the file. */
  share: number;
}

/** Bare characters in a row that are too many for chance. */
export const LONG = 120;
/** Enough, if most of the edit is there. */
export const TELLING = 24;
/** Enough, if they are all of the edit. */
const SHORT = 10;
const MOST_PLACES = 200;

interface Run {
  /** In the file, and in the hunk. */
  start: number;
  from: number;
  length: number;
}

/** The longest stretches of a file that agree with a hunk around one of its lines. */
function longestRuns(file: string, { joined, lines, starts }: BareText, line: number): Run[] {
  let runs: Run[] = [];
  let at = file.indexOf(lines[line]!);
  for (let tried = 0; at >= 0 && tried < MOST_PLACES; tried++) {
    let [start, from, length] = [at, starts[line]!, lines[line]!.length];
    for (; from > 0 && file[start - 1] === joined[from - 1]; length++) [start, from] = [start - 1, from - 1];
    while (from + length < joined.length && file[start + length] === joined[from + length]) length++;
    if (length > (runs[0]?.length ?? 0)) runs = [];
    if (length >= (runs[0]?.length ?? 0)) runs.push({ start, from, length });
    at = file.indexOf(lines[line]!, at + lines[line]!.length);
  }
  return runs;
}

/** The file's lines that a run covers with new text, each with its line in the hunk. */
function linesWritten({ text }: Passage, hunk: BareHunk, added: Set<number>, run: Run): Map<number, number> {
  const { start, from, length } = run;
  const [isOpenBefore, isOpenAfter] = [from === 0, from + length === hunk.after.joined.length];
  const written = new Map<number, number>();
  for (let line = lineAt(text, start); text.starts[line]! < start + length; line++) {
    const [left, right] = [text.starts[line]! - start, text.starts[line + 1]! - start];
    if (left === right) continue;
    if (
      (left < 0 && !(hunk.isFragment && isOpenBefore)) ||
      (right > length && !(hunk.isFragment && isOpenAfter))
    )
      continue;
    const last = lineAt(hunk.after, from + Math.min(right, length) - 1);
    for (let own = lineAt(hunk.after, from + Math.max(left, 0)); own <= last && !written.has(line); own++)
      if (added.has(own)) written.set(line, own);
  }
  return written;
}

/** A change within a line is proved by making it again: it turns a line that went into one that came. */
function replayed({ text, removed, added }: Passage, { before, after, isFragment }: BareHunk): Placement[] {
  if (!isFragment || before.joined === '' || before.joined === after.joined) return [];
  const results = new Set(
    removed
      .filter((line) => line.includes(before.joined))
      .flatMap((line) => [
        line.replace(before.joined, () => after.joined),
        line.replaceAll(before.joined, () => after.joined),
      ]),
  );
  const lines = results.size === 0 ? [] : [...added].filter((line) => results.has(text.lines[line]!));
  return lines.length === 0
    ? []
    : [{ lines: new Map(lines.map((line) => [line, 0])), length: LONG, share: 1 }];
}

/** Finds where each new part of a hunk fits a file best, and keeps those that are beyond chance. */
export function placementsOf(passage: Passage, hunk: BareHunk): Placement[] {
  const { text } = passage;
  const { after } = hunk;
  const { added } = difference(hunk.before, after);
  const isPlaced = new Uint8Array(after.joined.length);
  const hasPlace = (line: number): boolean =>
    isPlaced[after.starts[line]!]! + isPlaced[after.starts[line + 1]! - 1]! === 2;
  const found: { run: Run; lines: Map<number, number> }[] = [];
  for (const line of [...added].toSorted(
    (left, right) => after.lines[right]!.length - after.lines[left]!.length,
  )) {
    if (hasPlace(line)) continue;
    const places = longestRuns(text.joined, after, line).map((run) => ({
      run,
      lines: linesWritten(passage, hunk, added, run),
    }));
    const isNew = ({ lines }: (typeof places)[number]): boolean =>
      [...lines.keys()].some((at) => passage.added.has(at));
    if (places[0]) isPlaced.fill(1, places[0].run.from, places[0].run.from + places[0].run.length);
    // Where it fits an older part of the file as well, that may be the part that it wrote.
    if (places.every(isNew)) found.push(...places);
  }
  const size = (lines: number[]): number => lines.reduce((sum, line) => sum + after.lines[line]!.length, 0);
  const share = size([...added].filter(hasPlace)) / size([...added]);
  const startsLine = (place: number): boolean =>
    place === text.joined.length || text.starts[lineAt(text, place)] === place;
  const placements = found.flatMap(({ run: { start, length }, lines }) => {
    const [isAllOfHunk, isAllOfFile] = [length === after.joined.length, length === text.joined.length];
    const isEnough =
      length >= LONG ||
      (length >= TELLING && (share >= 0.5 || isAllOfFile)) ||
      (isAllOfHunk && (isAllOfFile || (length >= SHORT && startsLine(start) && startsLine(start + length))));
    // What the file held already may be an older edit, which a diff happens to line up with the new one.
    const isOld = length < LONG && passage.earlier.includes(text.joined.slice(start, start + length));
    return isEnough && !isOld ? { lines, length, share } : [];
  });
  return [...placements, ...replayed(passage, hunk)];
}
