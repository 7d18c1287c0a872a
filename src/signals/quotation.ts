import { oneLine } from '../text/visible.ts';

const LONGEST = 120;

/** Log text on one line. It is cut only between words, so that a secret in it is still whole when it is masked. */
export function quotation(text: string): string {
  const line = oneLine(text);
  return `“${line.length > LONGEST ? `${line.slice(0, line.lastIndexOf(' ', LONGEST) + 1)}…` : line}”`;
}
