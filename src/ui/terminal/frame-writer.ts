import { memoised } from '../../text/memo.ts';
import { cellsIn } from './cells.ts';
import { Strokes } from './strokes.ts';

/** Between these a terminal holds its picture still. */
const [BEGIN, END] = ['\x1b[?2026h', '\x1b[?2026l'];
const CLEAR = '\x1b[H\x1b[J';

const MOST_CACHED_ROWS = 300;
const LEAST_MOVED_ROWS = 2;

const cellsOf = memoised(cellsIn, MOST_CACHED_ROWS);

/** Where rows have scrolled by one: the row to delete and the row to insert that bring most into place. */
function scrollBetween(shown: readonly string[], rows: readonly string[]): [number, number] | undefined {
  let best: [number, number] | undefined;
  let most = LEAST_MOVED_ROWS - 1;
  for (const by of [1, -1]) {
    let [first, gained] = [0, 0];
    for (const [at, row] of rows.entries()) {
      if (row !== shown[at + by]) [first, gained] = [at + 1, 0];
      else if (row !== shown[at] && ++gained > most)
        [most, best] = [gained, by > 0 ? [first, at + 1] : [at, first - 1]];
    }
  }
  return best;
}

function changesBetween(before: readonly string[], rows: readonly string[]): string {
  const strokes = new Strokes();
  let shown = before;
  const scroll = shown.length === rows.length && scrollBetween(shown, rows);
  if (scroll) {
    strokes.moveRows(...scroll);
    shown = shown.toSpliced(scroll[0], 1).toSpliced(scroll[1], 0, '');
  }
  for (const [at, row] of rows.entries()) {
    const previous = shown[at] ?? '';
    if (row !== previous) strokes.update(at, cellsOf(previous), cellsOf(row));
  }
  return strokes.finish();
}

/** A cleared screen has nothing to compare with, and taking rows apart would hold up the start. */
const wholeRow = (row: string, at: number): string => (row === '' ? '' : `\x1b[${at + 1}H${row}`);

/** Takes whole frames, and sends a terminal only what differs from the last. */
export class FrameWriter {
  readonly #send: (text: string) => void;
  #rows: readonly string[] | undefined;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  write(rows: readonly string[]): void {
    const text = this.#rows ? changesBetween(this.#rows, rows) : CLEAR + rows.map(wholeRow).join('');
    this.#rows = rows;
    if (text !== '') this.#send(BEGIN + text + END);
  }

  /** Makes the next frame a whole one, on a cleared screen. */
  forget(): void {
    this.#rows = undefined;
  }
}
