import { codeBetween, drawSameSpaces, marksSpaces, NO_PEN, type Pen } from '../../text/pen.ts';
import type { Cells } from './cells.ts';

/** Fewer cells than these are written in fewer bytes than the codes that skip or erase them. */
const LEAST_SKIPPED = 4;
const LEAST_ERASED = 10;

const textAt = ({ texts }: Cells, column: number): string => texts[column] ?? ' ';
const penAt = ({ pens }: Cells, column: number): Pen => pens[column] ?? NO_PEN;

/** What is sent for one frame. It knows the terminal's pen and cursor, and so repeats neither. */
export class Strokes {
  #text = '';
  #pen = NO_PEN;
  #row = -1;
  #column = 0;

  /** Deletes one row and inserts an empty one, which moves the rows between them by one. */
  moveRows(deleted: number, inserted: number): void {
    this.#text += `\x1b[${deleted + 1}H\x1b[M\x1b[${inserted + 1}H\x1b[L`;
  }

  /** Turns one version of a row into the next. */
  update(row: number, shown: Cells, next: Cells): void {
    let old = shown;
    const isSame = (at: number): boolean =>
      textAt(old, at) === textAt(next, at) && penAt(old, at) === penAt(next, at);
    let column = 0;
    if (!shown.isSure || !next.isSure) {
      while (column < next.texts.length && isSame(column)) column++;
      while (column > 0 && (textAt(old, column) === '' || textAt(next, column) === '')) column--;
      this.#eraseFrom(row, column);
      old = { texts: [], pens: [], isSure: true };
    }
    while (column < next.texts.length) {
      const isNear = row === this.#row && column === this.#column && this.#canWrite(next, column);
      let same = 0;
      while (column + same < next.texts.length && isSame(column + same)) same++;
      const isWorthWriting = isNear && same < LEAST_SKIPPED && column + same < next.texts.length;
      column += same > 0 && !isWorthWriting ? same : this.#write(row, column, next);
    }
    while (column < old.texts.length && isSame(column)) column++;
    if (column < old.texts.length) this.#eraseFrom(row, next.texts.length);
  }

  finish(): string {
    return this.#text + codeBetween(this.#pen, NO_PEN);
  }

  #canWrite(cells: Cells, column: number): boolean {
    const pen = penAt(cells, column);
    return pen === this.#pen || (textAt(cells, column) === ' ' && drawSameSpaces(pen, this.#pen));
  }

  /** Writes a cell, or erases a run of blank ones to their background. Gives how many it did. */
  #write(row: number, column: number, cells: Cells): number {
    const pen = penAt(cells, column);
    this.#goTo(row, column);
    if (!this.#canWrite(cells, column)) this.#take(pen);
    let blanks = 0;
    while (cells.texts[column + blanks] === ' ' && cells.pens[column + blanks] === pen) blanks++;
    if (blanks >= LEAST_ERASED && !marksSpaces(pen)) {
      this.#text += `\x1b[${blanks}X`;
      return blanks;
    }
    this.#text += textAt(cells, column);
    this.#column++;
    return 1;
  }

  #eraseFrom(row: number, column: number): void {
    this.#goTo(row, column);
    if (!drawSameSpaces(this.#pen, NO_PEN)) this.#take(NO_PEN);
    this.#text += '\x1b[K';
  }

  #take(pen: Pen): void {
    this.#text += codeBetween(this.#pen, pen);
    this.#pen = pen;
  }

  #goTo(row: number, column: number): void {
    if (row !== this.#row) this.#text += `\x1b[${row + 1}${column > 0 ? `;${column + 1}` : ''}H`;
    else if (column > this.#column)
      this.#text += `\x1b[${column - this.#column > 1 ? column - this.#column : ''}C`;
    [this.#row, this.#column] = [row, column];
  }
}
