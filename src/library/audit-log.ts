import { LogIndex } from '../index/log-index.ts';
import type { Problem } from '../model/errors.ts';
import type { Row } from '../model/row.ts';
import { followMatches, type Matches } from '../query/follow.ts';
import { parseStrictly } from '../query/parse.ts';
import { resolveId, selectAll } from '../query/select.ts';
import type { Survey, SurveyOptions } from '../analysis/survey-types.ts';
import { survey } from '../analysis/survey.ts';
import { rowAt } from '../index/rows.ts';
import { Store } from '../ingest/store.ts';
import { rounded } from '../text/exact-json.ts';
import type { Exporting } from './exporting-types.ts';
import { exporting } from './exporting.ts';
import type { Reviewing } from './reviewing-types.ts';
import { reviewing } from './reviewing.ts';
import type { Tracing } from './tracing-types.ts';
import { tracing } from './tracing.ts';
import type { OpenOptions } from './open-options.ts';
import { contextOf } from './surroundings.ts';
import { sessionRowAt } from '../analysis/sessions.ts';
import type { SessionRow } from '../model/session-row.ts';
import { listed, orderOf } from '../query/order.ts';
import type { Scope } from '../query/plan.ts';

export interface ListOptions {
  /** Keeps the newest, or the first of a sort. */
  limit?: number;
  /** A field, by which the largest come first. */
  sort?: string;
  reverse?: boolean;
}

export interface FollowOptions {
  /** Gives the rows that are there already, before the new ones. */
  fromStart?: boolean;
  signal?: AbortSignal;
}

/** One or more sources, open as one timeline. Each call sees what has been appended since the last. */
export interface AuditLog extends Reviewing, Tracing, Exporting {
  /** The matching rows, oldest first. */
  query: (query?: string, options?: ListOptions) => Promise<Row[]>;
  /** The sessions in which a query matches, in the same way. */
  sessions: (query?: string, options?: ListOptions) => Promise<SessionRow[]>;
  /** The same rows one at a time, for a result too large to hold. */
  rows: (query?: string) => AsyncGenerator<Row>;
  /** The entry with this id, or with the only id that starts so. Rejects if there is none. */
  get: (id: string) => Promise<Row>;
  /** Matching rows as they arrive, until the loop is left, the signal aborts or the log is closed. */
  follow: (query?: string, options?: FollowOptions) => AsyncGenerator<Row>;
  stats: (query?: string, options?: SurveyOptions) => Promise<Survey>;
  problems: () => Promise<Problem[]>;
  close: () => void;
}

/** A row that `JSON.stringify` can take, as it cannot a bigint. */
const plainRow = (index: LogIndex, record: number): Row => rounded(rowAt(index, record));

/** Opens files, folders or, with no path, the log that `bd` would find. */
export async function openLog(
  paths: string | readonly string[] = [],
  options: OpenOptions = {},
): Promise<AuditLog> {
  const store = await Store.open({
    ...contextOf(options),
    paths: [paths].flat(),
    labelsFile: options.labels,
    transcripts: options.transcripts,
    allProjects: options.allProjects,
  });
  const closing = new AbortController();
  await store.load().catch((error: unknown) => {
    store.close();
    throw error;
  });

  const select = async (
    query = '',
    { limit, ...sorting }: ListOptions = {},
    scope?: Scope,
  ): Promise<Matches> => {
    const records = await selectAll(store, parseStrictly(query), scope);
    return { records: listed(store.index, records, { order: orderOf(sorting), limit }), index: store.index };
  };

  return {
    ...reviewing(store, options),
    ...tracing(store),
    ...exporting(store),
    async query(query, listing) {
      const { records, index } = await select(query, listing);
      return Array.from(records, (record) => plainRow(index, record));
    },
    async sessions(query, listing) {
      const { records, index } = await select(query, listing, { unit: 'sessions' });
      return Array.from(records, (record) => rounded(sessionRowAt(index, record)));
    },
    async *rows(query) {
      const { records, index } = await select(query);
      for (const record of records) yield plainRow(index, record);
    },
    get: (id) => resolveId(store, id, plainRow),
    follow(query = '', { fromStart = false, signal } = {}) {
      const until = AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]);
      const matches = followMatches(store, parseStrictly(query), { fromStart, signal: until });
      return (async function* (): AsyncGenerator<Row> {
        for await (const { index, records } of matches) {
          for (const record of records) yield plainRow(index, record);
        }
      })();
    },
    stats: async (query = '', asked = {}) => survey(store, query, (await select(query)).records, asked),
    async problems() {
      await store.load();
      return store.problems();
    },
    close() {
      closing.abort();
      store.close();
    },
  };
}
