import { dirname } from 'node:path';
import { Database, objectsOf, quoteName } from '../../io/sqlite.ts';
import { crypto, keyOf } from '../../model/hash.ts';
import type { Batch, Source } from '../format.ts';
import { stepOfRow } from './exchange.ts';

const PAGE_ROWS = 100;
const BEFORE_ALL = -(2n ** 63n);

/** The rows after `after` up to `upTo`, as they were last read. */
interface Page {
  after: bigint;
  upTo: bigint;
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
  // A key may be too long for a number, as those made from a clock are.
  const rowid = (query: string, ...bounds: bigint[]): bigint | undefined => {
    const [[text] = []] = database.all(`SELECT CAST((${query}) AS TEXT)`, ...bounds);
    return typeof text === 'string' ? BigInt(text) : undefined;
  };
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
    const checksum = crypto().createHash('sha1').update(json).digest('base64');
    if (checksum === page.checksum) return { path, steps: [], progress };
    const rows = objectsOf(json);
    const steps = rows.map(({ _place, ...row }) => stepOfRow(row));
    const keys = steps.map(({ id }) => keyOf(id));
    hasLostRows ||= page.keys.some((key) => !keys.includes(key));
    Object.assign(page, { checksum, keys });
    return { path, steps, positions: rows.map((row) => Number(row._place)), progress };
  }

  /** Pages for the rows past the newest page, unless it has room for them. */
  function* newPages(): Generator<Page> {
    const [newest] = pages;
    const last = rowid(`SELECT max(rowid) ${from}`) ?? BEFORE_ALL;
    if (newest && last > newest.upTo && last - newest.after <= PAGE_ROWS) newest.upTo = last;
    const floor = newest?.upTo ?? BEFORE_ALL;
    const lowerEdge = `SELECT rowid ${between} ORDER BY rowid DESC LIMIT 1 OFFSET ${PAGE_ROWS}`;
    for (let upTo = last; upTo > floor;) {
      const after = rowid(lowerEdge, floor, upTo) ?? floor;
      yield { after, upTo, checksum: '', keys: [] };
      upTo = after;
    }
  }

  return {
    revises: true,
    *read(): Generator<Batch> {
      if (!database.hasChanged() && !isPending) return;
      isPending = true;
      const last = Math.max(1, Number(rowid(`SELECT max(rowid) ${from}`) ?? 0));
      const fresh: Page[] = [];
      for (const page of newPages()) {
        fresh.push(page);
        yield readPage(page, 1 - Math.max(0, Number(page.after)) / last);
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
