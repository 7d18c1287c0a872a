import type { Quantity } from '../index/field-types.ts';

const UNITS: Record<NonNullable<Quantity['unit']> | 'count', Record<string, number>> = {
  ms: { '': 1, ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 },
  count: { '': 1, k: 1e3, m: 1e6, b: 1e9 },
};

function amountIn(text: string, unit: Quantity['unit']): number {
  const [, digits, name = ''] =
    /^(-?(?:\d+(?:\.\d+)?|\.\d+))([a-z]*)$/.exec(text.toLowerCase().replaceAll('_', '')) ?? [];
  // 1.1 × 1000 is not quite 1100.
  return Number((Number(digits) * Number(UNITS[unit ?? 'count'][name])).toPrecision(15));
}

const OPERATORS: Record<string, (value: number, amount: number) => boolean> = {
  '': (value, amount) => value === amount,
  '=': (value, amount) => value === amount,
  '!=': (value, amount) => value !== amount,
  '<': (value, amount) => value < amount,
  '<=': (value, amount) => value <= amount,
  '>': (value, amount) => value > amount,
  '>=': (value, amount) => value >= amount,
};

/** Reads `>5s`, `2` or `1k..5k`, whose ends count and may be left open. Undefined if the text is none of them. */
export function parseComparison(
  text: string,
  unit: Quantity['unit'],
): ((value: number) => boolean) | undefined {
  const range = /^(.*?)\.\.(.*)$/.exec(text);
  if (range) {
    const least = range[1] ? amountIn(range[1], unit) : -Infinity;
    const most = range[2] ? amountIn(range[2], unit) : Infinity;
    return least <= most ? (value) => value >= least && value <= most : undefined;
  }
  const operator = /^(?:[<>!]=|[<>=])?/.exec(text)![0];
  const [amount, holds] = [amountIn(text.slice(operator.length), unit), OPERATORS[operator]!];
  return Number.isNaN(amount) ? undefined : (value) => holds(value, amount);
}
