import { asText, isBlank, isObject, type JsonObject } from '../../text/json.ts';
import type { Span } from './span.ts';

/** Each library has its own name for a thing, so the first of these that the span has is taken. */
export const first = ({ attributes }: Span, ...names: string[]): unknown =>
  attributes[names.find((name) => !isBlank(attributes[name])) ?? ''];

export const textOf = (span: Span, ...names: string[]): string => asText(first(span, ...names));

/** OpenInference names what each item of a list is, which adds nothing. */
const ITEM_NAME = /(?<=(?:^|\.)\d+)\.(?:message|message_content|tool_call|document|tool)(?=\.)/g;
const DEEPEST = 8;

function withLists(value: unknown): unknown {
  if (!(value instanceof Map)) return value;
  const members = [...(value as Map<string, unknown>)].map(
    ([key, member]) => [key, withLists(member)] as const,
  );
  return members.every(([key]) => /^\d+$/.test(key))
    ? members.toSorted(([left], [right]) => Number(left) - Number(right)).map(([, member]) => member)
    : Object.fromEntries(members);
}

/** The list that attributes such as `PREFIX.0.role` and `PREFIX.1.tool_calls.0.name` spell out. */
export function indexed({ attributes }: Span, prefix: string): JsonObject[] {
  const root = new Map<string, unknown>();
  for (const name in attributes) {
    if (!name.startsWith(prefix) || !/^\.\d+\./.test(name.slice(prefix.length))) continue;
    const path = name
      .slice(prefix.length + 1)
      .replace(ITEM_NAME, '')
      .split('.', DEEPEST);
    let holder = root;
    for (const key of path.slice(0, -1)) {
      if (!(holder.get(key) instanceof Map)) holder.set(key, new Map());
      holder = holder.get(key) as Map<string, unknown>;
    }
    holder.set(path.at(-1)!, attributes[name]);
  }
  return (withLists(root) as unknown[]).filter(isObject);
}

/** Those that have a place of their own in a step, repeat one that has, or may hold a key. */
const NOT_A_DETAIL =
  /header|messages|prompt|completion|instructions|token|usage|^(?:input|output)\.|^retrieval\.|embedding\.|tools?\b|tool_|toolCall|functions|^ai\.response\.|^gcp\.vertex\.agent\.llm|^traceloop\.entity\./;
const LONGEST_DETAIL = 400;

/** A span's other attributes, where they are short. */
export function detailsOf({ id, name, attributes }: Span): JsonObject {
  const details: JsonObject = { span: name, span_id: id };
  for (const key in attributes) {
    const text = [attributes[key]].flat().map(asText).join(', ');
    if (text !== '' && text.length <= LONGEST_DETAIL && !NOT_A_DETAIL.test(key)) details[key] = text;
  }
  return details;
}
