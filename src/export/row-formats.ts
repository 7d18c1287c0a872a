import { maskedStep } from '../formats/masked-step.ts';
import { keyOf } from '../model/hash.ts';
import type { Job } from '../io/job-pool.ts';
import { rawRows, type RawRow, type RowPack, type Unpacked } from '../index/row-packs.ts';
import { joinRow } from '../index/rows.ts';
import type { Step } from '../model/step.ts';
import { mayHoldSecret } from '../secrets/redact.ts';
import { printableJson } from '../text/json.ts';
import { escapeUnsafeJson } from '../text/visible.ts';
import { csvLines } from './csv.ts';
import { markdownSection } from './markdown.ts';

/** `revealed` is `jsonl` with its secrets, as `list --json --reveal` prints it. */
export type RowFormat = 'revealed' | 'jsonl' | 'csv' | 'markdown';

export interface Rendered {
  text: string;
  secrets: string[];
}

const jsonLine = ({ step, verdict, companions }: Unpacked): string =>
  `${printableJson(joinRow(step, verdict, companions))}\n`;

const ID_START = '{"id":"'.length;

/** A shortcut in front of `jsonLine`: a line as bd wrote it only needs to be told that it has no labels. */
function passedThrough({ bareLine, key }: RawRow, isRevealed: boolean): string | undefined {
  const line = bareLine?.toString() ?? '';
  const isAsIndexed = line.endsWith('}') && keyOf(line.slice(ID_START, line.indexOf('"', ID_START))) === key;
  if (!isAsIndexed || (!isRevealed && mayHoldSecret(line))) return undefined;
  return `${escapeUnsafeJson(line.slice(0, -1))},"verdict":null,"labels":[]}\n`;
}

function render({ pack, format }: { pack: RowPack; format: RowFormat }): Rendered {
  const secrets: string[] = [];
  const clean = (step: Step): Step =>
    format === 'revealed' ? step : maskedStep(step, (name) => secrets.push(name));
  const unpack = (row: RawRow): Unpacked => {
    const { step, verdict, companions } = row.unpack();
    return { step: clean(step), verdict, companions: companions.map(clean) };
  };
  if (format === 'csv') return { text: csvLines(Array.from(rawRows(pack), unpack)), secrets };
  const textOf = (row: RawRow): string =>
    format === 'markdown'
      ? markdownSection(unpack(row))
      : (passedThrough(row, format === 'revealed') ?? jsonLine(unpack(row)));
  return { text: Array.from(rawRows(pack), textOf).join(''), secrets };
}

export const renderRows: Job<{ pack: RowPack; format: RowFormat }, Rendered> = {
  name: 'render',
  run: render,
};
