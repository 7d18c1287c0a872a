import type { Language, LanguageFn, Mode } from 'highlight.js';

const KEYWORD = /(?:if|then|else|elif|fi|for|while|until|do|done|case|esac|function|time)\b/.source;
const PROGRAM: Mode = {
  match: [
    /(?:(?<!\\\n)^|[|;]|&&|\$\(|\b(?=do |then ))(?:do|then)? {0,40}/,
    new RegExp(String.raw`(?!${KEYWORD})[\w./~][\w./+-]{0,200}(?=[\s;)]|$)`),
  ],
  scope: { 2: 'title' },
};
const OPTION: Mode = { match: /(?<= )--?[A-Za-z][\w-]*/, scope: 'attr' };

/** The grammar for scripts knows a list of programs, wherever they stand. In a command, it is the place that tells. */
export const forCommands =
  (bash: LanguageFn): LanguageFn =>
  (hljs): Language => {
    const grammar = bash(hljs);
    const hereDocument = hljs.END_SAME_AS_BEGIN({
      begin: /<<-? ?['"]?(\w+)['"]?/,
      end: /^\s{0,40}(\w+)$/,
      scope: 'string',
    });
    // Agents give commit messages as `"$(cat <<'EOF' … EOF)"`.
    const inner = grammar.contains.flatMap(({ contains = [] }) => contains) as Mode[];
    inner.find(({ className }) => className === 'subst')?.contains?.unshift(hereDocument);
    return {
      ...grammar,
      keywords: { ...(grammar.keywords as object), built_in: [] },
      contains: [hereDocument, PROGRAM, OPTION, ...grammar.contains],
    };
  };
