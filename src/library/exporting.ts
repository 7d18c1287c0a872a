import { resolve } from 'node:path';
import { exportToFile } from '../export/export.ts';
import type { Store } from '../ingest/store.ts';
import { parseStrictly } from '../query/parse.ts';
import { selectAll } from '../query/select.ts';
import type { Exporting } from './exporting-types.ts';

export const exporting = (store: Store): Exporting => ({
  async export(format, path, { query = '' } = {}) {
    const rows = await selectAll(store, parseStrictly(query));
    await exportToFile(store, { format, rows, query }, resolve(store.options.cwd, path));
  },
});
