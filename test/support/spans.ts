// Writers of invented OpenTelemetry spans, as OTLP has them.
import { at } from './entries.ts';

const hex = (number, digits) => number.toString(16).padStart(digits, '0');
export const traceId = (trace) => hex(trace, 32);
export const spanId = (id) => hex(id, 16);

const typed = (value) =>
  typeof value === 'number'
    ? { intValue: String(value) }
    : { stringValue: typeof value === 'string' ? value : JSON.stringify(value) };

export const listed = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: typed(value) }));

/** `from` and `to` are seconds into the trace. */
export function spanOf(
  { trace = 1, id, parent, from = 0, to = from + 1, name = 'span', error },
  attributes = {},
) {
  const nanos = (second) => `${Date.parse(at(trace * 10 + second))}000000`;
  return {
    traceId: traceId(trace),
    spanId: spanId(id),
    parentSpanId: parent && spanId(parent),
    name,
    startTimeUnixNano: nanos(from),
    endTimeUnixNano: nanos(to),
    attributes: listed(attributes),
    status: error ? { code: 2, message: error } : {},
  };
}

export const said = (role, content) => ({ role, parts: [{ type: 'text', content }] });

export const modelSpan = (place, input, output, more) =>
  spanOf(place, {
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'model-1',
    'gen_ai.input.messages': input,
    'gen_ai.output.messages': output ? [output] : [],
    'gen_ai.usage.input_tokens': 100,
    'gen_ai.usage.cache_read.input_tokens': 40,
    'gen_ai.usage.output_tokens': 10,
    ...more,
  });

export const toolSpan = (place, tool, output) =>
  spanOf(place, {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': tool,
    'gen_ai.tool.call.result': output,
  });

export const batch = (...spans) => ({
  resourceSpans: [{ resource: { attributes: listed({ 'service.name': 'shop' }) }, scopeSpans: [{ spans }] }],
});
