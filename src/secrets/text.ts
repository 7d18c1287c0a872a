import { ASSIGNMENTS } from './assignments.ts';
import { ARGUMENTS } from './commands.ts';
import type { Certainty, Finding } from './finder.ts';
import { MANIFESTS } from './manifests.ts';
import { PLACES } from './places.ts';
import { findProviderKeys, KEY_PREFIX } from './providers.ts';

/** Where findings begin together, the earlier finder names the kind. */
const FINDERS = [...PLACES, ARGUMENTS, MANIFESTS, ASSIGNMENTS];
const HINTS = FINDERS.map(({ hint }) => new RegExp(hint, 'i'));
const ANY_HINT = new RegExp(FINDERS.map(({ hint }) => hint).join('|'), 'i');

export const hasHint = (text: string): boolean => ANY_HINT.test(text) || text.search(KEY_PREFIX) >= 0;

const beginsInMark = (text: string, { start }: Finding): boolean =>
  /\[REDACTED:[\w-]*$/.test(text.slice(Math.max(0, start - 40), start));

/** The secrets in a text, in order and apart from each other. */
export function findSecrets(text: string, least: Certainty): Finding[] {
  if (text.length < 8) return [];
  const found = text.search(KEY_PREFIX) < 0 ? [] : [...findProviderKeys(text)];
  if (ANY_HINT.test(text))
    for (const [at, finder] of FINDERS.entries()) {
      if (!HINTS[at]!.test(text)) continue;
      for (const finding of finder.find(text))
        if ((least === 'likely' || finding.certainty === 'sure') && !beginsInMark(text, finding))
          found.push(finding);
    }
  if (found.length < 2) return found;
  const apart: Finding[] = [];
  for (const finding of found.toSorted((left, right) => left.start - right.start)) {
    const last = apart.at(-1);
    if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
    else apart.push(finding);
  }
  return apart;
}
