import { matchAt } from './finder.ts';

export interface Value {
  start: number;
  end: number;
  text: string;
  isQuoted: boolean;
}

const OPENING = /(?:[bru@](?=["']))?(\\{0,3}(?:"""|["'`]))/y;
/** A word of the shell ends at a space, a quote or an escape, whatever signs it holds. */
export const SHELL_WORD = /[^\s"'`\\]*/y;
const LONGEST_QUOTED = 8192;

/** The value that begins at a place: what is between its quotes, or else what the sticky pattern takes. */
export function valueAt(text: string, at: number, bare: RegExp): Value {
  const opening = matchAt(OPENING, text, at);
  const start = at + (opening?.[0].length ?? 0);
  const inside = opening ? quoted(text.slice(start, start + LONGEST_QUOTED), opening[1]!) : undefined;
  const value = inside ?? matchAt(opening ? SHELL_WORD : bare, text, start)![0];
  return { start, end: start + value.length, text: value, isQuoted: inside !== undefined };
}

function quoted(rest: string, quote: string): string | undefined {
  let end = rest.indexOf(quote);
  while (end > 0 && rest[end - 1] === '\\') end = rest.indexOf(quote, end + 1);
  const inside = rest.slice(0, end);
  return end < 0 || inside.includes('\n') ? undefined : inside;
}

/** Without the signs that close the sentence or the command around it. */
export function trimmed(value: Value): Value {
  if (value.isQuoted) return value;
  const tail = /(?:[.,;)\]}]|&&){1,4}$/.exec(value.text.slice(-8))?.[0].length ?? 0;
  if (tail === 0 || value.text.endsWith('...')) return value;
  return { ...value, end: value.end - tail, text: value.text.slice(0, -tail) };
}
