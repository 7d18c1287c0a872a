import { plainPlaces, styledWidth } from './styled-text.ts';

/** Between these a terminal holds its picture still. */
const [BEGIN, END] = ['\x1b[?2026h', '\x1b[?2026l'];
const CLEAR = '\x1b[H\x1b[J';

/** On a cleared row, the cursor can jump a run of plain spaces in fewer bytes than they take. */
function withJumps(text: string): string {
  const isPlain = new Set(plainPlaces(text));
  let start = 0;
  return text.replace(/\x1b\[[\d;]*m| {6,}/g, (found, at: number) => {
    if (found[0] === ' ') return isPlain.has(start) ? `\x1b[${found.length}C` : found;
    start = at + found.length;
    return found;
  });
}

/** What turns one version of a row into the next: all of it from the last unstyled place that they share. */
function rowUpdate(previous: string, next: string, at: number): string {
  const isShared = (place: number): boolean => previous.startsWith(next.slice(0, place));
  const kept = previous === '' ? 0 : plainPlaces(next).findLast(isShared)!;
  const column = styledWidth(next.slice(0, kept));
  return `\x1b[${at + 1}${column > 0 ? `;${column + 1}` : ''}H\x1b[K${withJumps(next.slice(kept))}`;
}

/** Takes whole frames, and sends a terminal only what differs from the last. */
export class FrameWriter {
  readonly #send: (text: string) => void;
  #rows: readonly string[] | undefined;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  write(rows: readonly string[]): void {
    const shown = this.#rows;
    const updates = rows.map((row, at) => {
      const previous = shown?.[at] ?? '';
      return row === previous ? '' : rowUpdate(previous, row, at);
    });
    const text = (shown ? '' : CLEAR) + updates.join('');
    this.#rows = rows;
    if (text !== '') this.#send(BEGIN + text + END);
  }

  /** Makes the next frame a whole one, on a cleared screen. */
  forget(): void {
    this.#rows = undefined;
  }
}
