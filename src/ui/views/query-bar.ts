import { parseQuery } from '../../query/parse.ts';
import { grouped } from '../../text/format.ts';
import type { QueryModel } from '../frame.ts';
import type { Cards } from '../state/cards.ts';
import type { Cursor } from '../state/cursor.ts';
import type { History } from '../state/history.ts';
import type { Marks } from '../state/marks.ts';
import type { Prompts } from '../state/prompts.ts';
import type { Query } from '../state/query.ts';
import type { Reviewer } from '../state/reviewer.ts';

export interface QueryNeeds {
  query: Query;
  cursor: Cursor;
  cards: Cards;
  marks: Marks;
  prompts: Prompts;
  history: History;
  reviewer: Reviewer;
}

/** What to know about the query: a term that was left out, why nothing matches, or the spellings in use. */
export function queryRemark({ text, matches }: Query): string {
  return parseQuery(text).problems[0] ?? matches.advice ?? matches.spellings;
}

function tallyOf({ query: { matches, sample }, cursor, history }: QueryNeeds): QueryModel['tally'] {
  const { matchCount, query, isComplete, progress } = matches.search;
  if (query.terms.length === 0 && !sample) return { type: 'place', row: cursor.row, rows: matches.length };
  if (!isComplete) return { type: 'searching', progress, matches: matchCount };
  // Under `is:unlabelled` or `verdict:none` a row that is done leaves the list, so progress is what this sitting has done.
  const has = (term: RegExp): boolean => query.terms.some(({ source }) => term.test(source));
  const gone = has(/^is:unlabell?ed$/i)
    ? history.labelledCount
    : has(/^verdict:none$/i)
      ? history.judgedCount
      : undefined;
  return {
    type: 'matches',
    matches: matchCount,
    done: gone ?? matches.labelledCount,
    total: matchCount + (gone ?? 0),
  };
}

export function queryModel(needs: QueryNeeds): QueryModel {
  const { query, cursor, cards, marks, prompts, reviewer } = needs;
  const modes = [
    marks.size > 0 && `${grouped(marks.size)} marked`,
    query.sample && 'sample',
    reviewer.isBlind && 'blind',
    cursor.isSticky && 'following',
    cards.isRevealed && 'secrets shown',
  ];
  const editor = prompts.isQueryOpen ? prompts.top!.model(Infinity) : undefined;
  return {
    text: cards.mask(query.text),
    field: editor?.type === 'field' ? editor.field : undefined,
    modes: modes.flatMap((mode) => mode || []),
    tally: tallyOf(needs),
  };
}
