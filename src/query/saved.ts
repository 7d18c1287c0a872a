import { join } from 'node:path';
import { readIfPresent } from '../io/paths.ts';
import { replacePrivateFile } from '../io/private-file.ts';
import { configFolder } from '../io/user-folders.ts';
import { AuditError } from '../model/errors.ts';
import { isObject } from '../text/json.ts';
import { branchesOf, negated, parseStrictly, queryOf, type Expr, type Query } from './parse.ts';
import type { Term } from './terms.ts';

const fileOf = (env: NodeJS.ProcessEnv): string => join(configFolder(env), 'queries.json');

/** By name, in lower case. */
export function savedQueries(env: NodeJS.ProcessEnv): Map<string, string> {
  const text = readIfPresent(fileOf(env))?.trim();
  let saved: unknown;
  try {
    saved = JSON.parse(text || '{}');
  } catch {
    // Refused below, so that saving never replaces a file that someone was editing.
  }
  if (!isObject(saved) || Object.values(saved).some((query) => typeof query !== 'string'))
    throw new AuditError(`${fileOf(env)} is not a JSON object of names and queries; mend or delete it`);
  return new Map(Object.entries(saved).map(([name, query]) => [name.toLowerCase(), query as string]));
}

function write(env: NodeJS.ProcessEnv, saved: ReadonlyMap<string, string>): void {
  replacePrivateFile(fileOf(env), `${JSON.stringify(Object.fromEntries(saved), null, 2)}\n`);
}

export function saveQuery(env: NodeJS.ProcessEnv, name: string, text: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(name))
    throw new AuditError('a saved query is named with letters, digits, dots and dashes');
  const saved = savedQueries(env).set(name.toLowerCase(), text.trim());
  if (expanded(parseStrictly(`saved:${name}`), saved).terms.length === 0)
    throw new AuditError('the query is empty');
  write(env, saved);
}

export function forgetQuery(env: NodeJS.ProcessEnv, name: string): void {
  const saved = savedQueries(env);
  if (!saved.delete(name.toLowerCase())) throw unknownName(name, saved);
  write(env, saved);
}

const unknownName = (name: string, saved: ReadonlyMap<string, string>): AuditError =>
  new AuditError(
    `no query is saved as "${name}"${saved.size > 0 ? `; there are ${[...saved.keys()].join(', ')}` : ''}`,
  );

const MOST_USES = 100;

function expanded({ where }: Query, saved: ReadonlyMap<string, string>): Query {
  let uses = 0;
  const expand = (expr: Expr): Expr => {
    const branches = branchesOf(expr)?.map(expand);
    if (branches) return 'all' in expr ? { all: branches } : { any: branches };
    const { field, values, isNegated } = expr as Term;
    if (field !== 'saved') return expr;
    const any = values.map(({ text }): Expr => {
      const query = saved.get(text.toLowerCase());
      if (query === undefined) throw unknownName(text, saved);
      if (++uses > MOST_USES) throw new AuditError(`saved:${text} leads back to itself`);
      const all = parseStrictly(query).where.map(expand);
      if (all.length === 0) throw new AuditError(`saved:${text} is empty`);
      return { all };
    });
    const whole = any.length === 1 ? any[0]! : { any };
    return isNegated ? negated(whole) : whole;
  };
  const flat = (expr: Expr): Expr[] => ('all' in expr ? expr.all.flatMap(flat) : [expr]);
  const query = queryOf(where.map(expand).flatMap(flat), []);
  if (query.problems[0]) throw new AuditError(query.problems[0]);
  return query;
}

/** A query with each `saved:` term replaced by what it stands for. */
export const withSavedQueries = (query: Query, env: NodeJS.ProcessEnv): Query =>
  query.terms.some(({ field }) => field === 'saved') ? expanded(query, savedQueries(env)) : query;
