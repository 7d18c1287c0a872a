import { sessionRowAt } from '../../analysis/sessions.ts';
import { maskedStep } from '../../formats/masked-step.ts';
import { sessionLines } from '../../render/sessions.ts';
import { outputWidth, printJson, printLines } from '../io.ts';
import type { ListingOptions } from '../options.ts';
import { listedRows, transcriptOptionsOf, withStore } from '../reading.ts';

export async function run(paths: string[], options: ListingOptions): Promise<void> {
  await withStore(transcriptOptionsOf(paths, options), async (store) => {
    const records = await listedRows(store, options, 'sessions');
    const { index } = store;
    const sessions = Array.from(records, (record) => {
      const step = index.require(record);
      return sessionRowAt(index, record, options.reveal ? step : maskedStep(step));
    });
    if (options.json) for (const session of sessions) await printJson(session, options);
    else if (sessions.length > 0)
      await printLines(sessionLines(sessions, index.valuesOf('run'), outputWidth()));
  });
}
