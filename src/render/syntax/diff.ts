import { lineText, span, styled, styledWithin, type Line, type Range, type Span } from '../../text/line.ts';
import { visible } from '../../text/visible.ts';
import { changedWords } from './changed-words.ts';
import { coloured } from './colour.ts';
import { languageOfFile, type Language } from './language.ts';

/** A line of a diff, whose sign is apart from its text so that the text can wrap beside it. */
export interface DiffLine {
  sign?: Span;
  text: Line;
}

/** A longer hunk is taken in parts. */
const MOST_HUNK_LINES = 1000;
/** How many added lines are tried as the new version of a removed one. */
const MOST_CANDIDATES = 6;

const FILE_HEADING = /^(?:diff --git .* b\/|\*\*\* (?:(?:Add|Update|Delete) File|Move to): )(.*)/;
const FILE_NAME = /^(?:---|\+\+\+) (\S+)/;

/** Finds the new version of each removed line in turn, among the added lines after it. */
function pairer(hunk: readonly string[]): (at: number, shown: string) => readonly Range[] {
  const marks = new Map<number, readonly Range[]>();
  let next = 0;
  return (at, shown) => {
    if (hunk[at]![0] === '+') return marks.get(at) ?? [];
    if (next <= at) for (next = at; hunk[next]?.[0] === '-';) next++;
    for (let other = next; hunk[other]?.[0] === '+' && other < next + MOST_CANDIDATES; other++) {
      const changed = changedWords(shown, visible(hunk[other]!.slice(1)));
      if (!changed) continue;
      marks.set(other, changed.added);
      next = other + 1;
      return changed.removed;
    }
    return [];
  };
}

/** Each side is coloured as the code that it is, since the two together are not. */
function* hunkLines(hunk: readonly string[], language: Language | undefined): Generator<DiffLine> {
  const sideWithout = (sign: string): Iterator<Line> =>
    coloured(
      hunk.flatMap((text) => (text[0] === sign ? [] : text.slice(1))),
      language,
    );
  const [before, after] = [sideWithout('+'), sideWithout('-')];
  const lastRemoved = hunk.findLastIndex((text) => text[0] === '-');
  const marksOf = pairer(hunk);
  for (const [at, [sign]] of hunk.entries()) {
    const old: Line = sign !== '+' && at <= lastRemoved ? before.next().value : [];
    const text: Line = sign === '-' ? old : after.next().value;
    if (sign !== '+' && sign !== '-') {
      yield { sign: span(' '), text };
      continue;
    }
    const tint = sign === '+' ? 'added' : 'removed';
    yield {
      sign: { ...span(sign, sign === '+' ? 'good' : 'bad'), tint },
      text: styledWithin(styled(text, { tint }), marksOf(at, lineText(text)), { tint: `${tint}-word` }),
    };
  }
}

/** A unified diff or an agent's patch. The files that it names set the language as they come. */
export function* diffLines(texts: Iterable<string>, first: Language | undefined): Generator<DiffLine> {
  let language = first;
  let hunk: string[] = [];
  /** Until a hunk begins, `--- a/x` names a file, and a commit's message is no context. */
  let isInHeading: boolean | undefined;
  for (const text of texts) {
    isInHeading ??= /^(?:--- \S|commit )/.test(text);
    if (!isInHeading && /^(?:[-+ ]|$)/.test(text)) {
      if (hunk.push(text) === MOST_HUNK_LINES) yield* hunkLines(hunk.splice(0), language);
      continue;
    }
    yield* hunkLines(hunk, language);
    hunk = [];
    const file = FILE_HEADING.exec(text)?.[1];
    const path = file ?? FILE_NAME.exec(text)?.[1];
    if (path && path !== '/dev/null') language = languageOfFile(path);
    if (/^(?:@@|diff |commit )/.test(text)) isInHeading = text[0] !== '@';
    const isNote = path || /^(?:index |\*\*\* |\\ )/.test(text);
    yield { text: [span(text, file ? 'bold' : text.startsWith('@@') ? 'name' : isNote ? 'dim' : 'plain')] };
  }
  yield* hunkLines(hunk, language);
}
