import { lineText, lineWidth, span, truncate } from '../../text/line.ts';
import { memoised } from '../../text/memo.ts';
import type { Hint } from '../frame.ts';
import { TAG_KEYS, type Binding } from '../keys/binding.ts';
import { type ActionName, BINDINGS, keyNames, worksIn } from '../keys/table.ts';
import type { Prompt } from '../prompts/prompt.ts';
import { hintsRow } from '../rows/hints.ts';
import type { Uses } from '../state/parts.ts';

export type FooterNeeds = Uses<'store' | 'views' | 'prompts' | 'tags' | 'cards' | 'query'>;

const LONGEST_TAG = 18;
const MOST_FOOTERS = 50;

function hintsFrom(wordFor: (binding: Binding<ActionName>) => string | false | undefined): Hint[] {
  return BINDINGS.flatMap((binding) => {
    const word = wordFor(binding);
    return word ? [[keyNames(binding)[0]!, word] as const] : [];
  });
}

const promptHints = ({ scope, words }: Prompt): Hint[] =>
  hintsFrom(
    (binding) =>
      worksIn(binding, scope) && (binding.footer?.[scope] ?? words[Object.values(binding.keys)[0]!]),
  );

function viewHints({ store, views, query }: FooterNeeds, width: number): Hint[] {
  const { scope } = views.top;
  const list = store.index.rowCount === 0 ? 'empty' : query.unit === 'sessions' ? 'sessions' : 'list';
  return fittingHints(`${scope === 'list' ? list : scope} ${width}`);
}

/** It takes the footer's name and its width, by which the result is remembered. */
const fittingHints = memoised((text): Hint[] => {
  const [name, width] = text.split(' ') as [keyof NonNullable<Binding['footer']>, string];
  const hints = hintsFrom(({ footer }) => footer?.[name]);
  // Help leads to every other key, so it is the last to go, after the way out.
  const rank = ([key]: Hint): number => ['q', '?'].indexOf(key);
  for (const spare of hints
    .toReversed()
    .toSorted((left, right) => rank(left) - rank(right))
    .slice(0, -1)) {
    if (lineWidth(hintsRow(hints)) <= Number(width)) break;
    hints.splice(hints.indexOf(spare), 1);
  }
  return hints;
}, MOST_FOOTERS);

function tagHints({ views, tags, cards }: FooterNeeds): Hint[] {
  const shown = views.top.walk ? cards.mask(tags.keyed) : [];
  return shown.flatMap((tag, at) =>
    tag ? [[TAG_KEYS[at]!, lineText(truncate([span(tag)], LONGEST_TAG))] as const] : [],
  );
}

/** The lines of keys that can be pressed. */
export function footerHints(needs: FooterNeeds, width: number): Hint[][] {
  const prompt = needs.prompts.top;
  if (prompt) return [promptHints(prompt)];
  return [tagHints(needs), viewHints(needs, width)].filter(({ length }) => length > 0);
}
