import { anyTime, instantOf } from '../../model/time.ts';
import { asNumber, asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';

export interface SpanEvent {
  name: string;
  attributes: JsonObject;
}

export interface Span {
  id: string;
  /** Empty at the root. */
  parent: string;
  name: string;
  service: string;
  /** Nanoseconds since 1970. */
  start: bigint | undefined;
  end: bigint | undefined;
  error: string | undefined;
  attributes: JsonObject;
  events: SpanEvent[];
}

/** Ids are hex, with or without `0x`, or base64 where a generic printer of protobuf wrote them. */
export function hexOf(value: unknown): string {
  const id = asText(value).replace(/^0x(?=[\da-f]+$)/i, '');
  const hex = /^[\w+/-]+=+$/.test(id) ? Buffer.from(id, 'base64').toString('hex') : id.toLowerCase();
  return /^0+$/.test(hex) ? '' : hex;
}

function nanosOf(value: unknown): bigint | undefined {
  const [seconds, nanos] = Array.isArray(value) ? value.map(asText) : [];
  const time = anyTime(nanos === undefined ? value : `${seconds}.${nanos.padStart(9, '0')}`);
  const instant = time === undefined ? undefined : instantOf(time);
  return instant && instant.ms > 0 ? BigInt(instant.ms) * 1_000_000n + BigInt(instant.nanos) : undefined;
}

export function valueOf(typed: unknown): unknown {
  if (!isObject(typed)) return typed;
  const { stringValue, intValue, doubleValue, boolValue, arrayValue, kvlistValue } = typed;
  if (arrayValue) return asObjects(asObject(arrayValue).values).map(valueOf);
  if (kvlistValue) return attributesOf(asObject(kvlistValue).values);
  return stringValue ?? asNumber(intValue ?? doubleValue) ?? boolValue;
}

/** OTLP lists them with their types, and other exporters write a plain object. */
export const attributesOf = (given: unknown): JsonObject =>
  isObject(given)
    ? given
    : Object.fromEntries(asObjects(given).map(({ key, value }) => [asText(key), valueOf(value)]));

function errorOf(
  { status }: JsonObject,
  attributes: JsonObject,
  events: readonly SpanEvent[],
): string | undefined {
  const { code, status_code, message, description } = asObject(status);
  if (!/^2$|ERROR$/i.test(asText(code ?? status_code))) return undefined;
  const thrown = events.findLast(({ name }) => name === 'exception')?.attributes ?? {};
  const said = [
    message,
    description,
    thrown['exception.message'],
    thrown['exception.type'],
    attributes['error.type'],
  ];
  return said.map(asText).find(Boolean) ?? 'failed';
}

export function spanOf(raw: JsonObject, resource: unknown): Span {
  const attributes = attributesOf(raw.attributes);
  const service = asText(attributesOf(asObject(resource).attributes)['service.name']);
  const events = asObjects(raw.events).map((event) => ({
    name: asText(event.name),
    attributes: attributesOf(event.attributes),
  }));
  return {
    id: hexOf(raw.spanId ?? raw.span_id ?? asObject(raw.context).span_id),
    parent: hexOf(
      raw.parentSpanId ?? raw.parent_span_id ?? raw.parent_id ?? asObject(raw.parentSpanContext).spanId,
    ),
    name: asText(raw.name),
    service: service.startsWith('unknown_service') ? '' : service,
    start: nanosOf(raw.startTimeUnixNano ?? raw.start_time_unix_nano ?? raw.start_time ?? raw.startTime),
    end: nanosOf(raw.endTimeUnixNano ?? raw.end_time_unix_nano ?? raw.end_time ?? raw.endTime),
    error: errorOf(raw, attributes, events),
    attributes,
    events,
  };
}
