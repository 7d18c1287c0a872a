// `re:` terms. A regular expression can take for ever, so it only ever runs against a clock.

import { AuditError, errorCode } from '../model/errors.ts';
import { longestOf } from '../model/collections.ts';

const RUNAWAY =
  'the regular expression was stopped, as it takes too long; a repeat inside a repeat, as in (a+)+, is the usual cause';

/** It ignores case, as words do, and `^` and `$` are the ends of a line. */
export function compileExpression(source: string): RegExp {
  return new RegExp(source, /\\[pP]\{|\\u\{/.test(source) ? 'imu' : 'im');
}

export function problemWithExpression(source: string): string | undefined {
  try {
    compileExpression(source);
    return undefined;
  } catch (error) {
    return `re: takes a regular expression (${(error as Error).message.split(': ').at(-1)!.toLowerCase()})`;
  }
}

/** An error loses its class on the way from a worker. */
export const isRunaway = (error: unknown): error is Error =>
  error instanceof Error && error.message === RUNAWAY;

let clocked: { script: import('node:vm').Script; context: object } | undefined;

/** Only a script's timeout can stop a regular expression half way. */
export function withinTime<Result>(ms: number, work: () => Result): Result {
  const { Script, createContext } = process.getBuiltinModule('node:vm');
  clocked ??= { script: new Script('work()'), context: createContext() };
  try {
    return clocked.script.runInContext(Object.assign(clocked.context, { work }), { timeout: ms }) as Result;
  } catch (error) {
    throw errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new AuditError(RUNAWAY) : error;
  }
}

const TOKEN = /\\(?:[pPuk][{<][^}>]*.|u\w{4}|x\w\w|c\w|\d+|.)|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|./gs;

/** For each alternative, a word that all its matches hold, which spares parsing the rows that lack it. It may be empty. */
export function wordsInExpression(source: string): string[] {
  const alternatives = [''];
  let depth = 0;
  for (const [token] of source.matchAll(TOKEN)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && token === '|') alternatives.push('');
    else {
      const before = alternatives.pop()!;
      const isPlain = depth === 0 && /^[\w-]$/.test(token);
      alternatives.push(isPlain ? before + token : `${/^[?*{]/.test(token) ? before.slice(0, -1) : before} `);
    }
  }
  return alternatives.map((text) => longestOf(text.split(' ')));
}
