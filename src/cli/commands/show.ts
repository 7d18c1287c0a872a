import { cardOf, maskFor } from '../../render/card.ts';
import { detailBlocks, labelHistory } from '../../render/detail.ts';
import { layOut, UNWRAPPED } from '../../render/layout.ts';
import { resolveId } from '../../query/select.ts';
import { citationsOf } from '../../analysis/cited-commits.ts';
import { causesOf } from '../../analysis/why.ts';
import { changesOfSession, citedCommitOf, inferredCauseOf } from '../../library/tracing.ts';
import { rowAt } from '../../index/rows.ts';
import { notice, outputWidth, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStoreForId } from '../reading.ts';
import { sessionChanges } from '../../analysis/changes/session-changes.ts';
import { summaryOf } from '../../analysis/sessions.ts';
import { summaryParts } from '../../render/session-summary.ts';

export async function run([id, ...paths]: string[], options: CommonOptions): Promise<void> {
  await withStoreForId(storeOptionsOf(paths, options), async (store) => {
    const [index, first] = await resolveId(store, id!, (...found) => found);
    const mask = maskFor(options.reveal);
    const records = [first, ...index.twinsOf(first)].toSorted(index.compare);
    if (records.length > 1) notice(`${records.length} different entries have this id; all are shown`);
    for (const record of records) {
      const step = index.require(record);
      const citations = await citationsOf(index, record, store.options);
      const card = cardOf(index, record, step, mask);
      const summary = index.sessions.has(record) ? summaryOf(index, record, card.step) : undefined;
      if (options.json) {
        const causes = causesOf(index, step).map(inferredCauseOf);
        await printJson(
          {
            ...rowAt(index, record),
            ...(summary && { session: { ...summary, ...changesOfSession(index, record) } }),
            ...(causes.length > 0 && { inferred_causes: causes }),
            ...(citations.length > 0 && { cited_commits: citations.map(citedCommitOf) }),
          },
          options,
        );
      } else {
        const changes = summary && sessionChanges(index, index.sessions.rowsOf(record));
        const blocks =
          summary && !index.isRow(record)
            ? [
                ...summaryParts(index, card, { summary: mask(summary), changes, mask, width: outputWidth() }),
                labelHistory(index, record, mask),
              ].flat()
            : detailBlocks(index, card, mask, citations);
        await printLines(layOut(blocks, { width: outputWidth(UNWRAPPED) }));
      }
    }
  });
}
