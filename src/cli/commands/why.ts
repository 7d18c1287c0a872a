import { explain } from '../../analysis/why/explain.ts';
import type { Explanation } from '../../analysis/why/explanation.ts';
import type { Store, StoreOptions } from '../../ingest/store.ts';
import { whyOf } from '../../library/tracing.ts';
import { maskFor } from '../../render/card.ts';
import { layOut, UNWRAPPED } from '../../render/layout.ts';
import { explanationBlocks } from '../../render/why.ts';
import { counted } from '../../text/format.ts';
import { notice, outputWidth, printJson, printLines, withProgress } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStore } from '../reading.ts';

/** With no log named, this project's transcripts, and its Beads log if it has one, since a close may be asked about. */
function sourceOf(paths: readonly string[], options: CommonOptions): StoreOptions {
  const source = storeOptionsOf(paths, options);
  return { ...source, transcripts: source.transcripts || source.paths.length === 0 };
}

export function printExplanation(explanation: Explanation, options: CommonOptions): Promise<void> {
  if (options.json) return printJson(whyOf(explanation), options);
  const blocks = explanationBlocks(explanation, maskFor(options.reveal));
  return printLines(layOut(blocks, { width: outputWidth(UNWRAPPED) }));
}

export function withExplanation(
  [target, ...paths]: string[],
  options: CommonOptions,
  show: (explanation: Explanation, store: Store) => Promise<void>,
): Promise<void> {
  return withStore(sourceOf(paths, options), async (store) => {
    const explanation = await withProgress(() => 'tracing', explain(store, target!));
    if (store.problemCount > 0)
      notice(`${counted(store.problemCount, 'problem')} in the input; 'auditlens check' lists them`);
    await show(explanation, store);
  });
}

export const run = (operands: string[], options: CommonOptions): Promise<void> =>
  withExplanation(operands, options, (explanation) => printExplanation(explanation, options));
