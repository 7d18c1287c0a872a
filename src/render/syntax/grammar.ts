import type { HLJSApi, LanguageFn } from 'highlight.js';
import { span, type Line, type Span, type Tone } from '../../text/line.ts';
import { attempt, cpuMs } from '../attempt.ts';
import { loadLibrary } from '../load-library.ts';
import type { Grammar } from './language.ts';
import { forCommands } from './shell.ts';

const SCOPES: Partial<Record<Tone, string>> = {
  keyword: 'keyword doctag template-tag selector-tag name',
  string: 'string regexp char code',
  number: 'number literal symbol bullet variable template-variable',
  code: 'title section selector-id selector-class link',
  name: 'type built_in attr attribute meta selector-attr selector-pseudo',
  dim: 'comment quote',
  bold: 'strong',
  plain: 'subst',
};
const TONES = new Map(
  Object.entries(SCOPES).flatMap(([tone, scopes]) => scopes.split(' ').map((scope) => [scope, tone as Tone])),
);

const PIECE = /<span class="(?:hljs-)?([\w-]+)[^>]*>|<\/span>|\n|[^<\n]+/g;
const ENTITIES: Record<string, string> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#x27;': "'",
};

/** Reads back the library's only public output, which is HTML with nested spans. */
function linesIn(html: string): Line[] {
  const lines: Span[][] = [[]];
  const tones: Tone[] = [];
  for (const [piece, scope] of html.matchAll(PIECE)) {
    if (scope) tones.push(TONES.get(scope) ?? tones.at(-1) ?? 'plain');
    else if (piece === '</span>') tones.pop();
    else if (piece === '\n') lines.push([]);
    else
      lines.at(-1)!.push(
        span(
          piece.replace(/&[^;]+;/g, (entity) => ENTITIES[entity]!),
          tones.at(-1),
        ),
      );
  }
  return lines;
}

function libraryWith(language: Grammar): HLJSApi {
  const hljs = loadLibrary('highlight.js/lib/core') as HLJSApi;
  if (hljs.listLanguages().includes(language)) return hljs;
  const grammar = loadLibrary(`highlight.js/lib/languages/${language}`) as LanguageFn;
  hljs.registerLanguage(language, language === 'bash' ? forCommands(grammar) : grammar);
  // This compiles the grammar, which must not be stopped half way.
  hljs.highlight('', { language });
  return hljs;
}

/** Real code parses faster than this. Many blocks that are each a little slow would add up to a stall. */
const USUAL_MS_A_CHARACTER = 0.002;
const MOST_EXCESS_MS = 200;

/** The time that slow code has taken since the program last waited, as it does between keys. */
let excessMs = 0;

/** The lines of some code in their colours, or undefined if that would take too long. */
export function parseCode(code: string, language: Grammar): Line[] | undefined {
  if (excessMs > MOST_EXCESS_MS) return undefined;
  const hljs = libraryWith(language);
  const start = cpuMs();
  const result = attempt(() => hljs.highlight(code, { language, ignoreIllegals: true }));
  if (excessMs === 0) queueMicrotask(() => (excessMs = 0));
  excessMs += Math.max(0, cpuMs() - start - 1 - code.length * USUAL_MS_A_CHARACTER);
  return result && !result.errorRaised ? linesIn(result.value) : undefined;
}
