import { memoised } from '../text/memo.ts';
import type { LogIndex } from '../index/log-index.ts';
import { atOnce, ROWS_A_TURN, type Work } from '../io/turns.ts';
import type { Usage } from '../model/step.ts';
import { NANODOLLARS, plus, sumOf, TOKEN_KINDS, tokensFrom, totalOf, type Tokens } from '../model/tokens.ts';
import { fold } from '../query/filter.ts';

export interface TokenFigures {
  tokens: Tokens;
  /** The most first. */
  tokens_by_model: Record<string, Tokens>;
}

/** In dollars, if any of the rows records a cost. */
export function costOf(index: LogIndex, rows: ArrayLike<number>): number | null {
  const sum = Array.from(rows, index.quantity('nanodollars')).reduce(plus, undefined);
  return sum === undefined ? null : sum / NANODOLLARS;
}

export const tokenFigures = (index: LogIndex, rows: ArrayLike<number>): TokenFigures =>
  atOnce(measureTokens(index, rows));

export function* measureTokens(index: LogIndex, rows: ArrayLike<number>): Work<TokenFigures> {
  const counts = TOKEN_KINDS.map((kind) => [kind, index.quantity(kind)] as const);
  const inputOf = index.quantity('input');
  const splitOf = index.mapValues('usage', (held) =>
    held === '' ? undefined : (JSON.parse(held) as Usage[]),
  );
  const byModel = new Map<string, Partial<Usage>>();
  const sumFor = memoised(
    (model): Partial<Usage> =>
      byModel.get(fold(model)) ?? byModel.set(fold(model), { model }).get(fold(model))!,
  );
  for (let at = 0; at < rows.length; at++) {
    if (at % ROWS_A_TURN === 0) yield;
    const record = rows[at]!;
    if (inputOf(record) === undefined) continue;
    for (const part of splitOf(record) ?? [undefined]) {
      const sum = sumFor(part?.model ?? index.valueOf('model', record));
      for (const [kind, count] of counts) sum[kind] = plus(sum[kind], part ? part[kind] : count(record));
    }
  }
  const sums = [...byModel.values()];
  const each = sums.map((sum) => [sum.model || 'unknown', tokensFrom((kind) => sum[kind])] as const);
  return {
    tokens: tokensFrom((kind) => sumOf(sums, kind)),
    tokens_by_model: Object.fromEntries(
      each.toSorted(([, left], [, right]) => totalOf(right)! - totalOf(left)!),
    ),
  };
}
