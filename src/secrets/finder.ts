/** What is stored loses only `sure` secrets, since that cannot be undone. What is shown loses `likely` ones too. */
export type Certainty = 'sure' | 'likely';

export interface Finding {
  start: number;
  end: number;
  kind: string;
  certainty: Certainty;
}

/**
 * A finder is run only on a text that holds one of its clues, and then matches its hint. Both are also tried on
 * raw JSON, so neither may depend on a quote, a backslash or a control character standing unescaped.
 */
export interface Finder {
  clues: readonly string[];
  /** Tells a promising text from one that only shares a common clue. */
  hint?: RegExp;
  find: (text: string) => Iterable<Finding>;
}

/** Besides a space or a sign, a word may follow a colour code or an escape. */
const START = String.raw`(?:\b|_|\\[bfnrt]|\\u[0-9A-Fa-f]{4}|%[0-9A-Fa-f]{2}|\[[\d;]{0,12}m)`;

/** A pattern for any of the words, not in the middle of another. It looks behind only after a match, which is faster. */
export function startOfWord(words: readonly string[], notAfter = ''): string {
  const any = `(?:${words.join('|').replaceAll('.', '\\.')})`;
  return `${any}(?<=${START}${notAfter && `(?<!${notAfter})`}${any})`;
}

/** A quote, perhaps inside other quotes. */
export const QUOTE = String.raw`(?:\\{0,3}["'\x60])`;

/** What a sticky pattern matches at a place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
