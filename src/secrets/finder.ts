/** What is stored loses only `sure` secrets, since that cannot be undone. What is shown loses `likely` ones too. */
export type Certainty = 'sure' | 'likely';

export interface Finding {
  start: number;
  end: number;
  kind: string;
  certainty: Certainty;
}

export interface Finder {
  /**
   * A pattern, in any case, without which the finder is not run. It is also tried on raw JSON, so it may not
   * depend on a quote, a backslash or a control character standing unescaped.
   */
  hint: string;
  find: (text: string) => Iterable<Finding>;
}

/** What a word may follow: a colour code or an escape as well. Looking behind for these is several times slower. */
export const START = String.raw`(?:\b|_|\\[bfnrt]|\\u[0-9A-Fa-f]{4}|%[0-9A-Fa-f]{2}|\[[\d;]{0,12}m)`;

/** A quote, perhaps inside other quotes. */
export const QUOTE = String.raw`(?:\\{0,3}["'\x60])`;

/** What a sticky pattern matches at a place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
