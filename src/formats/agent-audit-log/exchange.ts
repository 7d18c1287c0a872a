import { entryOf } from '../../model/beads-shape.ts';
import { digest } from '../../model/hash.ts';
import type { Exchange, Step } from '../../model/step.ts';
import { anyTime, formatInstant, millisOf } from '../../model/time.ts';
import { rounded } from '../../text/exact-json.ts';
import {
  asNumber,
  asObject,
  asProse,
  asText,
  canonicalJson,
  isBlank,
  isObject,
  withoutBlanks,
  type JsonObject,
} from '../../text/json.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';

export const AGENT_AUDIT_LOG = 'agent-audit-log';

/** The columns by which the table is recognised, whatever it is called. */
export const TELLING_COLUMNS = ['scenario_id', 'user_input', 'retrieved_chunks', 'tool_calls'];
const JSON_COLUMNS = ['retrieved_chunks', 'tool_calls', 'structured_output'];

/** One exchange, with no id yet: the same for a table's row and for `createAuditLog`. */
export function exchangeOf(row: JsonObject): Step<Exchange> {
  const {
    user_input,
    final_answer,
    model_name,
    error_message,
    scenario_id,
    scenario_name,
    status,
    latency_ms,
    ...rest
  } = row;
  const { key, tool_calls, retrieved_chunks, structured_output, raw_output, ...details } =
    withoutBlanks(rest);
  const error = asProse(error_message);
  return {
    id: '',
    format: AGENT_AUDIT_LOG,
    model: asText(model_name),
    scenario: { id: asText(scenario_id), name: asText(scenario_name) },
    session: typeof details.run_id === 'string' ? details.run_id : undefined,
    prompt: asProse(user_input),
    response: asProse(final_answer),
    status: asText(status).trim().toLowerCase() || (error ? 'failed' : 'success'),
    error,
    durationMs: asNumber(latency_ms),
    body: {
      type: 'exchange',
      key: asText(key) || undefined,
      calls: tool_calls,
      chunks: retrieved_chunks,
      structuredOutput: structured_output,
      rawOutput: raw_output,
    },
    details:
      typeof scenario_name === 'string' || isBlank(scenario_name) ? details : { ...details, scenario_name },
  };
}

function idOf({ id, created_at, ...columns }: JsonObject): string {
  const key = asText(id);
  // A dump cuts times to the millisecond, and keys are reused once a table is emptied.
  const ms = millisOf(created_at);
  if (key && ms !== undefined) return `aal-${key}-${ms.toString(36)}`;
  return `aal-${key || 'row'}-${digest(canonicalJson([ms, entryOf(exchangeOf({ ...rounded(columns), key }))]))}`;
}

function stepOfColumns(row: JsonObject): Step {
  const { id, created_at, ...columns } = row;
  const ms = millisOf(anyTime(created_at));
  return Object.assign(exchangeOf({ ...columns, key: id }), {
    id: idOf(row),
    formerIds: typeof id === 'bigint' ? [idOf(rounded(row))] : undefined,
    at: ms === undefined ? asText(created_at) || undefined : formatInstant({ ms, nanos: 0 }),
  });
}

/** A row as SQLite holds it, or as a plain dump of it does: its JSON columns may be text. */
export function stepOfRow(row: JsonObject): Step {
  for (const column of JSON_COLUMNS) row[column] = parseEmbedded(row[column]);
  return stepOfColumns(row);
}

export const isDjangoObject = (object: JsonObject): boolean =>
  typeof object.model === 'string' && isObject(object.fields) && !('kind' in object);
export const isRowObject = (object: JsonObject): boolean =>
  !('kind' in object) &&
  TELLING_COLUMNS.filter((column) => column in object).length >= 2 &&
  ('user_input' in object || 'scenario_id' in object);

/** Undefined for the other models of a whole project's dump. */
export function stepOfDumped(object: JsonObject): Step | undefined {
  if (!isDjangoObject(object)) return stepOfRow(object);
  const fields = asObject(object.fields);
  return isRowObject(fields) ? stepOfColumns({ ...fields, id: object.pk }) : undefined;
}
