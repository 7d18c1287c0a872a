import { tagCounts } from '../../analysis/tag-counts.ts';
import { Labeller } from '../../labels/labeller.ts';
import { renameTag } from '../../labels/tagging.ts';
import { AuditError } from '../../model/errors.ts';
import { maskFor } from '../../render/card.ts';
import { tagLines } from '../../render/review.ts';
import { counted } from '../../text/format.ts';
import { notice, outputWidth, printJson, printLines } from '../io.ts';
import { withLabeller } from '../labelling.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStore } from '../reading.ts';
import { selectedReviewed } from '../reviewing.ts';

async function rename([from, to, ...paths]: string[], options: CommonOptions): Promise<void> {
  if (from === undefined || to === undefined)
    throw new AuditError("name both tags, as in 'auditlens tags rename flakey flaky'");
  await withLabeller(paths, options, async (labeller, store) => {
    const { entries, written } = renameTag(labeller, { from, to }, await selectedReviewed(store, options));
    notice(`renamed ${from} to ${to} on ${counted(entries, 'entry', 'entries')}`);
    return written;
  });
}

export async function run(operands: string[], options: CommonOptions): Promise<void> {
  if (operands[0] === 'rename') return rename(operands.slice(1), options);
  await withStore(storeOptionsOf(operands, options), async (store) => {
    const { actor } = await Labeller.open(store, options);
    const records = await selectedReviewed(store, options);
    const tags = tagCounts(store.index, records, actor);
    if (!options.json) await printLines(tagLines(maskFor(options.reveal)(tags), outputWidth(100)));
    else for (const tag of tags) await printJson(tag, options);
    if (tags.length === 0) notice("no tags; give one with 'auditlens label ID --label TAG'");
  });
}
