import { gap, lineWidth, span, truncate, type Line } from '../../text/line.ts';

/** A line across the page, with some words in it. */
export function rule(words: Line, width: number): Line {
  const start = truncate([span('── ', 'dim'), ...words, gap(1)], width);
  return [...start, span('─'.repeat(Math.max(0, width - lineWidth(start))), 'dim')];
}
