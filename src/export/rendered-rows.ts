import { packRows } from '../index/row-packs.ts';
import type { Store } from '../ingest/store.ts';
import type { Carrier } from './carrying.ts';
import { renderRows, type Rendered, type RowFormat, type RowsInput } from './row-formats.ts';

/** Some rows as text, in order, a piece at a time. */
export async function* renderedRows(
  { index, pool }: Store,
  rows: ArrayLike<number>,
  format: RowFormat,
  carrier?: Carrier,
): AsyncGenerator<Rendered> {
  function* inputs(): Generator<RowsInput> {
    for (const pack of packRows(index, rows))
      yield { pack, format, carried: carrier?.next(pack.bodies.records) };
  }
  for await (const [rendered] of pool.map(renderRows, inputs())) yield rendered;
}
