import type * as Library from 'marked';
import { memoised } from '../../text/memo.ts';
import { attempt } from '../attempt.ts';
import { loadLibrary } from '../load-library.ts';

/** Nobody writes more than this as prose, and parsing it would hold up a key. */
const LONGEST_PARSED = 2 ** 16;
const MOST_CACHED_TEXTS = 100;

/** A text with none of this reads the same unparsed, and the parser need not even be loaded. */
const MARKUP = /[`*|]|~~|\]\(|(?<![a-z\d])_|^ *(?:[#>]|[-+] |\d+[.)] |---)/im;

let marked: Library.Marked | undefined;

/** Without the rules that would hide text: HTML, definitions of links, and a line of dashes as an underline. */
function createParser(): Library.Marked {
  const { Marked } = loadLibrary('marked') as typeof Library;
  const never = (): undefined => undefined;
  return new Marked({ gfm: true, tokenizer: { html: never, tag: never, def: never, lheading: never } });
}

const tokensOf = memoised((text): Library.Token[] | undefined => {
  const parser = (marked ??= createParser());
  return attempt(() => parser.lexer(text));
}, MOST_CACHED_TEXTS);

/** Undefined for a text that is best shown as it is: one with no markup, a huge one, or one that the parser chokes on. */
export const parseMarkdown = (text: string): Library.Token[] | undefined =>
  text.length <= LONGEST_PARSED && MARKUP.test(text) ? tokensOf(text) : undefined;
