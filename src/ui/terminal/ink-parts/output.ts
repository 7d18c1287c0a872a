// Ink does not export its compositor.
import CellOutput from '../../../../node_modules/ink/build/output.js';
import { memoised } from '../../../text/memo.ts';
import { standsAlone } from '../../../text/width.ts';
import { endsPlain, STYLE_CODE, styledWidth } from '../styled-text.ts';

type Clip = Parameters<CellOutput['clip']>[0];
type WriteOptions = Parameters<CellOutput['write']>[3];

/** One line of a text, clipped and transformed, and the column at which it starts. */
type Piece = readonly [x: number, line: string];

const MOST_CACHED_LINES = 2000;
/** A reset, or several styles in one code. Ink spells those out before it lays another style over them. */
const JOINT_CODE = /\x1b\[(?:0|\d+;)/;

/** The cells of a line that can be put beside another as it is, or undefined for any other line. */
const cellsOf = memoised((line): number | undefined => {
  const isWhole = endsPlain(line) && line.split(STYLE_CODE).every(standsAlone);
  return isWhole ? styledWidth(line) : undefined;
}, MOST_CACHED_LINES);

/** Undefined if the pieces overlap, or if one needs to be taken apart. */
function sideBySide(pieces: readonly Piece[], width: number): string | undefined {
  let row = '';
  let column = 0;
  for (const [x, line] of pieces.toSorted(([left], [right]) => left - right)) {
    const cells = cellsOf(line);
    if (cells === undefined || x < column || x > width) return undefined;
    row += ' '.repeat(x - column) + line;
    column = x + cells;
  }
  return row.trimEnd();
}

/** A row as Ink composes it. It takes its width and pieces as JSON, by which the result is remembered. */
const cellByCell = memoised((json): string => {
  const [width, pieces] = JSON.parse(json) as [number, Piece[]];
  const row = new CellOutput({ width, height: 1 });
  for (const [x, line] of pieces) row.write(x, 0, ' ', { transformers: [() => line] });
  return row.get().output;
}, MOST_CACHED_LINES);

/**
 * Takes the place of Ink's compositor in the bundle. Ink's splits the whole screen into styled cells and joins them
 * again on every frame, which costs ten times all else. This joins whole lines where that gives the same picture,
 * and hands the rest to Ink's.
 */
export default class RowOutput {
  readonly width: number;
  readonly height: number;
  readonly #rows: Piece[][];
  readonly #clips: Clip[] = [];

  constructor({ width, height }: { width: number; height: number }) {
    this.width = width;
    this.height = height;
    this.#rows = Array.from({ length: height }, () => []);
  }

  clip(clip: Clip): void {
    this.#clips.push(clip);
  }

  unclip(): void {
    this.#clips.pop();
  }

  write(x: number, y: number, text: string, options: WriteOptions): void {
    if (text === '') return;
    const lines = text.split('\n');
    if (!lines.every((line) => this.#fitsWhole(x, line))) return this.#writeCut(x, y, text, options);
    const transformed = lines.map((line, at) =>
      options.transformers.reduce((result, transform) => transform(result, at), line),
    );
    if (transformed.some((line, at) => line !== lines[at] && JOINT_CODE.test(lines[at]!)))
      return this.#writeCut(x, y, text, options);
    for (const [at, line] of transformed.entries()) if (this.#isInSight(y + at)) this.#place(x, y + at, line);
  }

  get(): { output: string; height: number } {
    const rows = this.#rows.map(
      (pieces) => sideBySide(pieces, this.width) ?? cellByCell(JSON.stringify([this.width, pieces])),
    );
    return { output: rows.join('\n'), height: this.height };
  }

  #fitsWhole(x: number, line: string): boolean {
    const cells = cellsOf(line);
    return (
      cells !== undefined &&
      this.#clips.every(({ x1 = -Infinity, x2 = Infinity }) => x >= x1 && x + cells <= x2 && x < x2)
    );
  }

  #isInSight(y: number): boolean {
    return this.#clips.every(({ y1 = -Infinity, y2 = Infinity }) => y >= y1 && y < y2);
  }

  #place(x: number, y: number, line: string): void {
    if (line !== '') this.#rows[y]?.push([x, line]);
  }

  /** Has Ink clip a text and carry its styles across lines, and takes each line as its last transformer. */
  #writeCut(x: number, y: number, text: string, { transformers }: WriteOptions): void {
    const start = this.#clips.reduce((most, { x1 = -Infinity }) => Math.max(most, x1), x);
    const take = (line: string, at: number): string => {
      this.#place(start, y + at, line);
      return '';
    };
    const cutter = new CellOutput({ width: 0, height: this.height });
    for (const clip of this.#clips) cutter.clip(clip);
    cutter.write(x, y, text, { transformers: [...transformers, take] });
    cutter.get();
  }
}
