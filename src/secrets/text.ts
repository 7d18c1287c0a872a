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

export const hasHint = (text: string): boolean => withClueIn(text).some((finder) => isHinted(finder, text));

const beginsInMark = (text: string, { start }: Finding): boolean =>
  /\[REDACTED:[\w-]*$/.test(text.slice(Math.max(0, start - 40), start));

/** The secrets in a text, in order and apart from each other. */
export function findSecrets(text: string, least: Certainty): Finding[] {
  if (text.length < 8) return [];
  const found: Finding[] = [];
  for (const finder of withClueIn(text))
    for (const finding of isHinted(finder, text) ? finder.find(text) : [])
      if ((least === 'likely' || finding.certainty === 'sure') && !beginsInMark(text, finding))
        found.push(finding);
  if (found.length < 2) return found;
  const apart: Finding[] = [];
  for (const finding of found.toSorted((left, right) => left.start - right.start)) {
    const last = apart.at(-1);
    if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
    else apart.push(finding);
  }
  return apart;
}
