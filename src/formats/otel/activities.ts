import { isDeepStrictEqual } from 'node:util';
import { digest } from '../../model/hash.ts';
import type { Step } from '../../model/step.ts';
import { formatInstant } from '../../model/time.ts';
import { withoutBlanks } from '../../text/json.ts';
import type { Message, Request } from '../messages/message.ts';
import { roundsOf } from '../messages/rounds.ts';
import { detailsOf } from './attributes.ts';
import { inputOf, outputOf } from './content.ts';
import { chunksOf, executionOf, modelOf, questionOf, tokensOf } from './dialects.ts';
import { ancestorsOf, isShown, toolAbove, type Node } from './tree.ts';

/** A step that has yet to be told which trace and format it is of. */
export type Activity = Omit<Step, 'format'>;

const MILLION = 1_000_000n;

export const timeOf = (nanos: bigint | undefined): string | undefined =>
  nanos === undefined
    ? undefined
    : formatInstant({ ms: Number(nanos / MILLION), nanos: Number(nanos % MILLION) });

export const millisFrom = (start: bigint | undefined, end: bigint | undefined): number | undefined =>
  start === undefined || end === undefined ? undefined : Math.max(0, Math.round(Number(end - start) / 1e6));

/** A call that a model asked for. */
interface Asked {
  request: Request;
  by: Node;
  id: string;
}

/** Makes the steps of a trace's spans. */
class Activities {
  readonly #trace: string;
  readonly #shown: Node[];
  readonly #outputs: Map<Node, ReturnType<typeof outputOf>>;
  /** The requests that no span has been found to carry out. */
  readonly #open: Set<Asked>;
  /** The spans that fail with the error of one below them. */
  readonly #passOn = new Set<Node>();
  readonly #hosts: Set<Node | undefined>;

  constructor(trace: string, nodes: readonly Node[]) {
    this.#trace = trace;
    this.#shown = nodes.filter(isShown);
    this.#hosts = new Set(this.#shown.map(toolAbove));
    const models = this.#shown.filter(({ role }) => role === 'model');
    this.#outputs = new Map(models.map((node) => [node, outputOf(node)]));
    this.#open = new Set(
      [...this.#outputs].flatMap(([by, { requests }]) =>
        requests.map((request, at) => ({ request, by, id: this.#idOf(`${by.id} ${at}`) })),
      ),
    );
    for (const node of this.#shown.filter(({ error }) => error))
      for (const ancestor of ancestorsOf(node))
        if (ancestor.error?.includes(node.error!)) this.#passOn.add(ancestor);
  }

  /** Until the root has ended, a request with no result may yet get a span of its own. */
  all(hasEnded: boolean): Activity[] {
    const own = this.#shown.map((node) => this.#stepOf(node));
    return this.#shown.flatMap((node, at) => {
      const untraced = node.role === 'model' ? this.#untraced(node, at) : [];
      return [own[at]!, ...untraced.filter(({ status }) => hasEnded || status !== 'requested')];
    });
  }

  #idOf(name: string): string {
    return `call-${digest(`${this.#trace} ${name}`)}`;
  }

  #stepOf(node: Node): Activity {
    const error = this.#passOn.has(node) ? undefined : node.error;
    const common = {
      id: this.#idOf(node.id),
      at: timeOf(node.start),
      durationMs: millisFrom(node.start, node.end),
      subagent: toolAbove(node)?.id,
      status: error ? 'failed' : node.error ? 'aborted' : 'succeeded',
      error,
      details: detailsOf(node),
    };
    if (node.role === 'tool') return { ...common, ...this.#toolCall(node) };
    if (node.role === 'retrieval')
      return { ...common, prompt: questionOf(node), body: { type: 'retrieval', chunks: chunksOf(node) } };
    const { text, thinking, requests } = this.#outputs.get(node)!;
    const last = inputOf(node).at(-1);
    return {
      ...common,
      model: modelOf(node),
      usage: tokensOf(node),
      prompt: last?.role === 'user' ? last.text : undefined,
      response: text,
      body: { type: 'model-call', proposedCalls: requests.length || undefined },
      details: withoutBlanks({ thinking, ...common.details }),
    };
  }

  #toolCall(node: Node): Pick<Activity, 'body' | 'exitCode' | 'formerIds'> {
    const { id, tool, input, output, exitCode } = executionOf(node);
    const open = [...this.#open];
    const alike = open.filter(({ request }) => request.tool === tool);
    const asked =
      open.find(({ request }) => id !== '' && request.id === id) ??
      alike.find(({ request }) => isDeepStrictEqual(request.input, input)) ??
      alike[0];
    if (asked) this.#open.delete(asked);
    const spawned = this.#hosts.has(node) ? node.id : undefined;
    return {
      formerIds: asked && [asked.id],
      exitCode,
      body: { type: 'tool-call', tool, input: input ?? asked?.request.input, output, spawned },
    };
  }

  /** The calls of a model that have no span. Their results are in the next request, if anywhere. */
  #untraced(node: Node, at: number): Activity[] {
    const asked = [...this.#open].filter(({ by }) => by === node);
    if (asked.length === 0) return [];
    const host = toolAbove(node);
    const next = this.#shown
      .slice(at + 1)
      .find((other) => other.role === 'model' && toolAbove(other) === host);
    const later = next ? inputOf(next) : [];
    const { requests } = this.#outputs.get(node)!;
    const own: Message = {
      role: 'assistant',
      text: '',
      thinking: '',
      requests,
      results: [],
      isContext: false,
    };
    const results = later.slice(later.findLastIndex(({ role }) => role === 'assistant') + 1);
    const { calls } = roundsOf([own, ...results])[0]!;
    // Exporters round start times, so one request may seem to begin before the last has ended.
    const time =
      next?.start !== undefined && node.end !== undefined && next.start < node.end ? next.start : node.end;
    return asked.map(({ request, id }) => {
      const { tool, input, output, status = 'completed', error } = calls[requests.indexOf(request)]!;
      return {
        id,
        at: timeOf(time),
        subagent: host?.id,
        status,
        error,
        body: { type: 'tool-call', tool, input, output },
      };
    });
  }
}

/** A step for each request to a model, call of a tool and retrieval, in their order. */
export const activitiesOf = (trace: string, nodes: readonly Node[]): Activity[] =>
  new Activities(trace, nodes).all(nodes.some(({ parent }) => parent === ''));
