import { fit, gap, span, type Line } from '../text/line.ts';
import { linesOf } from '../text/lines-of.ts';
import { cellWidth } from '../text/width.ts';
import { wrap } from '../text/wrap.ts';
import { codeLines, patchLines } from './code-lines.ts';
import type { Block, NamedValue } from './document.ts';
import { flow, isUnwrapped, narrowed, prefixed, type Page } from './page.ts';
import { proseLines } from './prose-lines.ts';

export { UNWRAPPED, type Page } from './page.ts';

function* valueLines(values: readonly NamedValue[], page: Page): Generator<Line> {
  const widest = values.reduce((most, [name]) => Math.max(most, cellWidth(name)), 0);
  const nameWidth = Math.min(Math.floor(page.width / 3), widest);
  function* wrapped(value: string): Generator<Line> {
    for (const text of linesOf(value)) yield* flow([span(text)], narrowed(page, nameWidth + 2));
  }
  for (const [name, value] of values)
    yield* prefixed(wrapped(value), [...fit([span(name, 'dim')], nameWidth), gap(2)], [gap(nameWidth + 2)]);
}

function* columnLines(columns: readonly (readonly Block[])[], page: Page): Generator<Line> {
  if (isUnwrapped(page)) return yield* layOut(columns.flat(), page);
  const width = Math.floor((page.width + 3) / columns.length) - 3;
  const sides = columns.map((blocks) => [...layOut(blocks, { ...page, width })]);
  for (let row = 0; sides.some((side) => row < side.length); row++) {
    yield sides.flatMap((side, at) => [
      ...(at > 0 ? [span(' │ ', 'dim')] : []),
      ...fit(side[row] ?? [], width),
    ]);
  }
}

function* foldedLines(blocks: readonly Block[], most: number, page: Page): Generator<Line> {
  let left = most;
  for (const line of layOut(blocks, page)) {
    if (left-- === 0) return yield [span('… more', 'dim')];
    yield line;
  }
}

function linesOfBlock(block: Block, page: Page): Iterable<Line> {
  switch (block.type) {
    case 'heading':
      return wrap([{ ...span(block.text, block.tone ?? 'heading'), bold: true }], page.width);
    case 'line':
      return flow(block.line, page, block.hangingIndent);
    case 'prose':
      return proseLines(block, page);
    case 'code':
      return codeLines(block.text, block.language, page);
    case 'diff':
      return patchLines(block.patch, block.language, page);
    case 'values':
      return valueLines(block.values, page);
    case 'columns':
      return columnLines(block.columns, page);
    case 'folded':
      return foldedLines(block.blocks, block.lines, page);
  }
}

/** Wraps blocks to a width, lazily. */
export function* layOut(blocks: readonly Block[], page: Page): Generator<Line> {
  for (const [at, block] of blocks.entries()) {
    if (block.type === 'heading' && at > 0) yield [];
    yield* linesOfBlock(block, page);
  }
}
