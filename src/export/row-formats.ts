import type { Carried } from '../formats/beads/exported-row.ts';
import { maskedStep } from '../formats/masked-step.ts';
import { keyOf } from '../model/hash.ts';
import type { Job } from '../io/job-pool.ts';
import { rawRows, type RawRow, type RowPack } from '../index/row-packs.ts';
import { joinRow, type Joined } from '../index/rows.ts';
import type { Step } from '../model/step.ts';
import { mayHoldSecret, redact } from '../secrets/redact.ts';
import { printableJson } from '../text/json.ts';
import { escapeUnsafeJson } from '../text/visible.ts';
import { carryingRow } from './carrying.ts';
import { csvLines } from './csv.ts';

/** `revealed` is `jsonl` with its secrets, as `list --json --reveal` prints it. */
export type RowFormat = 'revealed' | 'jsonl' | 'csv';

export interface Rendered {
  text: string;
  secrets: string[];
}

const jsonLine = (joined: Joined): string => `${printableJson(joinRow(joined))}\n`;

export interface RowsInput {
  pack: RowPack;
  format: RowFormat;
  /** For an export that is to open again whole: what rows carry, by their keys. */
  carried?: Map<number, Carried>;
}

const ID_START = '{"id":"'.length;

/** A shortcut in front of `jsonLine`: a line as bd wrote it only needs to be told that it has no labels. */
function passedThrough({ bareLine, key, signals }: RawRow, isRevealed: boolean): string | undefined {
  const line = bareLine?.toString() ?? '';
  const isAsIndexed = line.endsWith('}') && keyOf(line.slice(ID_START, line.indexOf('"', ID_START))) === key;
  if (!isAsIndexed || (!isRevealed && mayHoldSecret(line))) return undefined;
  const flags = signals.length > 0 ? `,"signals":${JSON.stringify(signals)}` : '';
  return `${escapeUnsafeJson(line.slice(0, -1))}${flags},"verdict":null,"labels":[]}\n`;
}

function render({ pack, format, carried }: RowsInput): Rendered {
  const secrets: string[] = [];
  const onSecret = (name: string): number => secrets.push(name);
  const clean = (step: Step): Step => (format === 'revealed' ? step : maskedStep(step, onSecret));
  const masked = ({ step, companions, ...known }: Joined): Joined => ({
    ...known,
    step: clean(step),
    companions: companions.map(clean),
  });
  const unpack = (row: RawRow): Joined => masked(row.unpack());
  if (format === 'csv') return { text: csvLines(Array.from(rawRows(pack), unpack)), secrets };
  const carryingLine = (row: RawRow): string => {
    const own = row.unpack();
    return `${printableJson(carryingRow(own, masked(own), redact(carried?.get(row.key), onSecret)))}\n`;
  };
  const textOf = (row: RawRow): string => {
    const line = carried?.has(row.key) ? undefined : passedThrough(row, format === 'revealed');
    return line ?? (carried ? carryingLine(row) : jsonLine(unpack(row)));
  };
  return { text: Array.from(rawRows(pack), textOf).join(''), secrets };
}

export const renderRows: Job<RowsInput, Rendered> = {
  name: 'render',
  run: render,
};
