import { fieldAdvice } from '../../query/advice.ts';
import { parseQuery } from '../../query/parse.ts';
import type { Selection } from '../../query/selection.ts';
import { LABELLED } from '../../index/flags.ts';
import { counted, grouped, percent } from '../../text/format.ts';
import { dotted, lineWidth, span, spread, type Line } from '../../text/line.ts';
import type { Deed } from '../review.ts';
import type { Session } from '../session.ts';

const MOST_SPELLINGS_SHOWN = 4;

/** The spellings that a search uses in place of what was typed. */
export function spellingsText({ spellings }: Selection): string {
  const shown = (near: readonly string[]): string =>
    near.slice(0, MOST_SPELLINGS_SHOWN).join(', ') +
    (near.length > MOST_SPELLINGS_SHOWN ? ` and ${near.length - MOST_SPELLINGS_SHOWN} more` : '');
  return Array.from(spellings.near, ([word, near]) => `${word} → ${shown(near)}`).join('; ');
}

/** What to know about the query: a term that was left out, a misspelt field, or the spellings in use. */
export function queryRemark({ queryText, selection }: Session): string {
  const isEmpty = selection.isComplete && selection.matchCount === 0;
  return (
    parseQuery(queryText).problems[0] ??
    ((isEmpty && fieldAdvice(selection.query)) || spellingsText(selection))
  );
}

const progressCache = new WeakMap<Uint32Array, [labelledInLog: number, labelled: number]>();

function labelledAmong({ rows, index }: Selection): number {
  const { labelledCount } = index.labels;
  if (progressCache.get(rows)?.[0] !== labelledCount) {
    const { flags } = index.records;
    let labelled = 0;
    for (let at = 0; at < rows.length; at++) if (flags[rows[at]!]! & LABELLED) labelled++;
    progressCache.set(rows, [labelledCount, labelled]);
  }
  return progressCache.get(rows)![1];
}

const sittingCache = new WeakMap<Deed, number>();

function labelledHere(deeds: readonly Deed[]): number {
  const last = deeds.at(-1);
  if (last && !sittingCache.has(last))
    sittingCache.set(last, new Set(deeds.flatMap(({ keys }) => keys)).size);
  return last ? sittingCache.get(last)! : 0;
}

function outcome({ selection, options, review, cursor }: Session): Line {
  const { matchCount, query, isComplete, rows } = selection;
  if (query.terms.length === 0 && !options.sample)
    return rows.length > 0 ? [span(`${grouped(cursor.row + 1)}/${grouped(rows.length)}`, 'dim')] : [];
  if (!isComplete)
    return [
      span(`searching ${percent(Math.min(0.99, selection.progress))}, ${grouped(matchCount)} so far`, 'warn'),
    ];
  // Under `is:unlabelled` a labelled row leaves the list, so progress is what this sitting has done.
  const wantsUnlabelled = query.terms.some(({ source }) => /^is:unlabell?ed$/i.test(source));
  const done = wantsUnlabelled ? labelledHere(review.deeds) : labelledAmong(selection);
  const total = matchCount + (wantsUnlabelled ? done : 0);
  return dotted(
    done > 0 && span(`${grouped(done)}/${grouped(total)} done`, 'dim'),
    span(counted(matchCount, 'match', 'matches')),
  );
}

export function queryLine(session: Session, width: number): Line {
  const { prompt, queryText, review, cursor, options, cards } = session;
  const modes = [
    review.marks.size > 0 && `${grouped(review.marks.size)} marked`,
    options.sample && 'sample',
    review.isBlind && 'blind',
    cursor.isSticky && 'following',
    cards.isRevealed && 'secrets shown',
  ];
  const right = dotted(...modes.map((mode) => mode && span(mode, 'warn')), outcome(session));
  if (prompt?.isQuery) {
    const shown = lineWidth(right) < width - 16 ? right : [];
    return spread(prompt.draw(width - lineWidth(shown) - 1)[0]!, shown, width);
  }
  return spread(
    queryText ? [span('/ ', 'accent'), span(queryText, 'bold')] : [span('/ to search, f to filter', 'dim')],
    right,
    width,
  );
}
