import { stringify } from 'csv-stringify/sync';
import { unknownFields, type Entry } from '../model/entry.ts';
import { correctionOf } from '../model/entry-text.ts';
import { reasonOf } from '../model/facts.ts';
import type { Unpacked } from '../index/row-packs.ts';
import { toJson } from '../text/exact-json.ts';
import { isBlank } from '../text/json.ts';
import { visibleLines } from '../text/visible.ts';

const ENTRY_COLUMNS = [
  'id',
  'created_at',
  'kind',
  'actor',
  'issue_id',
  'model',
  'tool_name',
  'exit_code',
  'prompt',
  'response',
  'error',
] as const;
const COLUMNS = [
  ...ENTRY_COLUMNS,
  'reason',
  'parent_id',
  'label',
  'extra',
  'verdict',
  'labels',
  'reviewers',
  'reasons',
  'corrections',
];
const OPTIONS = { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\n;\t]/ } as const;

/** The byte order mark makes Excel read the file as UTF-8. */
export const csvHeader = (): string => stringify([COLUMNS], { ...OPTIONS, bom: true });

function cellsOf({ entry, verdict, companions: labels }: Unpacked): unknown[] {
  const extra = { ...unknownFields(entry), ...entry.extra };
  const each = (part: (label: Entry) => string | undefined, separator: string): string =>
    labels.some(part) ? labels.map((label) => part(label) ?? '').join(separator) : '';
  const cells = [
    ...ENTRY_COLUMNS.map((column) => entry[column]),
    reasonOf(entry),
    entry.parent_id,
    entry.label,
    isBlank(extra) ? '' : toJson(extra),
    verdict,
    each((label) => label.label, '; '),
    each((label) => label.actor, '; '),
    each((label) => label.reason, '\n'),
    each(correctionOf, '\n'),
  ];
  // Some spreadsheets trim a cell before they look for a formula in it.
  return cells.map((cell) =>
    typeof cell === 'string' ? visibleLines(cell).replace(/^(?=\s+[=+@-])/, "'") : cell,
  );
}

export const csvLines = (rows: readonly Unpacked[]): string => stringify(rows.map(cellsOf), OPTIONS);
