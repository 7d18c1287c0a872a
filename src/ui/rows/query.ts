import { counted, grouped, percent } from '../../text/format.ts';
import { dotted, lineWidth, span, spread, type Line } from '../../text/line.ts';
import type { ListModel, QueryModel } from '../frame.ts';
import { fieldRow } from './field.ts';

/** While a query is edited, it has at least this much room. */
const LEAST_FIELD_CELLS = 16;

function tallyOf({ tally }: QueryModel, row: number): Line {
  if (tally.type === 'place')
    return tally.rows > 0 ? [span(`${grouped(tally.row + 1)}/${grouped(tally.rows)}`, 'dim')] : [];
  if (tally.type === 'searching')
    return [
      span(`searching ${percent(Math.min(0.99, tally.progress))}, ${grouped(tally.matches)} so far`, 'warn'),
    ];
  return dotted(
    tally.done > 0 && span(`${grouped(tally.done)}/${grouped(tally.total)} done`, 'dim'),
    span(counted(tally.matches, 'match', 'matches')),
    tally.matches > 1 && span(`row ${grouped(row + 1)}`, 'dim'),
  );
}

export function queryRow({ query, row }: ListModel, width: number): Line {
  const { text, field, modes } = query;
  const right = dotted(...modes.map((mode) => span(mode, 'warn')), tallyOf(query, row));
  if (field) {
    const shown = lineWidth(right) < width - LEAST_FIELD_CELLS ? right : [];
    return spread(fieldRow(field, width - lineWidth(shown) - 1), shown, width);
  }
  const left = text ? [span('/ ', 'accent'), span(text, 'bold')] : [span('/ to search, f to filter', 'dim')];
  return spread(left, right, width);
}
