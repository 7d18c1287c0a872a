import { joined, span, type Line } from '../../text/line.ts';
import type { Hint } from '../frame.ts';

export function hintsRow(hints: readonly Hint[]): Line {
  return joined(
    hints.map(([key, meaning]) => [span(key, 'accent'), span(` ${meaning}`)]),
    span('  '),
  );
}
