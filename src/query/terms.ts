import {
  fieldNamed,
  FIELDS,
  isPublic,
  PUBLIC_STATES,
  type FieldName,
  type StateName,
} from '../index/fields.ts';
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

/** Whether it takes the bodies, and not the index alone, to answer. */
export const isTextTerm = ({ field }: Term): boolean => takesWords(field) || field === 'id';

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

export function parseTerm(source: string): Term {
  // `--force` is a thing people search for, not a negation of `-force`.
  const isNegated = /^-(?!-)/.test(source);
  const body = source.slice(Number(isNegated));
  const name = /^(\w+):/.exec(body)?.[1]?.toLowerCase();
  const field = QUERY_FIELDS.find((known) => known === name);
  return {
    field,
    isNegated,
    values: parseValues(field ? body.slice(field.length + 1) : body, takesWords(field)),
    source,
  };
}

export const stateNamed = (text: string): StateName | undefined =>
  PUBLIC_STATES.find((state) => state === text.toLowerCase().replace('labeled', 'labelled'));

export function problemWith({ field, values }: Term): string | undefined {
  if (field === 'is') {
    const unknown = values.find(({ text }) => !stateNamed(text))?.text;
    const completions = PUBLIC_STATES.filter((state) => state.startsWith(unknown?.toLowerCase() ?? ''));
    return unknown === undefined
      ? undefined
      : `is: takes ${(completions.length > 0 ? completions : PUBLIC_STATES).join(', ')}`;
  }
  if (
    (field === 'since' || field === 'until') &&
    values.some(({ text }) => parseTimeBound(text, field, 0) === undefined)
  )
    return `${field}: takes a time such as 2d, 90m, today, 2026-08-01 or 2026-08-01T09:30`;
  return undefined;
}

/** Writes the term that matches one value of a field. */
export function termFor(field: FieldName, value: string): string {
  return `${field}:${/^[^\s",()]*[^\s",()*]$/.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`}`;
}
