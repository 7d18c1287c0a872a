import { extname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { AuditError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import { packRows, type RowPack } from '../index/row-packs.ts';
import type { Store } from '../ingest/store.ts';
import { counted, grouped } from '../text/format.ts';
import { describeSecrets, redact } from '../secrets/redact.ts';
import { csvHeader } from './csv.ts';
import { Dataset } from './datasets.ts';
import { isRowFormat, type ExportFormat } from './export-formats.ts';
import { markdownHeader } from './markdown.ts';
import { wellFormedJson } from './messages.ts';
import { OutputFile } from './output-file.ts';
import { assertNotInput, assertReplaceable } from './overwriting.ts';
import { renderRows, type Rendered, type RowFormat } from './row-formats.ts';
import { statsOf } from '../analysis/stats.ts';

export interface ExportRequest {
  format: ExportFormat;
  rows: Uint32Array;
  /** Named in a report. */
  query: string;
  provenance?: boolean;
  /** The share of prompts that go to the test set. */
  testShare?: number;
  seed?: string;
  /** The user has agreed to replace the output file, so only one that holds records is refused. */
  isConfirmed?: boolean;
}

export interface ExportResult {
  written: number;
  inTestSet: number;
  leftOut: Map<string, number>;
  secrets: string[];
}

type Write = (text: string, set: 'train' | 'test') => void | Promise<void>;

/** Some rows as text, in order, a piece at a time. */
export async function* renderedRows(
  { index, pool }: Store,
  rows: ArrayLike<number>,
  format: RowFormat,
): AsyncGenerator<Rendered> {
  function* inputs(): Generator<{ pack: RowPack; format: RowFormat }> {
    for (const pack of packRows(index, rows)) yield { pack, format };
  }
  for await (const [rendered] of pool.map(renderRows, inputs())) yield rendered;
}

/** Streams an export to `write`. */
export async function exportRows(store: Store, request: ExportRequest, write: Write): Promise<ExportResult> {
  const { format, rows, testShare = 0, seed = '0' } = request;
  const result: ExportResult = { written: 0, inTestSet: 0, leftOut: new Map(), secrets: [] };
  if (isRowFormat(format)) {
    if (format === 'csv') await write(csvHeader(), 'train');
    if (format === 'markdown')
      await write(markdownHeader(redact(statsOf(store.index, rows)), redact(request.query)), 'train');
    for await (const { text, secrets } of renderedRows(store, rows, format)) {
      for (const name of secrets) result.secrets.push(name);
      await write(format === 'jsonl' ? wellFormedJson(text) : text, 'train');
    }
    return { ...result, written: rows.length };
  }
  const dataset = new Dataset(store.index, store.pool, {
    ...result,
    format,
    withProvenance: Boolean(request.provenance),
  });
  for await (const lines of dataset.lines(rows)) {
    const texts = { train: '', test: '' };
    for (const { text, promptKey } of lines) {
      const isTest = testShare > 0 && keyOf(`${seed} ${promptKey}`) / 2 ** 53 < testShare;
      texts[isTest ? 'test' : 'train'] += text;
      result.inTestSet += Number(isTest);
    }
    result.written += lines.length;
    for (const set of ['train', 'test'] as const) if (texts[set]) await write(texts[set], set);
  }
  return result;
}

/** The files that an export writes: the one named, or with a split `NAME.train.EXT` and `NAME.test.EXT`. */
export function outputPaths(path: string, { testShare }: Pick<ExportRequest, 'testShare'>): string[] {
  const extension = extname(path);
  return testShare
    ? ['train', 'test'].map((set) => `${path.slice(0, path.length - extension.length)}.${set}${extension}`)
    : [path];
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

const NEEDS = {
  sft: 'an entry with a prompt and a response labelled good, or a correction (key c)',
  kto: 'an entry with a prompt and a response labelled good or bad',
  dpo: 'a good and a bad answer to the identical prompt, or a correction (key c)',
};

export function describeExport(
  { format, rows, testShare }: ExportRequest,
  { written, inTestSet, leftOut, secrets }: ExportResult,
): string {
  const causes = Array.from(leftOut, ([cause, count]) => `${grouped(count)} ${cause}`).join(', ');
  const why =
    rows.length === 0 || isRowFormat(format)
      ? 'no entry matches'
      : `${format} needs ${NEEDS[format === 'openai-dpo' ? 'dpo' : format]}`;
  const split = testShare ? ` (${grouped(written - inTestSet)} train, ${grouped(inTestSet)} test)` : '';
  const outcome =
    written === 0
      ? `nothing to export: ${why}`
      : `exported ${counted(written, isRowFormat(format) ? 'row' : 'example')}${split}`;
  return [outcome, causes && `left out ${causes}`, secrets.length > 0 && describeSecrets(secrets)]
    .filter(Boolean)
    .join('; ');
}
