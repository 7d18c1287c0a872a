import { span, type Line, type Span } from '../../text/line.ts';
import { parseCode } from './grammar.ts';
import type { Grammar, Language } from './language.ts';

/** Code is parsed from its start as far as the next of these, so that a first screen costs little. The rest is plain. */
const STAGES = [2 ** 11, 2 ** 13, 2 ** 15];
/** A longer line is data or minified, and is what grammars are slowest on. */
const LONGEST_COLOURED = 2000;

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$))(\s*:)?|-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b/gs;

function jsonLine(text: string): Line {
  const spans: Span[] = [];
  let at = 0;
  for (const { index, 0: token, 1: quoted, 2: colon } of text
    .slice(0, LONGEST_COLOURED * 10)
    .matchAll(JSON_TOKEN)) {
    if (index > at) spans.push(span(text.slice(at, index)));
    spans.push(span(quoted ?? token, colon ? 'name' : quoted ? 'string' : 'number'));
    at = index + (quoted ?? token).length;
  }
  return [...spans, span(text.slice(at))];
}

function* parsedLines(source: Iterator<string>, language: Grammar): Generator<Line> {
  const texts: string[] = [];
  let size = 0;
  for (const stage of STAGES) {
    const first = texts.length;
    for (let next; size < stage && !(next = source.next()).done; size += next.value.length + 1)
      texts.push(next.value);
    if (texts.length === first) continue;
    const lines = parseCode(
      texts.map((text) => (text.length > LONGEST_COLOURED ? '' : text)).join('\n'),
      language,
    );
    for (let at = first; at < texts.length; at++)
      yield (texts[at]!.length <= LONGEST_COLOURED && lines?.[at]) || [span(texts[at]!)];
    if (!lines) return;
  }
}

/** Lines of code in their syntax colours, one for each line given. Lazy. */
export function* coloured(texts: Iterable<string>, language: Language | undefined): Generator<Line> {
  const source = texts[Symbol.iterator]();
  if (language && language !== 'json' && language !== 'diff') yield* parsedLines(source, language);
  for (let next = source.next(); !next.done; next = source.next())
    yield language === 'json' ? jsonLine(next.value) : [span(next.value)];
}
