import type { Store } from '../ingest/store.ts';
import { isSpellable, probeFor } from './spelling-candidates.ts';
import type { Query } from './parse.ts';
import { nearSpellings } from './spelling.ts';
import { QUERY_FIELDS } from './terms.ts';

/** For a query that found nothing: a `name:` that is text, but looks like a misspelt field. */
export function fieldAdvice({ terms }: Query): string | undefined {
  for (const { field, source } of terms) {
    const name = field ? undefined : /^-?(\w+):/.exec(source)?.[1]?.toLowerCase();
    if (!name) continue;
    const isClose = (known: string): boolean =>
      (isSpellable(name) && probeFor(name).oneTypo.test(known)) || name.startsWith(`${known}_`);
    const meant = QUERY_FIELDS.find(isClose);
    if (meant) return `${name}: is not a field, so it was searched as text; did you mean ${meant}:?`;
  }
  return undefined;
}

/** What a command says when its query found nothing. */
export async function emptyResultAdvice(store: Store, query: Query): Promise<string | undefined> {
  const advice = fieldAdvice(query);
  if (advice) return advice;
  const words = query.terms.flatMap(({ field, isNegated, values }) => (field || isNegated ? [] : values));
  for (const { text } of words.filter(({ isFuzzy, isQuoted }) => !isFuzzy && !isQuoted)) {
    const near = await nearSpellings(store, text, { onlyIfAbsent: true, isCancelled: () => false });
    if (near)
      return `"${text}" occurs nowhere; try ~${text} for near spellings${near[0] ? ` such as "${near[0]}"` : ''}`;
  }
  return undefined;
}
