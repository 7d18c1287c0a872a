import { asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';
import { attributesOf, hexOf, spanOf, valueOf, type Span, type SpanEvent } from './span.ts';

/** A log record that belongs to a span. */
export interface Logged extends SpanEvent {
  span: string;
}

/** One thing in a record. It is decoded only when it is asked for. */
export type Item = { trace: string; read: () => Span | Logged } | { passedOver: string };

const isFlatSpan = (record: JsonObject): boolean =>
  record.type === 'span'
    ? 'traceId' in record
    : 'name' in record && 'trace_id' in asObject(record.context) && 'span_id' in asObject(record.context);

const scopesIn = (batch: JsonObject): JsonObject[] =>
  asObjects(batch.scopeSpans ?? batch.scope_spans ?? batch.instrumentationLibrarySpans);

const batchesIn = (record: JsonObject): JsonObject[] =>
  asObjects(
    record.resourceSpans ?? record.resource_spans ?? record.batches ?? asObject(record.trace).resourceSpans,
  );

const isMetrics = (record: JsonObject): boolean =>
  'resourceMetrics' in record || 'resource_metrics' in record;

export const isTelemetry = (record: JsonObject): boolean =>
  isFlatSpan(record) ||
  isMetrics(record) ||
  'resourceLogs' in record ||
  'resourceSpans' in record ||
  batchesIn(record).some((batch) => scopesIn(batch).length > 0);

function spanItem(raw: JsonObject, resource: unknown): Item {
  const trace = hexOf(raw.traceId ?? raw.trace_id ?? asObject(raw.context).trace_id);
  return trace ? { trace, read: () => spanOf(raw, resource) } : { passedOver: 'span of no trace' };
}

function logItem(raw: JsonObject): Item {
  const attributes = attributesOf(raw.attributes);
  const [trace, name] = [hexOf(raw.traceId), asText(raw.eventName ?? attributes['event.name'])];
  if (!trace || !name.startsWith('gen_ai.')) return { passedOver: 'log record' };
  const read = (): Logged => {
    const body = valueOf(raw.body);
    return { span: hexOf(raw.spanId), name, attributes: { ...attributes, ...(isObject(body) && body) } };
  };
  return { trace, read };
}

/** Undefined for a record that is no telemetry. */
export function itemsIn(record: JsonObject): Item[] | undefined {
  if (isFlatSpan(record)) return [spanItem(record, record.resource)];
  if (isMetrics(record) || record.type === 'metric') return [{ passedOver: 'metrics' }];
  if (!isTelemetry(record)) return undefined;
  const spans = batchesIn(record).flatMap((batch) =>
    scopesIn(batch).flatMap((scope) => asObjects(scope.spans).map((raw) => spanItem(raw, batch.resource))),
  );
  const logs = asObjects(record.resourceLogs).flatMap((batch) =>
    asObjects(batch.scopeLogs).flatMap((scope) => asObjects(scope.logRecords).map(logItem)),
  );
  return [...spans, ...logs];
}
