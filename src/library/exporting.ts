import { resolve } from 'node:path';
import { assertPossible, exportToFile, outputPaths } from '../export/export.ts';
import { withJudgedSessions } from '../export/judged-sessions.ts';
import type { Store } from '../ingest/store.ts';
import { tally } from '../model/collections.ts';
import { parseStrictly } from '../query/parse.ts';
import { sampleOf, selectAll } from '../query/select.ts';
import type { Exporting } from './exporting-types.ts';

export const exporting = (store: Store): Exporting => ({
  async export(format, name, { query = '', sample, ...options } = {}) {
    assertPossible({ ...options, format });
    const matches = await selectAll(store, parseStrictly(query));
    const drawn =
      sample === undefined ? matches : sampleOf(store.index, matches, sample, options.seed ?? '0');
    const rows = await withJudgedSessions(store, drawn, { format, query, sample });
    const path = resolve(store.options.cwd, name);
    const { leftOut, secrets, ...counts } = await exportToFile(
      store,
      { ...options, format, rows, query },
      path,
    );
    const redacted = new Map<string, number>();
    for (const kind of secrets) tally(redacted, kind);
    return {
      paths: outputPaths(path, options),
      ...counts,
      leftOut: Object.fromEntries(leftOut),
      redacted: Object.fromEntries(redacted),
    };
  },
});
