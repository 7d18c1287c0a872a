import { cardOf, maskFor } from '../../render/card.ts';
import { detailBlocks } from '../../render/detail.ts';
import { layOut } from '../../render/layout.ts';
import { resolveId } from '../../query/select.ts';
import { causesOf } from '../../analysis/why.ts';
import { rowAt } from '../../index/rows.ts';
import { notice, outputWidth, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStore } from '../reading.ts';

/** Piped text is left unwrapped, so that `grep` finds a phrase in it. */
const UNWRAPPED = 100_000;

export async function run([id, ...paths]: string[], options: CommonOptions): Promise<void> {
  await withStore(storeOptionsOf(paths, options), async (store) => {
    const [index, first] = await resolveId(store, id!, (...found) => found);
    const mask = maskFor(options.reveal);
    const records = [first, ...index.twinsOf(first)].toSorted(index.compare);
    if (records.length > 1) notice(`${records.length} different entries have this id; all are shown`);
    for (const record of records) {
      const step = index.require(record);
      if (options.json) {
        const causes = causesOf(index, step).map(({ call, grounds }) => ({
          id: call.id,
          turn_id: call.parent,
          grounds,
        }));
        await printJson(
          { ...rowAt(index, record), ...(causes.length > 0 && { inferred_causes: causes }) },
          options,
        );
      } else {
        await printLines(
          layOut(detailBlocks(index, cardOf(index, record, step, mask), mask), {
            width: outputWidth(UNWRAPPED),
          }),
        );
      }
    }
  });
}
