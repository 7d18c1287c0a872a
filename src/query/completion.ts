import { fieldNamed, PUBLIC_STATES, type FieldName } from '../index/fields.ts';
import { SIGNALS } from '../signals/signals.ts';
import { fold } from './filter.ts';
import { lastWordOf } from './parse.ts';
import { parseTerm, QUERY_FIELDS, QUOTED, termFor, type Term } from './terms.ts';

/** The term that ends at the caret. */
export interface Typing {
  term: Term;
  /** Where the part starts that a completion replaces: a field's name, or its last value. */
  start: number;
  typed: string;
  /** The query without the term. */
  without: string;
  /** The query whose rows the term would narrow. */
  within: string;
}

export interface Offer {
  value: string;
  note: string;
  count?: number;
}

const EARLIER_VALUES = new RegExp(String.raw`^(?:(?:${QUOTED}(?<=")|[^,"]*),)*`);
const TIMES = ['today', 'yesterday', '1h', '1d', '1w', '4w'];

/** Undefined if the caret is inside a word. */
export function typingAt(text: string, caret: number): Typing | undefined {
  const [before, after] = [text.slice(0, caret), text.slice(caret)];
  const word = lastWordOf(before).replace(/^(?:-?\()+/, '');
  const term = parseTerm(word);
  if (/^[^\s)]/.test(after)) return undefined;
  const body = word.slice(Number(term.isNegated));
  const values = term.field ? body.slice(term.field.length + 1) : body;
  const last = term.field ? values.replace(EARLIER_VALUES, '') : values;
  const head = before.slice(0, caret - word.length);
  return {
    term,
    start: caret - last.length,
    typed: term.field ? last.replace(/^"|"$/g, '') : last,
    without: head + after,
    within: /\bOR\s+\(*$/.test(head) || /^\s+OR\b/.test(after) ? '' : head + after,
  };
}

export const fieldOffers = (typed: string, isInUse: (field: FieldName) => boolean): Offer[] =>
  QUERY_FIELDS.filter((field) => field.startsWith(fold(typed)) && isInUse(field)).map((field) => ({
    value: `${field}:`,
    note: fieldNamed(field).help ?? '',
  }));

/** What a field takes, whatever the log holds. */
export function fixedOffers(name: FieldName): Offer[] {
  const field = fieldNamed(name);
  const values =
    field.type === 'state'
      ? PUBLIC_STATES
      : field.type === 'time'
        ? TIMES
        : 'values' in field
          ? field.values
          : [];
  return (values ?? []).map((value) => ({ value, note: name === 'signal' ? SIGNALS.get(value)!.help : '' }));
}

/** The first offers that fit: the one that was typed, those that start so, and then those that hold it. */
export function offersFitting(offers: readonly Offer[], typed: string, most: number): Offer[] {
  const wanted = fold(typed);
  const [exact, starting, holding]: [Offer[], Offer[], Offer[]] = [[], [], []];
  for (const offer of offers) {
    const value = fold(offer.value);
    const kept = value === wanted ? exact : value.startsWith(wanted) ? starting : holding;
    if (kept.length < most && (kept !== holding || (wanted.length > 1 && value.includes(wanted))))
      kept.push(offer);
  }
  return [...exact, ...starting, ...holding].slice(0, most);
}

/** What is written in place of the part that was typed. */
export const completionFor = ({ term: { field } }: Typing, { value }: Offer): string =>
  field ? termFor(field, value).slice(field.length + 1) : value;
