import { FIELDS } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Store } from '../ingest/store.ts';
import { parseQuery } from '../query/parse.ts';
import { selectAll } from '../query/select.ts';
import { stateNamed, type Term } from '../query/terms.ts';
import { isRowFormat, type ExportFormat } from './export-formats.ts';

function asksForLabel({ field, isNegated, values }: Term): boolean {
  if (field === undefined || isNegated) return false;
  if (field === 'is')
    return values.some(({ text }) => ['labelled', 'disputed'].includes(stateNamed(text) ?? ''));
  return field === 'verdict'
    ? values.some(({ text }) => !/^none$/i.test(text))
    : 'isOfLabels' in FIELDS[field];
}

/** The labelled sessions that some records are, or are in. One that is a row itself counts as a row. */
export function labelledSessionsOf(index: LogIndex, records: Uint32Array): number[] {
  const reached = new Set(index.hasValues('run') ? records.map((record) => index.sessions.of(record)) : []);
  return index.sessions.all.filter((one) => reached.has(one) && !index.isRow(one) && index.isLabelled(one));
}

/** The rows, and the sessions whose own labels the query asks for: `verdict:good` finds no row in a good session. */
export async function withJudgedSessions(
  store: Store,
  rows: Uint32Array,
  { format, query, sample }: { format: ExportFormat; query: string; sample?: number },
): Promise<Uint32Array> {
  const { index } = store;
  const isJudged = (record: number): boolean => index.isLabelled(record) && !index.isRow(record);
  const sessions = index.sessions.all.filter(isJudged);
  const parsed = parseQuery(query);
  const only = new Set(sessions.map((record) => index.keyOf(record)));
  const isAsked = sessions.length > 0 && sample === undefined && parsed.terms.some(asksForLabel);
  const asked = isAsked ? await selectAll(store, parsed, { withLabels: true, only }) : [];
  // An export that opens again carries a session on its rows, and a table has a row for it.
  const more =
    format === 'jsonl'
      ? Array.from(asked).flatMap((session) => [...index.sessions.rowsOf(session)])
      : [...asked, ...(format === 'csv' && sessions.length > 0 ? labelledSessionsOf(index, rows) : [])];
  if (more.length === 0) return rows;
  return Uint32Array.from(
    isRowFormat(format) && format !== 'markdown'
      ? [...new Set([...more, ...rows])].toSorted(index.compare)
      : [...more, ...rows],
  );
}
