import type { Store } from '../ingest/store.ts';
import { isSpellable, probeFor } from './spelling-candidates.ts';
import type { Query } from './parse.ts';
import { nearSpellings } from './spelling.ts';
import { QUERY_FIELDS } from './terms.ts';
import { fieldNamed, FIELDS, type FieldOf } from '../index/fields.ts';
import type { LogIndex } from '../index/log-index.ts';
import { localTime } from '../text/format.ts';
import { choicesFor } from './choices.ts';
import { compileTest, fold } from './filter.ts';
import { parseTimeBound } from './time-bound.ts';

const MOST_SUGGESTED = 5;

/** For a query that found nothing: a `name:` that is text, but looks like a misspelt field. */
function fieldAdvice({ terms }: Query): string | undefined {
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

/** For a query that found nothing: a time that lies beyond the log's. */
function timeAdvice({ terms }: Query, index: LogIndex): string | undefined {
  const isTimedRow = (record: number): boolean => index.isRow(record) && index.hasOwnTime(record);
  const [first, last] = [index.timeline.all.find(isTimedRow), index.timeline.all.findLast(isTimedRow)];
  if (first === undefined || last === undefined) return undefined;
  const when = (record: number): string => localTime(index.timeOf(record)).slice(0, 16);
  for (const { field, isNegated, values } of terms) {
    if (isNegated || (field !== 'since' && field !== 'until')) continue;
    const bounds = values.map(({ text }) => parseTimeBound(text, field, Date.now())!);
    if (field === 'since' && Math.min(...bounds) > index.timeOf(last)) return `the log ends on ${when(last)}`;
    if (field === 'until' && Math.max(...bounds) < index.timeOf(first))
      return `the log starts on ${when(first)}`;
  }
  return undefined;
}

/** For a query that found nothing: a value that no row has, with those that some do. */
function valueAdvice({ terms }: Query, index: LogIndex): string | undefined {
  for (const term of terms) {
    const { field, isNegated, source } = term;
    if (isNegated || !field || fieldNamed(field).type !== 'keyword' || 'values' in FIELDS[field]) continue;
    const { all } = index.timeline;
    if (all.some(compileTest(term, { index, added: new Map() }))) continue;
    const known = choicesFor(index, all, field as FieldOf<'keyword'>).map(({ value }) => value);
    const near = known.filter((value) => term.values.some(({ text }) => fold(value).includes(fold(text))));
    const some = (near.length > 0 ? near : known).slice(0, MOST_SUGGESTED).join(', ');
    return some
      ? `no row has ${source}; there ${near.length === 1 || known.length === 1 ? 'is' : 'are'} ${some}`
      : `this log records no ${field}`;
  }
  return undefined;
}

/** All that can be said of an empty result without reading the log. It quotes the log, so it needs masking. */
export const quickAdvice = (query: Query, index: LogIndex): string | undefined =>
  fieldAdvice(query) ?? timeAdvice(query, index) ?? valueAdvice(query, index);

/** What a command says when its query found nothing. */
export async function emptyResultAdvice(store: Store, query: Query): Promise<string | undefined> {
  const advice = quickAdvice(query, store.index);
  if (advice) return advice;
  const words = query.terms.flatMap(({ field, isNegated, values }) => (field || isNegated ? [] : values));
  for (const { text } of words.filter(({ isFuzzy, isQuoted }) => !isFuzzy && !isQuoted)) {
    const near = await nearSpellings(store, text, { onlyIfAbsent: true, isCancelled: () => false });
    if (near)
      return `"${text}" occurs nowhere; try ~${text} for near spellings${near[0] ? ` such as "${near[0]}"` : ''}`;
  }
  return undefined;
}
