import { CAUSE_TEXTS, type CauseKind } from '../../model/causes.ts';
import type { Card } from '../../render/card.ts';
import type { GroupRow } from '../../render/groups.ts';
import { rate } from '../../render/measure.ts';
import { grouped, localTime } from '../../text/format.ts';
import { dotted, fit, gap, span, truncate, type Line } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import { wrap } from '../../text/wrap.ts';
import type { Size } from '../frame.ts';

interface Selected {
  fields: readonly string[];
  row: GroupRow;
  /** Its newest entry. */
  example: Card | undefined;
  /** What the table leaves out. */
  remark: string;
}

const LABEL_CELLS = 9;

const moment = (time: string): string => localTime(Date.parse(time)).slice(0, 16);

function exampleLine(fields: readonly string[], { step, description }: Card, cells: number): Line {
  const kind = fields.find((field): field is CauseKind => field in CAUSE_TEXTS);
  const text = kind ? CAUSE_TEXTS[kind](step) : description.summary;
  return dotted(
    span(step.issues?.[0] ?? description.subject ?? '', 'name'),
    !kind && description.lead,
    span(oneLine(text.slice(0, cells))),
  );
}

/** Under the table: when the selected group was seen, what its columns may have had no room for, and an example. */
export function groupDetail({ fields, row, example, remark }: Selected, { width, height }: Size): Line[] {
  const { first_seen: first, last_seen: last, count, failed = 0, signals = {} } = row;
  const room = width - LABEL_CELLS - 3;
  const labelled = (label: string, line: Line): Line[] =>
    Array.from(line.length > 0 ? wrap(line, room) : [], (piece, at) => [
      gap(2),
      ...fit([span(at === 0 ? label : '', 'dim')], LABEL_CELLS),
      ...piece,
    ]);
  const share = (name: string, part: number, tone: 'bad' | 'warn'): Line =>
    part > 0 ? [span(`${grouped(part)} ${name}`, tone), span(` ${rate(part / count)}`, 'dim')] : [];
  const findings = dotted(
    !fields.includes('error') && share('failed', failed, 'bad'),
    ...Object.entries(signals).map(([name, part]) => share(name, part, 'warn')),
  );
  const seen = first && last ? [span([...new Set([first, last].map(moment))].join(' to '))] : [];
  const rule = `─${remark && ` ${remark} `}`.padEnd(width, '─').slice(0, width);
  return [
    [span(rule, 'dim')],
    ...labelled('Seen', seen),
    ...labelled('Of these', truncate(findings, room)),
    ...labelled('Example', example ? exampleLine(fields, example, room * height) : []),
  ].slice(0, height);
}
