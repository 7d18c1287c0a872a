import { toJson } from './exact-json.ts';
import { escapeUnsafeJson } from './visible.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const NOTHING: JsonObject = Object.freeze({});

// Logs hold any shape anywhere, so readers ask for the shape they want and get an empty one otherwise.
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : NOTHING);
export const asObjects = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

export function asText(value: unknown): string {
  if (typeof value === 'string') return value;
  return typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean'
    ? String(value)
    : '';
}

/** Text as it is, and any other value as indented JSON. */
export const asProse = (value: unknown): string =>
  typeof value === 'object' && value !== null ? toJson(value, 2) : asText(value);

export function asNumber(value: unknown): number | undefined {
  const number =
    (typeof value === 'string' && value.trim() !== '') || typeof value === 'bigint' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

export function isBlank(value: unknown): boolean {
  if (value === undefined || value === null || value === '') return true;
  return typeof value === 'object' && Object.keys(value).length === 0;
}

export function withoutBlanks(object: JsonObject): JsonObject {
  const kept: JsonObject = {};
  for (const key in object) if (!isBlank(object[key])) kept[key] = object[key];
  return kept;
}

/** JSON that is safe to print on a terminal. */
export function printableJson(value: unknown, indent?: number): string {
  return escapeUnsafeJson(toJson(value, indent));
}

const SURROGATE = /[\ud800-\udfff]/;

/** Only surrogates sort otherwise in UTF-16. */
const inUtf8Order = (keys: readonly string[]): string[] =>
  keys.some((key) => SURROGATE.test(key))
    ? keys.toSorted((left, right) => Buffer.compare(Buffer.from(left), Buffer.from(right)))
    : keys.toSorted();

/** Compact JSON as Go writes it: keys in UTF-8 order, U+2028 and U+2029 escaped, `-0` kept. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.toWellFormed())
      .replaceAll('\u2028', '\\u2028')
      .replaceAll('\u2029', '\\u2029');
  }
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : (toJson(value) ?? 'null');
  let members = '';
  for (const key of inUtf8Order(Object.keys(value)))
    if (value[key] !== undefined)
      members += `${members && ','}${canonicalJson(key)}:${canonicalJson(value[key])}`;
  return `{${members}}`;
}
