import { marksSpaces, NO_PEN, penAfter, sharedPen, type Pen } from '../../text/pen.ts';
import { isNarrow } from '../../text/width.ts';
import { styledWidth } from './styled-text.ts';

/** A row of the screen, column by column. Pens that look the same are the same object. */
export interface Cells {
  /** Text that is not all narrow stands whole in its first column, and leaves the others empty. */
  texts: string[];
  pens: Pen[];
  /** A terminal may count such text otherwise than we do, so that no column after it is sure. */
  isSure: boolean;
}

export function cellsIn(row: string): Cells {
  const cells: Cells = { texts: [], pens: [], isSure: true };
  let [pen, blank] = [NO_PEN, NO_PEN];
  for (const [at, part] of row.split(/(\x1b\[[\d;]*m)/).entries()) {
    if (at % 2 === 1) {
      pen = penAfter(pen, part);
      blank = marksSpaces(pen) ? pen : pen.back ? sharedPen({ ...NO_PEN, back: pen.back }) : NO_PEN;
      continue;
    }
    const isSure = isNarrow(part);
    const width = isSure ? part.length : styledWidth(part);
    cells.isSure &&= isSure;
    if (width === 0 && cells.texts.length > 0) cells.texts[cells.texts.length - 1] += part;
    for (let column = 0; column < width; column++) {
      const text = isSure ? part[column]! : column === 0 ? part : '';
      cells.texts.push(text);
      cells.pens.push(text === ' ' ? blank : pen);
    }
  }
  while (cells.texts.at(-1) === ' ' && cells.pens.at(-1) === NO_PEN) {
    cells.texts.pop();
    cells.pens.pop();
  }
  return cells;
}
