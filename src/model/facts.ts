import { asNumber, asObject, asObjects, asText, isBlank, type JsonObject } from '../text/json.ts';
import type { Entry } from './entry.ts';

/** Short values that the index keeps for every entry, so that filters and counts need no disk. */
export const FACETS = [
  'kind',
  'actor',
  'issue',
  'model',
  'tool',
  'label',
  'field',
  'to',
  'scenario',
  'run',
  'turn',
  'agent',
  'spawned',
  'calls',
  'failedCalls',
] as const;

export type Facet = (typeof FACETS)[number];

/** Parts a facet that has several values: a turn's issues, or a scenario's id and name. */
export const VALUE_SEPARATOR = '\u001f';

export const FAILED = 1;
export const CLOSED = 2;
export const UNEXPLAINED = 4;
export const REOPENED = 8;
export const RUNNING = 16;

/** Every key of `extra` that the index reads, here or for a label. */
export const INDEXED_EXTRA_KEYS = [
  'field',
  'old_value',
  'new_value',
  'reason',
  'status',
  'latency_ms',
  'issue_ids',
  'scenario_id',
  'scenario_name',
  'run_id',
  'turn_id',
  'agent_id',
  'spawned_agent_id',
  'tool_calls',
  'supersedes',
  'correction',
] as const;

const both = (first: string, second: string): string => (second ? first + VALUE_SEPARATOR + second : first);

export function issuesOf(entry: Entry): string[] {
  const listed = entry.extra?.issue_ids;
  return [...new Set([entry.issue_id ?? '', ...(Array.isArray(listed) ? listed.map(asText) : [])])].filter(
    Boolean,
  );
}

/** Whether one of the tool calls that an exchange holds has failed. */
export const hasCallFailed = ({ success, error }: JsonObject): boolean =>
  success === undefined || success === null ? !isBlank(error) : /^(?:false|0)$/i.test(asText(success));

/** Each name ends with the separator, so that a call with no name still leaves a value. */
const toolNames = (calls: readonly JsonObject[]): string =>
  [...new Set(calls.map((call) => asText(call.tool_name) + VALUE_SEPARATOR))].join('');

/** An entry's value for each of `FACETS`, in that order; empty where it has none. */
export function facetValues(entry: Entry): string[] {
  const extra = asObject(entry.extra);
  const isChange = entry.kind === 'field_change';
  const calls = extra.tool_calls ? asObjects([extra.tool_calls].flat()) : undefined;
  return [
    entry.kind,
    entry.actor ?? '',
    extra.issue_ids ? issuesOf(entry).join(VALUE_SEPARATOR) : (entry.issue_id ?? ''),
    entry.model ?? '',
    entry.tool_name ?? '',
    entry.label ?? '',
    isChange ? asText(extra.field) : '',
    isChange ? asText(extra.new_value) : '',
    both(asText(extra.scenario_id), asText(extra.scenario_name)),
    asText(extra.run_id),
    asText(extra.turn_id),
    asText(extra.agent_id),
    asText(extra.spawned_agent_id),
    calls ? toolNames(calls) : '',
    calls ? toolNames(calls.filter(hasCallFailed)) : '',
  ];
}

/** bd keeps the reason for a change in `extra`, and the reason for a label at the top. */
export const reasonOf = (entry: Entry): string => entry.reason || asText(entry.extra?.reason);

export const latencyOf = (entry: Entry): number | undefined => asNumber(entry.extra?.latency_ms);

export function isFailed(entry: Entry): boolean {
  const status = entry.extra?.status;
  return Boolean(entry.error) || Boolean(entry.exit_code) || status === 'failed' || status === 'error';
}

/** In any case, as a query takes it. */
const isWord = (value: unknown, word: string): boolean =>
  value === word || asText(value).toLowerCase() === word;

export function flagsOf(entry: Entry): number {
  const extra = asObject(entry.extra);
  let flags = isFailed(entry) ? FAILED : 0;
  if (extra.status === 'running') flags |= RUNNING;
  if (entry.kind !== 'field_change' || !isWord(extra.field, 'status')) return flags;
  if (!isWord(extra.new_value, 'closed')) return isWord(extra.old_value, 'closed') ? flags | REOPENED : flags;
  return flags | CLOSED | (/^[ \t\r\n]*(closed)?[ \t\r\n]*$/i.test(reasonOf(entry)) ? UNEXPLAINED : 0);
}
