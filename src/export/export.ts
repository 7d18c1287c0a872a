import { extname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { AuditError } from '../model/errors.ts';
import type { Store } from '../ingest/store.ts';
import { counted, grouped } from '../text/format.ts';
import { describeSecrets } from '../secrets/redact.ts';
import { Carrier } from './carrying.ts';
import { csvHeader } from './csv.ts';
import { arranged, type Side } from './dataset/arranging.ts';
import { Dataset } from './dataset/dataset.ts';
import {
  DATASETS,
  EXPORT_FORMATS,
  isRowFormat,
  NEEDS,
  type DatasetOptions,
  type ExportFormat,
} from './export-formats.ts';
import { wellFormedJson } from './messages.ts';
import { OutputFile } from './output-file.ts';
import { assertNotInput, assertReplaceable } from './overwriting.ts';
import { reportOf } from './report/report.ts';
import { renderedRows } from './rendered-rows.ts';

export interface ExportRequest extends DatasetOptions {
  format: ExportFormat;
  rows: Uint32Array;
  /** Named in a report. */
  query: string;
  /** The user has agreed to replace the output file, so only one that holds records is refused. */
  isConfirmed?: boolean;
}

export interface ExportResult {
  written: number;
  inTestSet: number;
  /** Examples with less context than the model had. */
  shortened: number;
  leftOut: Map<string, number>;
  secrets: string[];
}

type Write = (text: string, side: Side) => void | Promise<void>;

/** Streams an export to `write`. */
export async function exportRows(store: Store, request: ExportRequest, write: Write): Promise<ExportResult> {
  const { format, rows } = request;
  const result: ExportResult = { written: 0, inTestSet: 0, shortened: 0, leftOut: new Map(), secrets: [] };
  if (format === 'markdown') {
    await write(await reportOf(store, rows, request.query, (name) => result.secrets.push(name)), 'train');
    return { ...result, written: rows.length };
  }
  if (isRowFormat(format)) {
    if (format === 'csv') await write(csvHeader(), 'train');
    const carrier = format === 'jsonl' ? new Carrier(store.index, rows) : undefined;
    for await (const { text, secrets } of renderedRows(store, rows, format, carrier)) {
      for (const name of secrets) result.secrets.push(name);
      await write(format === 'jsonl' ? wellFormedJson(text) : text, 'train');
    }
    return { ...result, written: rows.length };
  }
  const dataset = new Dataset(store, rows, { ...request, format });
  for await (const { text, count, side } of arranged(dataset, request)) {
    result.written += count;
    if (side === 'test') result.inTestSet += count;
    await write(text, side);
  }
  const { shortened, leftOut, secrets } = dataset;
  return { ...result, shortened, leftOut, secrets };
}

/** The files that an export writes: the one named, or with a split `NAME.train.EXT` and `NAME.test.EXT`. */
export function outputPaths(path: string, { split }: Pick<ExportRequest, 'split'>): string[] {
  const extension = extname(path);
  return split
    ? ['train', 'test'].map((set) => `${path.slice(0, path.length - extension.length)}.${set}${extension}`)
    : [path];
}

/** A loader refuses an empty file. */
function assertBothSides({ split }: ExportRequest, { written, inTestSet }: ExportResult): void {
  if (!split || (inTestSet > 0 && inTestSet < written)) return;
  throw new AuditError(
    `a split of ${split} leaves the ${inTestSet ? 'training' : 'test'} file empty: ${counted(written, 'example')} in all, ` +
      'and those of one prompt or session stay together; label more, or try another share or seed',
  );
}

/** Refuses options that cannot be met, before any work is done. */
export function assertPossible({ format, split, context }: Omit<ExportRequest, 'rows' | 'query'>): void {
  if (!Object.hasOwn(EXPORT_FORMATS, format))
    throw new AuditError(`${format} is no format; choose ${Object.keys(EXPORT_FORMATS).join(', ')}`);
  if (split !== undefined && isRowFormat(format))
    throw new AuditError(`a split is for datasets, and ${format} is not one`);
  if (split !== undefined && !(split > 0 && split < 1))
    throw new AuditError('a split must lie between 0 and 1, as 0.1 does');
  if (context !== undefined && !(context >= 0))
    throw new AuditError('the context must be a number of characters');
}

/** An export with nothing in it is an error, so that it never replaces a good file or passes for a new one. */
export async function exportToFile(
  store: Store,
  request: ExportRequest,
  path: string,
): Promise<ExportResult> {
  const paths = outputPaths(path, request);
  for (const output of paths) assertNotInput(store, output);
  const files: OutputFile[] = [];
  try {
    for (const output of paths) files.push(new OutputFile(output));
    const result = await exportRows(store, request, (text, set) =>
      files[set === 'test' ? 1 : 0]!.write(text),
    );
    if (result.written === 0) throw new AuditError(describeExport(request, result));
    assertBothSides(request, result);
    for (const file of files) await file.flush();
    const { env } = store.options;
    const drafts = files.flatMap(({ draft }) => draft ?? []);
    for (const output of paths)
      await assertReplaceable(output, { drafts, env, isConfirmed: request.isConfirmed });
    // A Ctrl-C that is waiting is handled here, while the old files still stand.
    await nextTurn();
    for (const file of files) file.commit(env);
    return result;
  } finally {
    for (const file of files) file.discard();
  }
}

export function describeExport(
  { format, rows, split }: ExportRequest,
  { written, inTestSet, shortened, leftOut, secrets }: ExportResult,
): string {
  const causes = Array.from(leftOut, ([cause, count]) => `${grouped(count)} ${cause}`).join(', ');
  const why =
    rows.length === 0 || isRowFormat(format)
      ? 'no entry matches'
      : `${format} needs ${NEEDS[DATASETS[format].method]}`;
  const halves = split ? ` (${grouped(written - inTestSet)} train, ${grouped(inTestSet)} test)` : '';
  const outcome =
    written === 0
      ? `nothing to export: ${why}`
      : `exported ${counted(written, isRowFormat(format) ? 'row' : 'example')}${halves}`;
  return [
    outcome,
    shortened > 0 &&
      `${grouped(shortened)} with ${shortened === 1 ? 'its' : 'their'} context shortened (--context)`,
    causes && `left out ${causes}`,
    secrets.length > 0 && describeSecrets(secrets),
  ]
    .filter(Boolean)
    .join('; ');
}
