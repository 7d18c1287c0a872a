import { keyOf } from '../model/hash.ts';
import { bodyAt, stepIn } from './body-home.ts';
import type { Recall } from './keyword-column.ts';
import type { Origin } from './origin.ts';
import { keywordOf } from './readers.ts';
import type { Segment } from './segment.ts';

/** It goes by the body's place, since the record may be revised or the row left out. It must not keep the segment alive. */
const finder =
  (origin: Origin, offset: number, length: number, column: number, key: number, lose: () => string) =>
  (): string => {
    const step = stepIn(origin.bodies, bodyAt(origin.bodies, offset, length));
    const value = step ? keywordOf(step, column) : '';
    return keyOf(value) === key ? value : lose();
  };

/** Finds again, in the source, the keywords of which a segment has only the keys. */
export const recallFrom =
  (origin: Origin, { rows }: Segment, base: number, lose: () => string) =>
  (column: number): Recall =>
  (row, key) =>
    finder(origin, base + rows.offset[row]!, rows.length[row]!, column, key, lose);
