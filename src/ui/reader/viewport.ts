import { clamp } from '../geometry.ts';
import type { Direction } from '../state/walk.ts';

/** Passages of any height, which are measured only near the screen. */
export interface Column {
  readonly length: number;
  /** Counted no further than `limit`. A passage of no height is passed over. */
  heightAt: (at: number, limit: number) => number;
}

/** How far a key scrolls through a passage that goes on past the screen. */
const SCROLL_LINES = 3;
/** Kept in sight after the selected passage. */
const MARGIN_LINES = 2;

/** The selected passage, and where it stands on screen. All else follows from those, so no change above can move it. */
export class Viewport {
  at = 0;
  /** The screen row of its first line, which is negative once that has scrolled out. */
  row = 0;
  height: number;
  readonly #column: Column;

  constructor(column: Column, height: number) {
    this.#column = column;
    this.height = height;
  }

  /** The nearest passage in a direction that has any height. */
  next(direction: Direction, from = this.at): number | undefined {
    for (let at = from + direction; at >= 0 && at < this.#column.length; at += direction)
      if (this.#column.heightAt(at, 1) > 0) return at;
    return undefined;
  }

  /** The lines from the start of one passage to the start of another, counted no further than `limit`. */
  distance(from: number, to: number, limit: number): number {
    const direction = from < to ? 1 : -1;
    let lines = 0;
    for (let at = from; at !== to && lines < limit; at += direction)
      lines += this.#column.heightAt(Math.min(at, at + direction), limit - lines);
    return lines;
  }

  /** How many lines there are under the screen, counted up to a screenful. */
  get linesBelow(): number {
    const room = this.height - this.row;
    return this.distance(this.at, this.#column.length, room + this.height) - room;
  }

  /** Goes to the next passage, once the rest of this one has been scrolled through. */
  step(direction: Direction): void {
    const hidden =
      direction === 1
        ? this.row + this.#heightUpTo(this.height - this.row + SCROLL_LINES) - this.height
        : -this.row;
    const next = this.next(direction);
    if (hidden > 0) this.row -= direction * Math.min(SCROLL_LINES, hidden);
    else if (next !== undefined) {
      this.#pass(next);
      const height = this.#heightUpTo(direction === 1 ? this.height : Infinity);
      this.row =
        direction === 1
          ? Math.min(this.row, this.lowestRow)
          : Math.max(this.row, Math.min(0, this.#half - height));
    }
  }

  /** Scrolls, and takes the cursor along where it would leave the screen. At either end only the cursor moves. */
  scroll(by: number): void {
    const direction = by > 0 ? 1 : -1;
    if (!Number.isFinite(by)) return this.goToEnd(direction);
    const room = direction === 1 ? this.linesBelow : this.distance(this.at, 0, this.row - by) - this.row;
    if (room <= 0) return this.goToEnd(direction);
    this.row -= direction * Math.min(room, Math.abs(by));
    const isOut = (): boolean =>
      direction === 1 ? this.#heightUpTo(1 - this.row) <= -this.row : this.row > this.height - 2;
    for (let next; isOut() && (next = this.next(direction)) !== undefined;) this.#pass(next);
  }

  goToEnd(direction: Direction): void {
    this.at = this.next(direction === 1 ? -1 : 1, direction === 1 ? this.#column.length : -1) ?? 0;
    this.row = direction === 1 ? this.height - this.#heightUpTo(Infinity) : 0;
  }

  /** Selects a passage, and scrolls only if it is not well in sight. */
  jump(at: number): void {
    const row =
      this.row + Math.sign(at - this.at) * this.distance(this.at, at, this.height * 2 + Math.abs(this.row));
    this.at = at;
    this.row = row >= 0 && row <= this.lowestRow ? row : Math.floor(this.height / 3);
  }

  /** Scrolls to a line of the selected passage, unless it is in sight. */
  showLine(line: number): void {
    if (this.row + line < 0 || this.row + line >= this.height) this.row = Math.floor(this.height / 3) - line;
  }

  /** Scrolls to show as much as fits from the start of the selected passage to the end of that one or a later one. */
  showUpTo(last = this.at): void {
    this.row = clamp(this.row, 0, this.height - this.distance(this.at, last + 1, this.height));
  }

  /** The lowest that the selected passage can start and still be read. */
  get lowestRow(): number {
    return this.height - Math.min(this.#half, this.#heightUpTo(this.height) + MARGIN_LINES);
  }

  /** Leaves no room unused at either end, and the selected passage in sight. */
  settle(): void {
    const height = this.#heightUpTo(Math.max(2, 1 - this.row));
    this.row = clamp(this.row, 1 - height, this.height - Math.min(2, height));
    this.row -= Math.min(0, this.linesBelow);
    if (this.row > 0) this.row = this.distance(this.at, 0, this.row);
  }

  /** The passages in sight, each with the range of its lines that is. */
  *inSight(): Generator<{ at: number; from: number; to: number }, undefined> {
    let [at, row]: [number | undefined, number] = [this.at, this.row];
    while (row > 0) row -= this.#column.heightAt((at = this.next(-1, at)!), Infinity);
    for (; at !== undefined && row < this.height; at = row < this.height ? this.next(1, at) : undefined) {
      const to = this.#column.heightAt(at, this.height - row);
      yield { at, from: Math.max(0, -row), to };
      row += to;
    }
  }

  get #half(): number {
    return Math.ceil(this.height / 2);
  }

  #heightUpTo(limit: number): number {
    return this.#column.heightAt(this.at, limit);
  }

  /** Selects a neighbour, where it stands. */
  #pass(next: number): void {
    this.row += Math.sign(next - this.at) * this.#column.heightAt(Math.min(next, this.at), Infinity);
    this.at = next;
  }
}
