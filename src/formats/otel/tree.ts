import { groupBy } from '../../model/collections.ts';
import { roleOf, type Role } from './dialects.ts';
import type { Logged } from './envelopes.ts';
import type { Span } from './span.ts';

export interface Node extends Span {
  role: Role | undefined;
  /** The span that it ran within, if that has arrived. */
  above?: Node;
  /** A span below it records the same request, as happens when libraries are stacked. */
  isEcho?: boolean;
}

const DETAILS_EVENT = 'gen_ai.client.inference.operation.details';
/** No real trace is as deep, and damaged ids may go round in a circle. */
const DEEPEST = 500;

export function* ancestorsOf({ above }: Node): Generator<Node> {
  for (let depth = 0; above && depth < DEEPEST; depth++, { above } = above) yield above;
}

/** The call of a tool that a span is part of the work of. */
export function toolAbove(node: Node): Node | undefined {
  for (const ancestor of ancestorsOf(node)) if (ancestor.role === 'tool' && !ancestor.isEcho) return ancestor;
  return undefined;
}

function nodeOf(span: Span, logged: readonly Logged[] = []): Node {
  const events = [...span.events, ...logged];
  const more = events.find(({ name }) => name === DETAILS_EVENT)?.attributes;
  const whole = { ...span, events, attributes: more ? { ...more, ...span.attributes } : span.attributes };
  return { ...whole, role: roleOf(whole) };
}

/** A model that a tool calls is another request, though the tool may run within the span of the model that asked for it. */
function markEchoes(node: Node): void {
  for (const ancestor of ancestorsOf(node)) {
    if (ancestor.role === 'tool') return;
    if (ancestor.role === node.role) ancestor.isEcho = true;
  }
}

const byStart = ({ start: left = 0n }: Node, { start: right = 0n }: Node): number => Number(left - right);

/** The spans of a trace in the order in which they started. One that was sent twice counts once. */
export function treeOf(items: readonly (Span | Logged)[]): Node[] {
  const logged = groupBy(
    items.filter((item) => 'span' in item),
    ({ span }) => span,
  );
  const spans = items.filter((item) => 'id' in item);
  const nodes = new Map(spans.map((span) => [span.id, nodeOf(span, logged.get(span.id))]));
  for (const node of nodes.values()) node.above = node.parent ? nodes.get(node.parent) : undefined;
  for (const node of nodes.values()) if (node.role === 'model' || node.role === 'retrieval') markEchoes(node);
  return [...nodes.values()].toSorted(byStart);
}

export const isShown = ({ role, isEcho }: Node): boolean => role !== undefined && role !== 'frame' && !isEcho;
