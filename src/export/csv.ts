import { stringify } from 'csv-stringify/sync';
import { entryOf } from '../model/beads-shape.ts';
import { unknownFields } from '../model/entry.ts';
import { reasonOf } from '../model/step-text.ts';
import { is, type Label, type Step } from '../model/step.ts';
import { toJson } from '../text/exact-json.ts';
import { isBlank } from '../text/json.ts';
import { visibleLines } from '../text/visible.ts';
import type { Joined } from '../index/rows.ts';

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
  'field',
  'old_value',
  'new_value',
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

function cellsOf({ step, verdict, companions }: Joined): unknown[] {
  const entry = entryOf(step);
  const labels = companions.filter((label) => is(label, 'label'));
  const change = is(step, 'change') ? step.body : undefined;
  const extra = { ...unknownFields(entry), ...entry.extra };
  const each = (part: (label: Step<Label>) => string | undefined, separator: string): string =>
    labels.some(part) ? labels.map((label) => part(label) ?? '').join(separator) : '';
  const cells = [
    ...ENTRY_COLUMNS.map((column) => entry[column]),
    change?.field,
    change?.from,
    change?.to,
    reasonOf(step),
    entry.parent_id,
    entry.label,
    isBlank(extra) ? '' : toJson(extra),
    verdict,
    each((label) => label.body.value, '; '),
    each((label) => label.actor, '; '),
    each((label) => label.body.reason, '\n'),
    each((label) => label.body.correction, '\n'),
  ];
  // Some spreadsheets trim a cell before they look for a formula in it.
  return cells.map((cell) =>
    typeof cell === 'string' ? visibleLines(cell).replace(/^(?=\s+[=+@-])/, "'") : cell,
  );
}

export const csvLines = (rows: readonly Joined[]): string => stringify(rows.map(cellsOf), OPTIONS);
