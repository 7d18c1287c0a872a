const SCALES = [
  [1e9, 'B'],
  [1e6, 'M'],
  [1e3, 'k'],
] as const;

/** A count in at most four cells, such as `310k` or `1.2M`. Empty where it is unknown. */
export function compact(count: number | undefined): string {
  if (count === undefined) return '';
  const [scale, suffix] = SCALES.find(([least]) => count >= least * 0.9995) ?? [1, ''];
  const amount = count / scale;
  return amount.toFixed(scale > 1 && amount < 9.95 ? 1 : 0) + suffix;
}
