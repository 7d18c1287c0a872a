import type { Usage } from './step.ts';

export const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** The four counts never overlap. One that the source does not record is null. */
export interface Tokens {
  input: number | null;
  output: number | null;
  cache_read: number | null;
  cache_write: number | null;
}

export const plus = (sum: number | undefined, more: number | undefined): number | undefined =>
  more === undefined ? sum : (sum ?? 0) + more;

export const sumOf = (usage: readonly Partial<Usage>[], kind: TokenKind | 'cost'): number | undefined =>
  usage.reduce<number | undefined>((sum, part) => plus(sum, part[kind]), undefined);

/** Money is summed in whole numbers of these, so that no rounding error shows. */
export const NANODOLLARS = 1e9;

export const dollars = (cost: number): string => `$${cost.toFixed(cost < 1 ? 4 : 2)}`;

export const tokensFrom = (count: (kind: TokenKind) => number | undefined): Tokens => ({
  input: count('input') ?? null,
  output: count('output') ?? null,
  cache_read: count('cacheRead') ?? null,
  cache_write: count('cacheWrite') ?? null,
});

export const totalOf = (tokens: Tokens): number | undefined =>
  Object.values(tokens).reduce<number | undefined>(
    (sum, count: number | null) => plus(sum, count ?? undefined),
    undefined,
  );
