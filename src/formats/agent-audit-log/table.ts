import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { Database, objectsOf, quoteName } from '../../io/sqlite.ts';
import { keyOf } from '../../model/hash.ts';
import type { Batch, Source } from '../source.ts';
import { entryOfRow } from './exchange.ts';

const PAGE_ROWS = 100;

/** The rows after `after` up to `upTo`, as they were last read. */
interface Page {
  after: number;
  upTo: number;
  checksum: string;
  keys: number[];
}

/** An AgentAuditLog table, paged from its newest row back. After a commit its pages are compared again, for edits. */
export async function tableSource(
  path: string,
  table: string,
  allColumns: readonly string[],
): Promise<Source> {
  const database = await Database.open(path);
  const columns = ['_place', ...allColumns.filter((name) => /^\w+$/.test(name))];
  const from = `FROM ${quoteName(table)}`;
  const between = `${from} WHERE rowid > ? AND rowid <= ?`;
  const number = (sql: string, ...parameters: number[]): number | undefined =>
    (database.all(sql, ...parameters)[0]?.[0] as number | null) ?? undefined;
  /** The newest first. */
  let pages: Page[] = [];
  let hasLostRows = false;
  let isPending = false;

  function readPage(page: Page, progress: number): Batch {
    const json = database.json(
      columns,
      `SELECT rowid AS _place, * ${between} ORDER BY rowid`,
      page.after,
      page.upTo,
    );
    const checksum = createHash('sha1').update(json).digest('base64');
    if (checksum === page.checksum) return { path, entries: [], progress };
    const rows = objectsOf(json);
    const entries = rows.map(({ _place, ...row }) => entryOfRow(row));
    const keys = entries.map(({ id }) => keyOf(id));
    hasLostRows ||= page.keys.some((key) => !keys.includes(key));
    Object.assign(page, { checksum, keys });
    return { path, entries, positions: rows.map((row) => Number(row._place)), progress };
  }

  /** Pages for the rows past the newest page, which first takes in as many as it has room for. */
  function* newPages(): Generator<Page> {
    const [newest] = pages;
    const last = number(`SELECT max(rowid) ${from}`) ?? 0;
    if (newest) newest.upTo = Math.max(newest.upTo, Math.min(last, newest.after + PAGE_ROWS));
    const floor = newest?.upTo ?? Number.MIN_SAFE_INTEGER;
    const lowerEdge = `SELECT rowid ${between} ORDER BY rowid DESC LIMIT 1 OFFSET ${PAGE_ROWS}`;
    for (let upTo = last; upTo > floor;) {
      const after = number(lowerEdge, floor, upTo) ?? floor;
      yield { after, upTo, checksum: '', keys: [] };
      upTo = after;
    }
  }

  return {
    revises: true,
    *read(): Generator<Batch> {
      if (!database.hasChanged() && !isPending) return;
      isPending = true;
      const last = Math.max(1, number(`SELECT max(rowid) ${from}`) ?? 0);
      const fresh: Page[] = [];
      for (const page of newPages()) {
        fresh.push(page);
        yield readPage(page, 1 - Math.max(0, page.after) / last);
      }
      const older = pages;
      pages = fresh.concat(older);
      for (const page of older) yield readPage(page, 1);
      isPending = false;
    },
    isReplaced: () => hasLostRows || database.isReplaced(),
    folders: () => [dirname(path)],
    close: () => database.close(),
  };
}
