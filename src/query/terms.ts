import {
  fieldNamed,
  FIELDS,
  isPublic,
  PUBLIC_STATES,
  type FieldName,
  type StateName,
} from '../index/fields.ts';
import { parseComparison } from './comparison.ts';
import { problemWithExpression } from './expression.ts';
import { parseTimeBound } from './time-bound.ts';

export interface Value {
  text: string;
  isQuoted: boolean;
  /** Written `~word`. */
  isFuzzy: boolean;
  /** Written `value*`, in a field that takes values. */
  isPrefix: boolean;
}

/** Matches when any of its values does, unless negated. With no field, it is about any text. */
export interface Term {
  field: FieldName | undefined;
  isNegated: boolean;
  values: Value[];
  /** As it was typed. */
  source: string;
}

export const QUERY_FIELDS = (Object.keys(FIELDS) as FieldName[]).filter(isPublic);

export const QUOTED = String.raw`"(?:[^"\\]|\\.?)*"?`;
const VALUE = new RegExp(String.raw`(${QUOTED})(\*?)|[^,]+`, 'gs');

const takesWords = (field: FieldName | undefined): boolean =>
  field === undefined || fieldNamed(field).type === 'text';

/** Whether its values are words of the log, which can be misspelt and marked. */
export const isOfWords = ({ field }: Term): boolean =>
  takesWords(field) && !(field && 'isWorkedOut' in FIELDS[field]);

/** Whether it takes the bodies, and not the index alone, to answer. */
export const isTextTerm = ({ field }: Term): boolean => takesWords(field) || field === 'id' || field === 're';

function parseValues(source: string, areWords: boolean): Value[] {
  const values = Array.from(source.matchAll(VALUE), ([whole, quoted, star]): Value => {
    if (quoted !== undefined) {
      const text = quoted.slice(1).replace(/\\(["\\])|"$/g, '$1');
      return { text, isQuoted: true, isFuzzy: false, isPrefix: !areWords && star === '*' };
    }
    const isFuzzy = areWords && /^~(?!\/)/.test(whole);
    const isPrefix = !areWords && whole.endsWith('*');
    return {
      text: whole.slice(Number(isFuzzy), isPrefix ? -1 : undefined),
      isQuoted: false,
      isFuzzy,
      isPrefix,
    };
  });
  return values.filter(({ text, isPrefix }) => text !== '' || isPrefix);
}

/** A pattern or a range is one value, in which commas and backslashes are its own. */
function wholeValue(source: string): Value[] {
  const text = source.startsWith('"') ? source.slice(1).replace(/(\\[^"])|\\(")|"$/gs, '$1$2') : source;
  return text === '' ? [] : [{ text, isQuoted: true, isFuzzy: false, isPrefix: false }];
}

export function parseTerm(source: string): Term {
  // `--force` is a thing people search for, not a negation of `-force`.
  const isNegated = /^-(?!-)/.test(source);
  const body = source.slice(Number(isNegated));
  const name = /^(\w+):/.exec(body)?.[1]?.toLowerCase();
  const field = QUERY_FIELDS.find((known) => known === name);
  const given = field ? body.slice(field.length + 1) : body;
  const isWhole = field === 're' || field === 'git';
  return {
    field,
    isNegated,
    values: isWhole ? wholeValue(given) : parseValues(given, takesWords(field)),
    source,
  };
}

export const stateNamed = (text: string): StateName | undefined =>
  PUBLIC_STATES.find((state) => state === text.toLowerCase().replace('labeled', 'labelled'));

function problemAmong(
  field: FieldName,
  known: readonly string[],
  unknown: Value | undefined,
): string | undefined {
  const completions = known.filter((value) => value.startsWith(unknown?.text.toLowerCase() ?? ''));
  return unknown && `${field}: takes ${(completions.length > 0 ? completions : known).join(', ')}`;
}

export function problemWith({ field: name, values }: Term): string | undefined {
  const field = name && fieldNamed(name);
  if (field?.type === 'state')
    return problemAmong(
      name!,
      PUBLIC_STATES,
      values.find(({ text }) => !stateNamed(text)),
    );
  if (field?.type === 'keyword' && field.values) {
    const isKnown = ({ text, isPrefix }: Value): boolean =>
      isPrefix || field.values!.includes(text.toLowerCase());
    return problemAmong(
      name!,
      field.values,
      values.find((value) => !isKnown(value)),
    );
  }
  if (
    field?.type === 'number' &&
    values.some(({ text, isPrefix }) => isPrefix || !parseComparison(text, field.unit))
  )
    return `${name}: takes ${field.unit === 'ms' ? 'a time such as >5s, <=200ms or 1m..2h' : 'a number such as 2, >=100k or 10..20'}`;
  if (field?.type === 'pattern') return values[0] && problemWithExpression(values[0].text);
  if (
    (name === 'since' || name === 'until') &&
    values.some(({ text }) => parseTimeBound(text, name, 0) === undefined)
  )
    return `${name}: takes a time such as 2d, 90m, today, 2026-08-01 or 2026-08-01T09:30`;
  return undefined;
}

export const isAbsolutePath = (path: string): boolean => /^(?:[a-z]:)?[\\/]/i.test(path);

/** Writes the term that matches one value of a field. */
export function termFor(field: FieldName, given: string): string {
  const value = 'isPath' in FIELDS[field] && !isAbsolutePath(given) ? `./${given}` : given;
  return `${field}:${/^[^\s",()]*[^\s",()*]$/.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`}`;
}
