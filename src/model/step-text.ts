import { parseJson } from '../text/exact-json.ts';
import { asObjects, asText, type JsonObject } from '../text/json.ts';
import { kindOf } from './beads-shape.ts';
import { EVERYDAY_KINDS } from './entry.ts';
import type { Step } from './step.ts';

/** `ids` is `any` with the ids that were made up for entries which have none. */
export type TextField = 'any' | 'ids' | 'prompt' | 'response' | 'reason' | 'id';

export const isInventedId = (text: string): boolean =>
  /^(?:(?:turn|call|entry|session)-[\da-f]{24}|aal-\S{1,36}-[\da-z]{7,24})$/.test(text);

/** Whether a word is, or starts, one of the ids that are made up. */
export const namesInventedId = (word: string): boolean =>
  /^(?:(?:turn|call|entry|session)-[\da-f]{4}|aal-.+-)/i.test(word);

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

/** Members of a step that are not its text: they say what it is, or repeat what another holds. */
const NOT_TEXT: ReadonlySet<string> = new Set([
  'format',
  'at',
  'created_at',
  'exitCode',
  'exit_code',
  'formerIds',
  'body',
  'type',
  'action',
  'batch',
  'sent',
]);

/** Of each item in these lists, only some members are text. */
const TEXT_OF_ITEMS: Record<string, readonly string[] | undefined> = {
  opening: ['text', 'from'],
  asides: ['text', 'from'],
  closing: ['text', 'from'],
  usage: ['model'],
};

function someMember(object: object, test: (text: string) => boolean): boolean {
  const isStep = !('kind' in object && 'id' in object);
  for (const name in object) {
    const value = (object as JsonObject)[name];
    if (NOT_TEXT.has(name) || (name === 'kind' && EVERYDAY_KINDS.has(value as string))) continue;
    if ((name === 'system' || name === 'tools') && (object as JsonObject).hasStockSetup) continue;
    const members = isStep && Array.isArray(value) ? TEXT_OF_ITEMS[name] : undefined;
    const texts = members ? asObjects(value).map((item) => members.map((member) => item[member])) : value;
    if (someValue(texts, test)) return true;
  }
  return false;
}

/** Whether any searchable text of a step passes the test. Keys are never text, nor is the time. */
export function someText(step: Step, field: TextField, test: (text: string) => boolean): boolean {
  const { stored, body } = step;
  if (field === 'reason')
    return someValue(stored ? [stored.reason, stored.extra?.reason] : reasonOf(step), test);
  if (field !== 'any' && field !== 'ids') return someValue(step[field], test);
  const testOwn = field === 'ids' ? test : (text: string): boolean => test(text) && !isInventedId(text);
  if (stored) return someMember(stored, testOwn);
  return someMember(step, testOwn) || someMember(body, testOwn) || someMember({ kind: kindOf(body) }, test);
}

export const reasonOf = ({ body, stored }: Step): string =>
  'reason' in body ? body.reason : (stored?.reason ?? asText(stored?.extra?.reason));
