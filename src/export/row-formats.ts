import { keyOf } from '../model/hash.ts';
import type { Job } from '../io/job-pool.ts';
import { CANONICAL } from '../index/flags.ts';
import { rawRows, unpack, type RawRow, type RowPack, type Unpacked } from '../index/row-packs.ts';
import { joinRow } from '../index/rows.ts';
import { printableJson } from '../text/json.ts';
import { escapeUnsafeJson } from '../text/visible.ts';
import { redact } from '../secrets/redact.ts';
import { csvLines } from './csv.ts';
import { markdownSection } from './markdown.ts';

/** `stored` is `jsonl` with the values unchanged, as `list --json` prints it. */
export type RowFormat = 'stored' | 'jsonl' | 'csv' | 'markdown';

export interface Rendered {
  text: string;
  secrets: string[];
}

const jsonLine = ({ entry, verdict, companions }: Unpacked): string =>
  `${printableJson(joinRow(entry, verdict, companions))}\n`;

const ID_START = '{"id":"'.length;

/** A shortcut in front of `jsonLine`: a line as bd wrote it only needs its labels added. */
function storedLine(row: RawRow): string {
  const line = row.flags & CANONICAL && row.companions.length === 0 ? row.body.toString() : '';
  const isAsIndexed =
    line.endsWith('}') && keyOf(line.slice(ID_START, line.indexOf('"', ID_START))) === row.key;
  return isAsIndexed
    ? `${escapeUnsafeJson(line.slice(0, -1))},"verdict":null,"labels":[]}\n`
    : jsonLine(unpack(row));
}

function render({ pack, format }: { pack: RowPack; format: RowFormat }): Rendered {
  if (format === 'stored') return { text: Array.from(rawRows(pack), storedLine).join(''), secrets: [] };
  const secrets: string[] = [];
  const clean = ({ entry, companions, ...rest }: Unpacked): Unpacked => ({
    ...rest,
    ...redact({ entry, companions }, (name) => secrets.push(name)),
  });
  const rows = Array.from(rawRows(pack), (row) => clean(unpack(row)));
  const text =
    format === 'csv' ? csvLines(rows) : rows.map(format === 'markdown' ? markdownSection : jsonLine).join('');
  return { text, secrets };
}

export const renderRows: Job<{ pack: RowPack; format: RowFormat }, Rendered> = {
  name: 'render',
  run: render,
};
