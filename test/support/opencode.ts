// An invented OpenCode database, with the tables of both generations that hold sessions, and one that does not.
import Database from 'libsql';
import { at } from './entries.ts';

export const ms = (second) => Date.parse(at(second));

const SESSION = 'id TEXT PRIMARY KEY, parent_id, directory, title, revert, time_created, time_updated';
const ROW = 'id TEXT PRIMARY KEY, session_id, time_created, time_updated, data';
const TABLES = {
  1: [
    `session (${SESSION})`,
    `message (${ROW})`,
    `part (${ROW}, message_id)`,
    `session_message (${ROW}, type, seq)`,
  ],
  2: [`session_v2 (${SESSION})`, `session_message (${ROW}, type, seq)`],
};

const SPENT = { cost: 0.25, tokens: { input: 10, output: 2, reasoning: 3, cache: { read: 5, write: 1 } } };

export const sessionRow = (generation, id, more = {}) => ({
  table: generation === 1 ? 'session' : 'session_v2',
  id,
  directory: '/project',
  title: `title of ${id}`,
  time_created: ms(0),
  time_updated: ms(0),
  ...more,
});

const row = (table, session_id, second, data, more) => ({
  table,
  id: `msg_${session_id}_${second}`,
  session_id,
  time_created: ms(second),
  time_updated: ms(second),
  data: JSON.stringify(data),
  ...more,
});

/** The rows of a message of 1.x. A part that is a string is a text. */
export function oldMessage(session, second, role, parts, more = {}) {
  const spent = role === 'assistant' && { ...SPENT, modelID: 'model-1' };
  const message = row('message', session, second, { role, time: { created: ms(second) }, ...spent, ...more });
  const rowOf = (part, place) =>
    row('part', session, second, typeof part === 'string' ? { type: 'text', text: part } : part, {
      id: `prt_${session}_${second}_${place}`,
      message_id: message.id,
    });
  return [message, ...parts.map(rowOf)];
}

export const oldCall = (tool, input, state) => ({
  type: 'tool',
  tool,
  callID: 'call_0',
  state: { status: 'completed', input, ...state },
});

export const newMessage = (session, second, type, data) =>
  row(
    'session_message',
    session,
    second,
    {
      time: { created: ms(second) },
      ...(type === 'assistant' && { ...SPENT, model: { id: 'model-2' } }),
      ...data,
    },
    { type, seq: second },
  );

export function openCodeStore(path, generations = [1]) {
  const database = new Database(path);
  database.exec('PRAGMA journal_mode = WAL');
  for (const table of [...generations.flatMap((generation) => TABLES[generation]), 'credential (value)'])
    database.exec(`CREATE TABLE IF NOT EXISTS ${table}`);
  return {
    database,
    add(rows) {
      for (const { table, ...cells } of rows.flat()) {
        const names = Object.keys(cells);
        database
          .prepare(`INSERT OR REPLACE INTO ${table} (${names}) VALUES (${names.map(() => '?')})`)
          .run(Object.values(cells));
      }
    },
    close() {
      database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      database.close();
    },
  };
}
