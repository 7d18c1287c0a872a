import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type Libsql from 'libsql';
import { AuditError, messageOf } from '../model/errors.ts';
import { parseJson } from '../text/exact-json.ts';
import type { JsonObject } from '../text/json.ts';
import { isSameFile } from './file-mark.ts';
import { statIfPresent } from './paths.ts';

const BUSY_TIMEOUT_MS = 500;

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/locked|busy/i, 'is locked by another program; try again when it has finished writing'],
  [
    /malformed|not a database|corrupt/i,
    'is a damaged SQLite database; try `sqlite3 FILE .recover` on a copy',
  ],
  [
    /unable to open|readonly|: 14$/i,
    'needs its -wal and -shm files, which SQLite cannot create in a read-only folder; copy the folder first',
  ],
];

function explain(path: string, error: unknown): AuditError {
  const message = messageOf(error);
  const cause = CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? `cannot be read: ${message}`;
  return new AuditError(`${path} ${cause}`, { cause: error });
}

export const objectsOf = (json: Buffer): JsonObject[] => parseJson(json.toString()) as JsonObject[];

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A read-only connection that sees commits still in the WAL. */
export class Database {
  readonly path: string;
  readonly #connection: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  readonly #file: { ino: number };
  /** Opened without locks, which is only right while there is no WAL. */
  readonly #frozen: boolean;
  #version: unknown;

  static async open(path: string): Promise<Database> {
    const { default: Connection } = await import('libsql').catch((error: unknown) => {
      throw new AuditError(
        `${path} is a SQLite database, and the SQLite library for ${process.platform}-${process.arch} could not be loaded; install auditlens again without --omit=optional, or open a JSON dump`,
        { cause: error },
      );
    });
    // libsql ignores its `readonly` option; only the URL keeps it from writing.
    const url = `${pathToFileURL(path).href}?mode=ro`;
    try {
      return new Database(path, new Connection(url), false);
    } catch (error) {
      const failure = error instanceof AuditError ? error : explain(path, error);
      if (!failure.message.includes('read-only folder') || statIfPresent(`${path}-wal`)?.size) throw failure;
      return new Database(path, new Connection(`${url}&immutable=1`), true);
    }
  }

  private constructor(path: string, connection: Libsql.Database, frozen: boolean) {
    this.path = path;
    this.#connection = connection;
    this.#frozen = frozen;
    this.#file = statSync(path);
    this.all(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    this.all('SELECT count(*) FROM sqlite_master');
  }

  /** The rows of a query, each a list of its values. */
  all(sql: string, ...parameters: (string | number | bigint)[]): unknown[][] {
    try {
      let statement = this.#statements.get(sql);
      if (!statement) this.#statements.set(sql, (statement = this.#connection.prepare(sql).raw(true)));
      return statement.all(parameters) as unknown[][];
    } catch (error) {
      throw explain(this.path, error);
    }
  }

  /**
   * The rows of a query as one blob of JSON, which crosses from SQLite several times faster than cell by
   * cell, and leaves text that is not UTF-8 for Node to decode.
   */
  json(columns: readonly string[], query: string, ...parameters: (string | number | bigint)[]): Buffer {
    const cell = (name: string): string => `iif(typeof(${name}) = 'blob', CAST(${name} AS TEXT), ${name})`;
    const members = columns.map((name) => `'${name}', ${cell(quoteName(name))}`).join(', ');
    const [[json] = []] = this.all(
      `SELECT CAST(json_group_array(json_object(${members})) AS BLOB) FROM (${query})`,
      ...parameters,
    );
    return Buffer.from(json as Uint8Array);
  }

  objects(
    columns: readonly string[],
    query: string,
    ...parameters: (string | number | bigint)[]
  ): JsonObject[] {
    return objectsOf(this.json(columns, query, ...parameters));
  }

  /** Runs several queries against one state of the database. */
  snapshot<Result>(read: () => Result): Result {
    this.#connection.exec('BEGIN');
    try {
      return read();
    } finally {
      if (this.#connection.inTransaction) this.#connection.exec('ROLLBACK');
    }
  }

  /** Whether anything was committed since the last call. */
  hasChanged(): boolean {
    const before = this.#version;
    this.#version = this.all('PRAGMA data_version')[0]?.[0];
    return this.#version !== before;
  }

  isReplaced(): boolean {
    return (
      !isSameFile(this.#file, this.path) || (this.#frozen && Boolean(statIfPresent(`${this.path}-wal`)?.size))
    );
  }

  close(): void {
    this.#connection.close();
  }
}

/** Each table's columns. */
export async function tablesIn(path: string): Promise<Map<string, string[]>> {
  const database = await Database.open(path);
  try {
    const tables = new Map<string, string[]>();
    const columns = database.all(
      "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.rootpage > 0",
    );
    for (const [table, column] of columns as [string, string][])
      tables.set(table, [...(tables.get(table) ?? []), column]);
    return tables;
  } finally {
    database.close();
  }
}
