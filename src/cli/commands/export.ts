import { fstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { statIfPresent } from '../../io/paths.ts';
import { AuditError } from '../../model/errors.ts';
import {
  assertPossible,
  describeExport,
  exportRows,
  exportToFile,
  outputPaths,
} from '../../export/export.ts';
import { type DatasetOptions, type ExportFormat } from '../../export/export-formats.ts';
import { withJudgedSessions } from '../../export/judged-sessions.ts';
import { isInput } from '../../export/overwriting.ts';
import { notice, print, withProgress } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { queryTextOf, selectedRows, storeOptionsOf, withStore } from '../reading.ts';

export interface ExportOptions extends CommonOptions, DatasetOptions {
  format: ExportFormat;
  output?: string;
}

/** Leaving through `exit` lets a draft be removed. Elsewhere a signal is left to kill, as a pipe can block a handler. */
function exitOnSignals(): void {
  for (const [signal, code] of [
    ['SIGHUP', 129],
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)
    process.once(signal, () => process.exit(code));
}

export async function run(paths: string[], options: ExportOptions): Promise<void> {
  const output = /^(?:-|\/dev\/(?:stdout|fd\/1)|\/proc\/self\/fd\/1)$/.test(options.output ?? '')
    ? undefined
    : options.output;
  assertPossible(options);
  if (options.split && !output) throw new AuditError('--split writes two files; name them with -o FILE');

  await withStore(storeOptionsOf(paths, options), async (store) => {
    const query = queryTextOf(options);
    const rows = await withJudgedSessions(store, await selectedRows(store, options), { ...options, query });
    const request = { ...options, rows, query };
    if (output) {
      const path = resolve(store.options.cwd, output);
      if (outputPaths(path, request).some((file) => statIfPresent(file)?.isFile() ?? true)) exitOnSignals();
      const result = await withProgress(() => 'exporting', exportToFile(store, request, path));
      return notice(`${outputPaths(output, request).join(', ')}: ${describeExport(request, result)}`);
    }
    if (isInput(store, fstatSync(1)))
      throw new AuditError('the output is redirected into the log itself; send it to another file');
    notice(describeExport(request, await exportRows(store, request, print)));
  });
}
