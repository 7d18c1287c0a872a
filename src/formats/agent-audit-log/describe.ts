import {
  content,
  errorSection,
  facts,
  line,
  members,
  prose,
  section,
  type Block,
  type Description,
} from '../../model/document.ts';
import type { Entry } from '../../model/entry.ts';
import { hasCallFailed, isFailed, latencyOf } from '../../model/facts.ts';
import { bar, counted, duration } from '../../text/format.ts';
import { asNumber, asObject, asText, isBlank, isObject, type JsonObject } from '../../text/json.ts';
import { dotted, joined, span } from '../../text/line.ts';
import { isExchange } from './exchange.ts';

const SCORE_BAR_CELLS = 10;

const listOf = (value: unknown): JsonObject[] =>
  (Array.isArray(value) ? value : isBlank(value) ? [] : [value]).map((item) =>
    isObject(item) ? item : { content: item },
  );

const compact = (value: unknown): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : asText(value);

function chunkBlocks(chunks: readonly JsonObject[]): Block[] {
  // Scores usually lie between 0 and 1; any other range is drawn against its largest.
  const scale = chunks.reduce((most, { score }) => Math.max(most, asNumber(score) ?? 0), 1);
  return chunks.flatMap(({ source, chunk_id, score, content: text, ...others }) => {
    const value = asNumber(score);
    const gauge = value !== undefined && [
      span(bar(value / scale, SCORE_BAR_CELLS), 'name'),
      span(` ${value.toFixed(2)}`),
    ];
    const heading = dotted(gauge, span(asText(source), 'bold'), span(asText(chunk_id), 'dim'));
    return [line(heading), ...content(text), ...content(others)];
  });
}

function callBlocks(call: JsonObject): Block[] {
  const { tool_name, arguments: input, result, error, success: _, ...others } = call;
  const outcome = hasCallFailed(call)
    ? span('✗ failed', 'bad')
    : isBlank(call.success)
      ? span('called', 'dim')
      : span('✓ ok', 'good');
  return [
    line([outcome, span(` ${asText(tool_name)}`, 'bold')]),
    ...facts({
      arguments: compact(input),
      result: compact(result),
      other: isBlank(others) ? '' : compact(others),
    }),
    ...content(error, 'bad'),
  ];
}

export function describeExchange(entry: Entry): Description | undefined {
  if (!isExchange(entry)) return undefined;
  const {
    scenario_id,
    scenario_name,
    key,
    status,
    retrieved_chunks,
    tool_calls,
    structured_output,
    raw_output,
    latency_ms: _,
    ...others
  } = asObject(entry.extra);
  const calls = listOf(tool_calls);
  const failures = calls.filter(hasCallFailed).length;
  const latency = latencyOf(entry);
  const scenario = asText(scenario_name) || asText(scenario_id);
  const outcome = span(asText(status), isFailed(entry) ? 'bad' : 'good');
  const warning = failures > 0 && !isFailed(entry) && span(`${counted(failures, 'tool')} failed`, 'warn');
  return {
    subject: `${isBlank(key) ? '' : `#${asText(key)} `}${scenario}`,
    lead: joined(
      [
        outcome,
        warning,
        latency !== undefined && span(duration(latency), 'dim'),
        span(entry.model ?? '', 'dim'),
      ],
      span(' '),
    ),
    summary: entry.prompt ?? '',
    detail: () => [
      ...section('Input', content(entry.prompt)),
      ...errorSection(entry.error),
      ...section('Final answer', entry.response ? content(entry.response) : [prose('(none)', 'dim')]),
      ...section(
        `Tool calls (${calls.length}${failures > 0 ? `, ${failures} failed` : ''})`,
        calls.flatMap(callBlocks),
        failures > 0 ? 'bad' : undefined,
      ),
      ...section(
        `Retrieved chunks (${listOf(retrieved_chunks).length})`,
        chunkBlocks(listOf(retrieved_chunks)),
      ),
      ...section('Structured output', content(structured_output)),
      ...section('Raw output', content(raw_output)),
      ...members({ scenario: scenario_id, ...others }, 'Details'),
    ],
  };
}
