import { AuditError } from '../../model/errors.ts';
import { forgetQuery, savedQueries, saveQuery } from '../../query/saved.ts';
import { maskFor } from '../../render/card.ts';
import { span } from '../../text/line.ts';
import { notice, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';

export async function run([verb, name, ...words]: string[], options: CommonOptions): Promise<void> {
  const { env } = process;
  if (verb === 'save' && name && words.length + (options.query?.length ?? 0) > 0) {
    saveQuery(env, name, [...words, ...(options.query ?? [])].join(' '));
    return notice(`saved; use it as saved:${name}`);
  }
  if (verb === 'delete' && name && words.length === 0) return forgetQuery(env, name);
  if (verb !== undefined)
    throw new AuditError("use 'queries', 'queries save NAME QUERY' or 'queries delete NAME'");
  const saved = [...savedQueries(env)];
  if (options.json) return printJson(Object.fromEntries(saved), options);
  const width = Math.max(...saved.map(([known]) => known.length));
  await printLines(
    saved.map(([known, query]) => [
      span(known.padEnd(width + 2), 'name'),
      span(maskFor(options.reveal)(query)),
    ]),
  );
}
