import { formerIds, type Entry, type EntryFields } from '../../model/entry.ts';
import { digest } from '../../model/hash.ts';
import { anyTime, formatInstant, millisOf } from '../../model/time.ts';
import { rounded, toJson } from '../../text/exact-json.ts';
import {
  asNumber,
  asObject,
  asText,
  canonicalJson,
  isObject,
  withoutBlanks,
  type JsonObject,
} from '../../text/json.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';

/** The columns by which the table is recognised, whatever it is called. */
export const TELLING_COLUMNS = ['scenario_id', 'user_input', 'retrieved_chunks', 'tool_calls'];
const JSON_COLUMNS = ['retrieved_chunks', 'tool_calls', 'structured_output'];

const asProse = (value: unknown): string =>
  typeof value === 'object' && value !== null ? toJson(value, 2) : asText(value);

/** One exchange as the fields of an `llm_call`: the same for a table's row and for `createAuditLog`. */
export function exchangeFields(row: JsonObject): EntryFields & { kind: string } {
  const { user_input, final_answer, model_name, error_message, scenario_id, status, latency_ms, ...rest } =
    row;
  const error = asProse(error_message);
  const extra = {
    ...withoutBlanks(rest),
    ...withoutBlanks({ latency_ms: asNumber(latency_ms) }),
    scenario_id: asText(scenario_id),
    status: asText(status).trim().toLowerCase() || (error ? 'failed' : 'success'),
  };
  const fields = {
    model: asText(model_name),
    prompt: asProse(user_input),
    response: asProse(final_answer),
    error,
  };
  return { kind: 'llm_call', ...withoutBlanks(fields), extra };
}

export const isExchange = (entry: Entry): boolean =>
  entry.kind === 'llm_call' && entry.extra?.scenario_id !== undefined && 'status' in entry.extra;

function idOf({ id, created_at, ...columns }: JsonObject): string {
  const key = asText(id);
  // A dump cuts times to the millisecond, and keys are reused once a table is emptied.
  const ms = millisOf(created_at);
  if (key && ms !== undefined) return `aal-${key}-${ms.toString(36)}`;
  return `aal-${key || 'row'}-${digest(canonicalJson([ms, exchangeFields({ ...rounded(columns), key })]))}`;
}

function entryOf(row: JsonObject): Entry {
  const { id, created_at, ...columns } = row;
  const ms = millisOf(anyTime(created_at));
  const entry = {
    id: idOf(row),
    created_at: ms === undefined ? asText(created_at) || undefined : formatInstant({ ms, nanos: 0 }),
    ...exchangeFields({ ...columns, key: asText(id) }),
  };
  if (typeof id === 'bigint') formerIds.set(entry, idOf(rounded(row)));
  return entry;
}

/** A row as SQLite holds it, or as a plain dump of it does: its JSON columns may be text. */
export function entryOfRow(row: JsonObject): Entry {
  for (const column of JSON_COLUMNS) row[column] = parseEmbedded(row[column]);
  return entryOf(row);
}

export const isDjangoObject = (object: JsonObject): boolean =>
  typeof object.model === 'string' && isObject(object.fields) && !('kind' in object);
export const isRowObject = (object: JsonObject): boolean =>
  !('kind' in object) &&
  TELLING_COLUMNS.filter((column) => column in object).length >= 2 &&
  ('user_input' in object || 'scenario_id' in object);

/** Undefined for the other models of a whole project's dump. */
export function entryOfDumped(object: JsonObject): Entry | undefined {
  if (!isDjangoObject(object)) return entryOfRow(object);
  const fields = asObject(object.fields);
  return isRowObject(fields) ? entryOf({ ...fields, id: object.pk }) : undefined;
}
