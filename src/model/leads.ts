import { toJson } from '../text/exact-json.ts';
import { duration } from '../text/format.ts';
import { asText, isBlank, isObject } from '../text/json.ts';
import { joined, span, type Line, type Span } from '../text/line.ts';
import type { Entry } from './entry.ts';
import { isFailed, latencyOf } from './facts.ts';

/** Success is the usual case, so only another outcome takes room in a row. */
function outcomeOf(entry: Entry): Span | undefined {
  if (isFailed(entry)) return span(entry.exit_code ? `exit ${entry.exit_code}` : 'failed', 'bad');
  const status = asText(entry.extra?.status);
  return /^(?:|ok|success|succeeded|completed)$/.test(status) ? undefined : span(status, 'warn');
}

export const callLead = (entry: Entry): Line =>
  joined([span(entry.tool_name || 'tool', 'code'), outcomeOf(entry)], span(' '));
export const modelLead = (entry: Entry): Line =>
  joined([span(entry.model || 'llm', 'warn'), outcomeOf(entry)], span(' '));

export function latencyText(entry: Entry): string {
  const latency = latencyOf(entry);
  return latency === undefined ? '' : duration(latency);
}

const TELLING_KEYS = [
  'command',
  'cmd',
  'query',
  'pattern',
  'file_path',
  'path',
  'url',
  'description',
  'task_name',
];

/** The part of a tool's input that says most in a few words. */
export function inputSummary(input: unknown): string {
  if (!isObject(input)) return isBlank(input) ? '' : asText(input) || toJson(input);
  return TELLING_KEYS.map((key) => asText(input[key])).find(Boolean) ?? (isBlank(input) ? '' : toJson(input));
}
