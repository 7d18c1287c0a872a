import { ASSIGNMENTS } from './assignments.ts';
import { clueScanner } from './clues.ts';
import { ARGUMENTS } from './commands.ts';
import type { Certainty, Finder, Finding } from './finder.ts';
import { MANIFESTS } from './manifests.ts';
import { PLACES } from './places.ts';
import { PROVIDER_KEYS } from './providers.ts';

/** Where findings begin together, the earlier finder names the kind. */
const FINDERS = [...PROVIDER_KEYS, ...PLACES, ...ARGUMENTS, MANIFESTS, ASSIGNMENTS];

let findersFor: ((text: string) => readonly Finder[]) | undefined;
const withClueIn = (text: string): readonly Finder[] => (findersFor ??= clueScanner(FINDERS))(text);
const isHinted = ({ hint }: Finder, text: string): boolean => !hint || text.search(hint) >= 0;

const mayBeMarkedUp = (text: string): boolean => text.includes('\x1b') || /\\(?:u001|[_-])/.test(text);

export const hasHint = (text: string): boolean =>
  mayBeMarkedUp(text) || withClueIn(text).some((finder) => isHinted(finder, text));

const beginsInMark = (text: string, { start }: Finding): boolean =>
  /\[REDACTED:[\w-]*$/.test(text.slice(Math.max(0, start - 40), start));

function findAll(text: string, least: Certainty): Finding[] {
  const found: Finding[] = [];
  for (const finder of withClueIn(text))
    for (const finding of isHinted(finder, text) ? finder.find(text) : [])
      if ((least === 'likely' || finding.certainty === 'sure') && !beginsInMark(text, finding))
        found.push(finding);
  return found;
}

function apart(found: Finding[]): Finding[] {
  if (found.length < 2) return found;
  const kept: Finding[] = [];
  for (const finding of found.toSorted((left, right) => left.start - right.start)) {
    const last = kept.at(-1);
    if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
    else kept.push(finding);
  }
  return kept;
}

/** A colour code, or the backslash with which Markdown escapes a sign: as it is, or as JSON inside a text spells it. */
const MARKUP = /(?:\x1b|\\u001[bB])\[[\d;]{0,40}[mK]|\\{1,2}(?=[_-])/g;

/** A program that colours its output parts a name from its value, and `grep` may colour half of either. Markdown has `ghp\_…`. */
function findThroughMarkup(text: string, least: Certainty): Finding[] {
  const codes = [...text.matchAll(MARKUP)];
  if (codes.length === 0) return [];
  let [next, removed] = [0, 0];
  // Places are asked for in order. A code before a secret's start, or after its end, is no part of it.
  const placeOf = (at: number, isStart: boolean): number => {
    for (; codes[next] && codes[next]!.index - removed < at + Number(isStart); next++)
      removed += codes[next]![0].length;
    return at + removed;
  };
  return apart(findAll(text.replace(MARKUP, ''), least)).map((found) => ({
    ...found,
    start: placeOf(found.start, true),
    end: placeOf(found.end, false),
  }));
}

/** The secrets in a text, in order and apart from each other. */
export function findSecrets(text: string, least: Certainty): Finding[] {
  if (text.length < 8) return [];
  const found = findAll(text, least);
  return apart(mayBeMarkedUp(text) ? [...findThroughMarkup(text, least), ...found] : found);
}
