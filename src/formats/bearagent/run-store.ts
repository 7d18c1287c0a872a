import { dirname } from 'node:path';
import type { Problem } from '../../model/errors.ts';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { atStart, type JsonFile } from '../../io/json/json-file.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { Database } from '../../io/sqlite.ts';
import { toEvent, type History, type RunEvent } from './events.ts';

export interface Span {
  after?: number;
  limit?: number;
  /** Keeps the conversation that each model request repeats, which is most of a store. */
  whole?: boolean;
}

/** Somewhere that runs are kept: BearAgent's database, or saved pages of events. */
export interface RunStore {
  /** Each run with a mark that changes when it does, the newest first. Empty if nothing changed since the last call. */
  changedRuns: () => Iterable<[runId: string, mark: number, progress: number]>;
  runsStartingWith: (prefix: string) => string[];
  history: (runId: string, span?: Span) => History;
  pathOf: (runId: string) => string;
  problems: Problem[];
  isReplaced: () => boolean;
  folders: string[];
  close: () => void;
}

const COLUMNS = [
  'event_id',
  'run_id',
  'sequence',
  'event_type',
  'schema_version',
  'occurred_at',
  'causation_id',
  'correlation_id',
];
/** A run's first request is among these, and has the list of tools that the others repeat. */
const EARLY_EVENTS = 4;
const WITHOUT_CONVERSATION = `iif(event_type = 'ModelCallRequested' AND json_valid(payload_json),
  json_remove(payload_json, '$.request.messages', iif(sequence > ${EARLY_EVENTS}, '$.request.tools', '$.request.messages')) || '', payload_json)`;
const FIRST_RUNS = 20;

export const holdsEvents = (tables: Map<string, string[]>): boolean =>
  [...COLUMNS, 'payload_json'].every((column) => tables.get('events')?.includes(column)) &&
  tables.has('run_projections');

export async function openDatabase(path: string): Promise<RunStore> {
  const database = await Database.open(path);
  const runs = (query: string): [string, number][] =>
    database.objects(['id', 'mark'], query).map(({ id, mark }) => [asText(id), Number(mark)]);
  const newestFirst =
    'SELECT run_id AS id, last_sequence AS mark FROM run_projections ORDER BY created_at DESC';
  let isPending = false;
  return {
    *changedRuns() {
      if (!database.hasChanged() && !isPending) return;
      isPending = true;
      for (const [id, mark] of runs(`${newestFirst} LIMIT ${FIRST_RUNS}`)) yield [id, mark, 0];
      const all = runs(newestFirst);
      for (const [at, [id, mark]] of all.entries()) yield [id, mark, at / all.length];
      const unsummarised =
        'SELECT run_id AS id, max(sequence) AS mark FROM events GROUP BY run_id HAVING run_id NOT IN (SELECT run_id FROM run_projections)';
      for (const [id, mark] of runs(unsummarised)) yield [id, mark, 1];
      isPending = false;
    },
    runsStartingWith: (prefix) =>
      database
        .all("SELECT DISTINCT run_id FROM events WHERE run_id >= ?1 AND run_id < ?1 || '~' LIMIT 5", prefix)
        .map(([id]) => asText(id)),
    history: (runId, { after = 0, limit = -1, whole = false } = {}) =>
      database.snapshot(() => {
        const columns = whole ? COLUMNS : ['sequence', 'event_type', 'schema_version', 'occurred_at'];
        const query = `SELECT ${columns.join(', ')}, ${whole ? 'payload_json' : WITHOUT_CONVERSATION} AS payload
          FROM events WHERE run_id = ? AND sequence > ? ORDER BY sequence LIMIT ?`;
        const rows = database.objects([...columns, 'payload'], query, runId, after, limit);
        const events = rows.map((row) =>
          toEvent(Object.assign(row, { payload: parseEmbedded(row.payload) })),
        );
        const last = `SELECT coalesce((SELECT last_sequence FROM run_projections WHERE run_id = ?1),
          (SELECT max(sequence) FROM events WHERE run_id = ?1))`;
        return { runId, events, lastSequence: Number(database.all(last, runId)[0]?.[0]) };
      }),
    pathOf: () => path,
    problems: [],
    isReplaced: () => database.isReplaced(),
    folders: [dirname(path)],
    close: () => database.close(),
  };
}

export const isCliOutput = (object: JsonObject): boolean =>
  (object.command === 'events' || object.command === 'inspect') &&
  ('result' in object || 'error' in object) &&
  !('kind' in object);

interface SavedRun {
  path: string;
  events: Map<number, RunEvent>;
  /** The sequences after which some page says that nothing more was committed. */
  ends: Set<number>;
}

function addPage(runs: Map<string, SavedRun>, path: string, page: JsonObject): void {
  const runId = asText(page.run_id);
  if (!runs.has(runId)) runs.set(runId, { path, events: new Map(), ends: new Set() });
  const run = runs.get(runId)!;
  for (const event of asObjects(page.events).map(toEvent)) run.events.set(event.sequence, event);
  if (page.has_more === false) run.ends.add(asNumber(page.next_after_sequence) ?? 0);
}

/** Pages saved from `bearagent run events --json`, in any order and with any overlap. */
export function openPages(files: readonly JsonFile[]): RunStore {
  const runs = new Map<string, SavedRun>();
  const problems: Problem[] = [];
  for (const file of files) {
    const cursor = atStart();
    for (const slice of file.read(cursor)) {
      problems.push(...slice.problems);
      for (const { command, result } of slice.objects) {
        if (command === 'events' && result) addPage(runs, file.path, asObject(result));
        else
          problems.push({
            path: file.path,
            message: "holds no events; save the output of 'bearagent run events RUN --json'",
          });
      }
    }
    problems.push(...file.unfinished(cursor));
  }
  return {
    changedRuns: () => Array.from(runs.keys(), (id, at) => [id, 0, at / runs.size]),
    runsStartingWith: (prefix) => [...runs.keys()].filter((id) => id.startsWith(prefix)),
    history(runId, { after = 0, limit } = {}) {
      const { events, ends } = runs.get(runId)!;
      const all = [...events.values()].toSorted((left, right) => left.sequence - right.sequence);
      const last = all.at(-1);
      const isCaughtUp =
        last && (ends.has(last.sequence) || /^Run(?:Succeeded|Failed)$/.test(last.event_type));
      return {
        runId,
        events: all.filter(({ sequence }) => sequence > after).slice(0, limit),
        lastSequence: isCaughtUp ? last.sequence : Infinity,
      };
    },
    pathOf: (runId) => runs.get(runId)!.path,
    problems,
    isReplaced: () => files.some((file) => file.check() !== 'same'),
    folders: files.map(({ path }) => dirname(path)),
    close: () => files.forEach((file) => file.close()),
  };
}
