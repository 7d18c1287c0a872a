// The same file holds accounts and credentials. These are the only queries, and they name the session tables alone.

import { parseEmbedded } from '../../io/json/parse-record.ts';
import type { Database } from '../../io/sqlite.ts';
import { groupBy } from '../../model/collections.ts';
import { asText, isObject, type JsonObject } from '../../text/json.ts';
import type { StoredSession } from '../transcripts/format.ts';

/** A row's data, or nothing if that is damaged. */
type Parse = (row: JsonObject) => JsonObject[];

interface Generation {
  /** That of its sessions first. */
  tables: [string, ...string[]];
  /** Rows are updated in place while a reply streams, which only the last few do. */
  version: string;
  messages: (database: Database, session: string, parse: Parse) => JsonObject[];
}

const CHANGE = "count(*) || ' ' || sum(time_updated + octet_length(data))";

/** The newer first, since an upgraded database has a session in both. */
const GENERATIONS: readonly Generation[] = [
  {
    tables: ['session_v2', 'session_message'],
    version: `SELECT count(*) FROM session_message WHERE session_id = ?1 UNION ALL SELECT ${CHANGE} FROM session_message
      WHERE id IN (SELECT id FROM session_message WHERE session_id = ?1 ORDER BY seq DESC LIMIT 4)`,
    messages: (database, session, parse) =>
      database
        .objects(
          ['id', 'type', 'data'],
          'SELECT * FROM session_message WHERE session_id = ? ORDER BY seq',
          session,
        )
        .flatMap((row) => parse(row).map((data) => ({ ...data, id: row.id, type: row.type }))),
  },
  {
    tables: ['session', 'message', 'part'],
    version: `WITH last AS (SELECT id FROM message WHERE session_id = ?1 ORDER BY time_created DESC, id DESC LIMIT 4)
      SELECT count(*) FROM message WHERE session_id = ?1
      UNION ALL SELECT ${CHANGE} FROM message WHERE id IN last UNION ALL SELECT ${CHANGE} FROM part WHERE message_id IN last`,
    messages(database, session, parse) {
      const parts = groupBy(
        database.objects(
          ['id', 'message_id', 'data'],
          'SELECT * FROM part WHERE session_id = ? ORDER BY id',
          session,
        ),
        (row) => row.message_id,
      );
      return database
        .objects(
          ['id', 'data'],
          'SELECT * FROM message WHERE session_id = ? ORDER BY time_created, id',
          session,
        )
        .flatMap((row) =>
          parse(row).map((data) => ({
            info: { ...data, id: row.id },
            parts: (parts.get(row.id) ?? []).flatMap(parse),
          })),
        );
    },
  },
];

const COLUMNS = ['id', 'parent_id', 'directory', 'title', 'revert', 'time_created', 'time_updated'];

export const holdsSessions = (tables: ReadonlyMap<string, string[]>): boolean =>
  GENERATIONS.some(
    ({ tables: [sessions, ...others] }) =>
      COLUMNS.every((name) => tables.get(sessions)?.includes(name)) &&
      others.every((name) => tables.has(name)),
  );

interface Listed {
  row: JsonObject;
  generation: Generation;
}

function listed(database: Database): Map<unknown, Listed> {
  const names = database.all("SELECT name FROM sqlite_master WHERE type = 'table'").flat();
  const sessions = new Map<unknown, Listed>();
  for (const generation of GENERATIONS.filter(({ tables }) => tables.every((name) => names.includes(name))))
    for (const row of database.objects(COLUMNS, `SELECT * FROM ${generation.tables[0]}`))
      if (!sessions.has(row.id)) sessions.set(row.id, { row, generation });
  return sessions;
}

function headerOf({ id, parent_id, directory, title, revert, time_created }: JsonObject): JsonObject {
  const time = { created: time_created };
  return {
    info: { id, parentID: parent_id, directory, title, revert: parseEmbedded(revert), time },
    messages: [],
  };
}

function storedSession(database: Database, family: readonly Listed[]): StoredSession {
  const { id, directory } = family[0]!.row;
  return {
    id: asText(id),
    folder: asText(directory),
    version: () =>
      JSON.stringify(
        family.map(({ row, generation }) => [row, database.all(generation.version, asText(row.id))]),
      ),
    records(onDamage) {
      const parse: Parse = (row) => {
        const data = parseEmbedded(row.data);
        if (!isObject(data)) onDamage(`row ${asText(row.id)} is not valid JSON`);
        return isObject(data) ? [data] : [];
      };
      return family.flatMap(({ row, generation }) => [
        headerOf(row),
        ...generation.messages(database, asText(row.id), parse),
      ]);
    },
  };
}

/** Each with its subagents' sessions. */
export function sessionsIn(database: Database): StoredSession[] {
  const sessions = listed(database);
  const byAge = [...sessions.values()].toSorted(
    (left, right) => Number(left.row.time_created) - Number(right.row.time_created),
  );
  const children = groupBy(byAge, ({ row }) => row.parent_id);
  const familyOf = (session: Listed): Listed[] => [
    session,
    ...(children.get(session.row.id) ?? []).flatMap(familyOf),
  ];
  return byAge
    .filter(({ row }) => !sessions.has(row.parent_id))
    .toSorted((left, right) => Number(right.row.time_updated) - Number(left.row.time_updated))
    .map((root) => storedSession(database, familyOf(root)));
}
