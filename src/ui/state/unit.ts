import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { parseQuery } from '../../query/parse.ts';

/** What the rows of the list are. */
export type Unit = 'entries' | 'sessions';

/** Rows are counted before they are put in their sessions. A transcript is sure to have one, and a log with some is likely to. */
function awaitsSessions(index: LogIndex): boolean {
  const hasNone = (record: number): boolean =>
    index.isRow(record) && index.valueOf('run', record) === '' && !index.labels.isLabel(record);
  return (
    (index.sessions.rowCount > 0 || index.origins.some(({ home }) => home.type === 'private')) &&
    !index.timeline.all.some(hasNone)
  );
}

/** Sessions if everything that is open belongs to one, unless the query asks for a kind of entry. */
export function openingUnit({ index, isLoading }: Store, query: string): Unit {
  const { sessions, rowCount, labels } = index;
  const isAllInSessions =
    (sessions.rowCount > 0 && sessions.rowCount >= rowCount - labels.orphanCount) ||
    (isLoading && awaitsSessions(index));
  return isAllInSessions && !parseQuery(query).terms.some(({ field }) => field === 'kind')
    ? 'sessions'
    : 'entries';
}

/** The keys of the entries in some sessions, or of the sessions that hold some entries. */
export function keysIn(unit: Unit, index: LogIndex, others: Iterable<number>): Set<number> {
  const { sessions } = index;
  const records = Array.from(others, (key) => index.findKey(key))
    .filter((record) => record >= 0 && sessions.of(record) >= 0)
    .flatMap((record) => (unit === 'sessions' ? sessions.of(record) : Array.from(sessions.rowsOf(record))));
  return new Set(records.map((record) => index.keyOf(record)));
}

/** All the rows of some sessions, oldest first. */
export function rowsOfSessions(index: LogIndex, sessions: Uint32Array): Uint32Array {
  const rows = Array.from(sessions).flatMap((session) => Array.from(index.sessions.rowsOf(session)));
  return Uint32Array.from(rows).toSorted(index.compare);
}
