import { LogIndex } from '../index/log-index.ts';
import { sightingOf } from '../labels/sighting.ts';
import type { Entry } from '../model/entry.ts';
import { AuditError, type Problem } from '../model/errors.ts';
import type { Row } from '../model/row.ts';
import { followMatches, type Matches } from '../query/follow.ts';
import { parseStrictly } from '../query/parse.ts';
import { resolveId, selectAll } from '../query/select.ts';
import type { Stats } from '../analysis/figures.ts';
import { statsOf } from '../analysis/stats.ts';
import { Labeller } from '../labels/labeller.ts';
import { rowAt } from '../index/rows.ts';
import { Store } from '../ingest/store.ts';
import { rounded } from '../text/exact-json.ts';
import { announceSecrets, contextOf, type Surroundings } from './surroundings.ts';

export interface OpenOptions extends Surroundings {
  /** Keeps labels in this file. */
  labels?: string;
  /** Adds this project's Claude Code and Codex transcripts. */
  transcripts?: boolean;
  readOnly?: boolean;
}

export interface LabelOptions {
  reason?: string;
  /** A better answer, on a `bad` label. */
  correction?: string;
  actor?: string;
}

export interface FollowOptions {
  /** Gives the rows that are there already, before the new ones. */
  fromStart?: boolean;
  signal?: AbortSignal;
}

/** One or more sources, open as one timeline. Each call sees what has been appended since the last. */
export interface AuditLog {
  /** The matching rows, oldest first. `limit` keeps the newest. */
  query: (query?: string, options?: { limit?: number }) => Promise<Row[]>;
  /** The same rows one at a time, for a result too large to hold. */
  rows: (query?: string) => AsyncGenerator<Row>;
  /** The entry with this id, or with the only id that starts so. Rejects if there is none. */
  get: (id: string) => Promise<Row>;
  /** Matching rows as they arrive, until the loop is left, the signal aborts or the log is closed. */
  follow: (query?: string, options?: FollowOptions) => AsyncGenerator<Row>;
  /** Appends a label, and gives it as it was written. */
  label: (id: string, label: string, options?: LabelOptions) => Promise<Entry>;
  stats: (query?: string) => Promise<Stats>;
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
  });
  const closing = new AbortController();
  await store.load().catch((error: unknown) => {
    store.close();
    throw error;
  });

  const select = async (query = ''): Promise<Matches> => ({
    records: await selectAll(store, parseStrictly(query)),
    index: store.index,
  });

  return {
    async query(query, { limit = Infinity } = {}) {
      const { records, index } = await select(query);
      return Array.from(records.subarray(Math.max(0, records.length - limit)), (record) =>
        plainRow(index, record),
      );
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
    label: (id, label, { actor = options.actor, ...judgement } = {}) =>
      announceSecrets(async (onSecret) => {
        if (!label) throw new AuditError('a label is required');
        const labeller = await Labeller.open(store, { actor, readOnly: options.readOnly, onSecret });
        labeller.assertOpen();
        return labeller.label([await resolveId(store, id, sightingOf)], { ...judgement, label })[0]!;
      }),
    async stats(query) {
      const { records, index } = await select(query);
      return statsOf(index, records);
    },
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
