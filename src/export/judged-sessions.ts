import { FIELDS } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Store } from '../ingest/store.ts';
import { parseQuery } from '../query/parse.ts';
import { selectAll } from '../query/select.ts';
import { stateNamed, type Term } from '../query/terms.ts';
import type { ExportFormat } from './export-formats.ts';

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
  const isWanted =
    format !== 'jsonl' && format !== 'csv' && sample === undefined && parsed.terms.some(asksForLabel);
  if (!isWanted || sessions.length === 0) return rows;
  const only = new Set(sessions.map((record) => index.keyOf(record)));
  return Uint32Array.from([...(await selectAll(store, parsed, { withLabels: true, only })), ...rows]);
}
