import { rounded, toJson } from '../text/exact-json.ts';
import { asNumber, canonicalJson, isObject, type JsonObject } from '../text/json.ts';
import { digest } from './hash.ts';
import { anyTime, canonicalTime } from './time.ts';

/** The fields that Beads defines, other than `id` and `kind`. */
export interface EntryFields {
  created_at?: string;
  actor?: string;
  issue_id?: string;
  model?: string;
  prompt?: string;
  response?: string;
  error?: string;
  tool_name?: string;
  exit_code?: number;
  parent_id?: string;
  label?: string;
  reason?: string;
  extra?: JsonObject;
}

/** One record of any source, in Beads' shape. Unknown fields are kept. */
export interface Entry extends EntryFields {
  id: string;
  kind: string;
  [unknownField: string]: unknown;
}

/** In the order that bd writes them. */
export const FIELDS = [
  'id',
  'kind',
  'created_at',
  'actor',
  'issue_id',
  'model',
  'prompt',
  'response',
  'error',
  'tool_name',
  'exit_code',
  'parent_id',
  'label',
  'reason',
  'extra',
] as const;

export type Field = (typeof FIELDS)[number];

/** These kinds are on nearly every row, so as text they would match `call` or `change` everywhere. */
export const EVERYDAY_KINDS: ReadonlySet<string> = new Set([
  'llm_call',
  'tool_call',
  'field_change',
  'label',
  'unknown',
]);

const KNOWN: ReadonlySet<string> = new Set(FIELDS);
export const isField = (name: string): name is Field => KNOWN.has(name);

/** The value that a known field should hold, when the stored one has another type or spelling. */
function conform(field: Field, value: unknown): unknown {
  if (field === 'extra') return isObject(value) ? value : { value };
  if (field === 'exit_code') return asNumber(value);
  if (field === 'created_at') return canonicalTime(value) ?? String(toJson(value)).replace(/^"|"$/g, '');
  return typeof value === 'object' ? toJson(value, 2) : String(value);
}

/** Stored values that no field of their type could hold, such as a list of messages as `prompt`. */
const misfits = new WeakMap<Entry, JsonObject>();

/** Another id by which labels may name an entry: that of a long number, rounded. */
const formerIds = new WeakMap<Entry, string>();

export const formerIdOf = (entry: Entry): string | undefined =>
  entry.id.length > 15 && entry.id.charCodeAt(0) <= 0x39 ? formerIds.get(entry) : undefined;

export const hasMisfits = (entry: Entry): boolean => misfits.has(entry);

/** Turns a freshly parsed object into an entry, in place. */
export function toEntry(object: JsonObject): Entry {
  const entry = object as Entry;
  if (typeof object.id === 'bigint') formerIds.set(entry, String(Number(object.id)));
  for (const field in object) {
    if (!isField(field)) continue;
    const stored = object[field];
    const value = stored === null ? undefined : conform(field, stored);
    if (value === stored) continue;
    if (value === undefined) delete object[field];
    else object[field] = value;
    if (stored !== null && (value === undefined || typeof stored === 'object' || field === 'extra')) {
      misfits.set(entry, { ...misfits.get(entry), [field]: stored });
    }
  }
  entry.kind ||= 'unknown';
  // Labels name this id, so it comes before, and never depends on, any wider reading of the values.
  entry.id ||= `entry-${digest(canonicalJson(rounded(object)))}`;
  if (entry.created_at && !entry.created_at.endsWith('Z'))
    entry.created_at = anyTime(entry.created_at) ?? entry.created_at;
  if (!EVERYDAY_KINDS.has(entry.kind) && EVERYDAY_KINDS.has(entry.kind.toLowerCase())) {
    misfits.set(entry, { ...misfits.get(entry), kind: entry.kind });
    entry.kind = entry.kind.toLowerCase();
  }
  return entry;
}

/** The entry's values as they were stored, with Beads' fields first and in bd's order. */
export function storedForm(entry: Entry): JsonObject {
  const ordered: JsonObject = {};
  for (const field of FIELDS) if (entry[field] !== undefined) ordered[field] = entry[field];
  return { ...ordered, ...entry, ...misfits.get(entry) };
}

export function unknownFields(entry: Entry): JsonObject {
  return Object.fromEntries(Object.entries(entry).filter(([name]) => !isField(name)));
}
