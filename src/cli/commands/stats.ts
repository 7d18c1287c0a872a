import { maskFor } from '../../render/card.ts';
import { statsFigures } from '../../render/stats.ts';
import { statsOf } from '../../analysis/stats.ts';
import { printableJson } from '../../text/json.ts';
import { outputWidth, print, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { selectedRows, storeOptionsOf, withStore } from '../reading.ts';

export async function run(paths: string[], options: CommonOptions): Promise<void> {
  await withStore(storeOptionsOf(paths, options), async (store) => {
    const rows = await selectedRows(store, options);
    const stats = statsOf(store.index, rows);
    if (options.json) await print(`${printableJson(stats)}\n`);
    else
      await printLines(
        statsFigures(maskFor(options.reveal)(stats), outputWidth(100)).map(({ line }) => line),
      );
  });
}
