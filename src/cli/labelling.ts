import type { Store } from '../ingest/store.ts';
import { Labeller } from '../labels/labeller.ts';
import type { Entry } from '../model/entry.ts';
import { printWritten, type BdOutputOptions } from './bd-output.ts';
import { notice } from './io.ts';
import type { CommonOptions } from './options.ts';
import { storeOptionsOf, withStoreForId } from './reading.ts';

/** Runs a command that writes labels, and prints those that it wrote as bd does. */
export async function withLabeller(
  paths: readonly string[],
  options: CommonOptions & BdOutputOptions,
  write: (labeller: Labeller, store: Store) => Promise<Entry[]>,
): Promise<void> {
  await withStoreForId(storeOptionsOf(paths, options), async (store) => {
    const secrets: string[] = [];
    const labeller = await Labeller.open(store, {
      ...options,
      onSecret: (name) => secrets.push(name),
      onWarning: notice,
    });
    labeller.assertOpen();
    const results = (await write(labeller, store)).map(({ id, label, parent_id }) => ({
      id,
      label,
      parent_id,
    }));
    await printWritten(results, { options, settings: labeller.settings, secrets });
  });
}
