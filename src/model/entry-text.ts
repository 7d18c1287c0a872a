import { parseJson } from '../text/exact-json.ts';
import { asText } from '../text/json.ts';
import { EVERYDAY_KINDS, type Entry } from './entry.ts';

/** `ids` is `any` with the ids that were made up for entries which have none. */
export type TextField = 'any' | 'ids' | 'prompt' | 'response' | 'reason' | 'id';

export const isInventedId = (text: string): boolean =>
  /^(?:(?:turn|call|entry)-[\da-f]{24}|aal-\S{1,36}-[\da-z]{7,24})$/.test(text);

/** Whether a word is, or starts, one of the ids that are made up. */
export const namesInventedId = (word: string): boolean =>
  /^(?:(?:turn|call|entry)-[\da-f]{4}|aal-.+-)/i.test(word);

/** JSON inside a text is shown decoded, so it is searched decoded too. */
function unescaped(text: string): string | undefined {
  if (!/^\s*[{[]/.test(text) || !text.includes('\\')) return undefined;
  return text.replace(/\\(?:u[\da-f]{4}|["\\/bfnrt])/gi, (escape) =>
    /^\\[A-Z]/.test(escape) ? escape : (parseJson(`"${escape}"`) as string),
  );
}

function someValue(value: unknown, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value) || test(unescaped(value) ?? '');
  if (typeof value === 'number' || typeof value === 'bigint') return test(String(value));
  if (typeof value !== 'object' || value === null) return false;
  return Object.values(value).some((member) => someValue(member, test));
}

/** Whether any searchable text of the entry passes the test. Keys are never text, nor is the time. */
export function someText(entry: Entry, field: TextField, test: (text: string) => boolean): boolean {
  if (field === 'reason') return someValue(entry.reason, test) || someValue(entry.extra?.reason, test);
  if (field !== 'any' && field !== 'ids') return someValue(entry[field], test);
  const testOwn = field === 'ids' ? test : (text: string): boolean => test(text) && !isInventedId(text);
  for (const name in entry) {
    if (name === 'created_at' || name === 'exit_code') continue;
    if (name === 'kind' && EVERYDAY_KINDS.has(entry.kind)) continue;
    if (someValue(entry[name], testOwn)) return true;
  }
  return false;
}

export const correctionOf = (label: Entry): string => asText(label.extra?.correction);
