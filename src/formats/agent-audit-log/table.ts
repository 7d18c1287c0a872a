import { dirname } from 'node:path';
import type { Batch, Source } from '../source.ts';
import { Database, quoteName } from '../../io/sqlite.ts';
import { entryOfRow } from './exchange.ts';

const PAGE_ROWS = 100;

/** An AgentAuditLog table, paged from its newest row back, and then followed. */
export async function tableSource(
  path: string,
  table: string,
  allColumns: readonly string[],
): Promise<Source> {
  const database = await Database.open(path);
  const columns = allColumns.filter((name) => /^\w+$/.test(name));
  const from = `FROM ${quoteName(table)}`;
  const page = `SELECT rowid AS _place, * ${from} WHERE rowid > ? AND rowid <= ? ORDER BY rowid DESC LIMIT ${PAGE_ROWS}`;
  const edge = (end: 'min' | 'max'): number =>
    Number(database.all(`SELECT ${end}(rowid) ${from}`)[0]?.[0] ?? 0);
  /** Changes when rows that were read are deleted or edited at either end. */
  const witness = (last: number): string =>
    JSON.stringify([edge('min'), database.objects(['_place', ...columns], page, last - 1, last)]);
  let seen: { last: number; witness: string } | undefined;
  let hasNews = false;

  return {
    revises: false,
    *read(): Generator<Batch> {
      if (!database.hasChanged() && !hasNews) return;
      hasNews = true;
      const after = seen?.last ?? edge('min') - 1;
      const last = edge('max');
      for (let upTo = last; upTo > after;) {
        const rows = database.objects(['_place', ...columns], page, after, upTo).toReversed();
        const positions = rows.map((row) => Number(row._place));
        upTo = (positions[0] ?? after) - 1;
        const entries = rows.map(({ _place, ...row }) => entryOfRow(row));
        yield { path, entries, positions, progress: (last - upTo) / (last - after + 1) };
      }
      if (last > 0) seen = { last, witness: witness(last) };
      hasNews = false;
    },
    isReplaced(): boolean {
      if (database.isReplaced()) return true;
      if (!seen || !database.hasChanged()) return false;
      hasNews = true;
      return witness(seen.last) !== seen.witness;
    },
    folders: () => [dirname(path)],
    close: () => database.close(),
  };
}
