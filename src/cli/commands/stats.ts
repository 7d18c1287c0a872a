import { maskFor } from '../../render/card.ts';
import { statsFigures } from '../../render/stats.ts';
import { statsOf } from '../../analysis/stats.ts';
import { outputWidth, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { selectedRows, storeOptionsOf, withStore } from '../reading.ts';

export async function run(paths: string[], options: CommonOptions): Promise<void> {
  await withStore(storeOptionsOf(paths, options), async (store) => {
    const rows = await selectedRows(store, options);
    const stats = statsOf(store.index, rows);
    if (options.json) await printJson(stats, options);
    else
      await printLines(
        statsFigures(maskFor(options.reveal)(stats), outputWidth(100)).map(({ line }) => line),
      );
  });
}
