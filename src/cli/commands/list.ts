import { cardOf, maskFor } from '../../render/card.ts';
import { columnsFor, rowLine, shortId, type Columns } from '../../render/row.ts';
import { issuePrefix } from '../../render/row-columns.ts';
import { followMatches } from '../../query/follow.ts';
import { parseStrictly } from '../../query/parse.ts';
import { renderedRows } from '../../export/rendered-rows.ts';
import type { Store } from '../../ingest/store.ts';
import { gap, span, type Line } from '../../text/line.ts';
import { exitWithReader, outputWidth, print, printLines } from '../io.ts';
import type { ListingOptions } from '../options.ts';
import { queryTextOf, reportState, listedRows, storeOptionsOf, withStore } from '../reading.ts';
import { listed } from '../../query/order.ts';

export interface ListOptions extends ListingOptions {
  follow?: boolean;
}

/** Column widths are taken from this many rows at a time, and only ever grow. */
const PAGE_ROWS = 500;

function humanLister({ reveal }: ListOptions): (store: Store, rows: Uint32Array) => Generator<Line> {
  const mask = maskFor(reveal);
  const widest: Columns & { id: number } = { id: 0, time: 0, subject: 0 };
  return function* ({ index }, rows) {
    const [now, fullWidth] = [Date.now(), outputWidth()];
    const prefix = issuePrefix(index.valuesOf('issue'));
    for (let from = 0; from < rows.length; from += PAGE_ROWS) {
      const cards = Array.from(rows.subarray(from, from + PAGE_ROWS), (record) =>
        cardOf(index, record, index.require(record), mask),
      );
      const ids = cards.map(({ step }) => shortId(step.id));
      widest.id = Math.max(widest.id, ...ids.map(({ length }) => Math.min(24, length)));
      const width = fullWidth - widest.id - 1;
      const columns = columnsFor(cards, width, now, prefix);
      for (const name of ['time', 'subject'] as const) widest[name] = Math.max(widest[name], columns[name]);
      for (const [at, card] of cards.entries())
        yield [
          span(ids[at]!.padEnd(widest.id), 'dim'),
          gap(1),
          ...rowLine(card, { columns: widest, width, now, prefix }),
        ];
    }
  };
}

export async function run(paths: string[], options: ListOptions): Promise<void> {
  const query = parseStrictly(queryTextOf(options));
  const humanLines = humanLister(options);
  const printRows = async (store: Store, rows: Uint32Array): Promise<void> => {
    if (!options.json) return printLines(humanLines(store, rows));
    for await (const { text } of renderedRows(store, rows, options.reveal ? 'revealed' : 'jsonl'))
      await print(text);
  };

  await withStore({ ...storeOptionsOf(paths, options), live: options.follow }, async (store) => {
    if (!options.follow) return printRows(store, await listedRows(store, options));
    if (store.index.recordCount > 0 || store.missing.length > 0) reportState(store);
    exitWithReader();
    let isFirst = true;
    for await (const { records: rows } of followMatches(store, query, { fromStart: true })) {
      await printRows(store, isFirst ? listed(store.index, rows, options) : rows);
      isFirst = false;
    }
  });
}
