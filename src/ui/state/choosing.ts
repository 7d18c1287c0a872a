import { inTurns } from '../../io/turns.ts';
import { countChoices, sessionCounts, type ChoiceField } from '../../query/choices.ts';
import type { Offer } from '../../query/completion.ts';
import { parseQuery } from '../../query/parse.ts';
import type { Matches } from './matches.ts';
import type { Query } from './query.ts';
import { rowsOfSessions } from './unit.ts';

/** The values of a field among some matches, each with the rows that the list would have with its term. */
export function choicesAmong(
  { unit }: Query,
  matches: Matches,
  text: string,
  field: ChoiceField,
): Promise<Offer[]> {
  return matches.withAll(async (index, records): Promise<Offer[]> => {
    if (unit === 'entries') return inTurns(countChoices(index, records, field));
    const choices = await inTurns(
      countChoices(index, Uint32Array.from([...records, ...rowsOfSessions(index, records)]), field),
    );
    // Beside other terms, one step must meet them all, which the sessions alone do not tell.
    const counts = parseQuery(text).terms.length === 0 ? sessionCounts(index, records, field) : undefined;
    return choices
      .map(({ value, note }) => ({ value, note, count: counts?.of(value) }))
      .toSorted((left, right) => (right.count ?? 0) - (left.count ?? 0));
  });
}
