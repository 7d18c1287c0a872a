import { parseEmbedded } from '../../io/json/parse-record.ts';
import type { Usage } from '../../model/step.ts';
import {
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  withoutBlanks,
  type JsonObject,
} from '../../text/json.ts';
import { usageOf } from '../messages/usage.ts';
import { withoutOpaque } from '../transcripts/content.ts';
import { first, indexed, textOf } from './attributes.ts';
import type { Span } from './span.ts';

/** `frame`: an agent or a chain, which does its work through the spans below it. */
export type Role = 'model' | 'tool' | 'retrieval' | 'frame';

const ROLES: readonly (readonly [Role, RegExp])[] = [
  ['model', /^(?:chat|generate_content|text_completion|completion|llm)$|\.do(?:Generate|Stream)$/i],
  ['tool', /^(?:execute_tool|tool|ai\.toolCall)$/i],
  ['retrieval', /^(?:retrieval|retriever|reranker)$/i],
  ['frame', /^(?:invoke_agent|invoke_workflow|agent|chain|workflow|ai\.(?:generate|stream)\w+)$/i],
];

/** Where each dialect says what a span is. */
const OPERATION = [
  'openinference.span.kind',
  'ai.operationId',
  'gen_ai.operation.name',
  'llm.request.type',
  'traceloop.span.kind',
  'langsmith.span.kind',
];

export function roleOf({ attributes }: Span): Role | undefined {
  const said = OPERATION.flatMap((name) => asText(attributes[name]) || []);
  const role = said.map((operation) => ROLES.find(([, names]) => names.test(operation))?.[0]).find(Boolean);
  return said.length === 0 && 'gen_ai.prompt.0.role' in attributes ? 'model' : role;
}

export const conversationOf = (span: Span): string =>
  textOf(span, 'gen_ai.conversation.id', 'session.id', 'ai.telemetry.metadata.sessionId');

export const agentOf = (span: Span): string =>
  textOf(span, 'gen_ai.agent.name', 'agent.name', 'ai.telemetry.functionId');

export const modelOf = (span: Span): string =>
  textOf(
    span,
    'gen_ai.response.model',
    'ai.response.model',
    'llm.model_name',
    'gen_ai.request.model',
    'ai.model.id',
  );

export function tokensOf(span: Span): Usage[] | undefined {
  const count = (genAi: string[], inference: string, ...vercel: string[]): unknown =>
    first(
      span,
      ...genAi.map((name) => `gen_ai.usage.${name}`),
      `llm.token_count.${inference}`,
      ...vercel.map((name) => `ai.usage.${name}`),
    );
  const cached = (kind: string): string[] => [`cache_${kind}.input_tokens`, `cache_${kind}_input_tokens`];
  return usageOf(modelOf(span), {
    input: count(['input_tokens', 'prompt_tokens'], 'prompt', 'inputTokens', 'promptTokens'),
    output: count(['output_tokens', 'completion_tokens'], 'completion', 'outputTokens', 'completionTokens'),
    cacheRead: count(cached('read'), 'prompt_details.cache_read', 'cachedInputTokens'),
    cacheWrite: count(cached('creation'), 'prompt_details.cache_write'),
    includesCache: true,
  });
}

const INPUT = ['input.value', 'traceloop.entity.input'];
const OUTPUT = ['output.value', 'traceloop.entity.output'];

export interface Execution {
  id: string;
  tool: string;
  input: unknown;
  output: unknown;
  exitCode: number | undefined;
}

export const executionOf = (span: Span): Execution => ({
  id: textOf(span, 'gen_ai.tool.call.id', 'ai.toolCall.id', 'tool.id'),
  tool:
    textOf(span, 'gen_ai.tool.name', 'ai.toolCall.name', 'tool.name', 'traceloop.entity.name') ||
    span.name.replace(/^execute_tool /, ''),
  input: withoutOpaque(
    parseEmbedded(
      first(
        span,
        'gen_ai.tool.call.arguments',
        'ai.toolCall.args',
        'gcp.vertex.agent.tool_call_args',
        ...INPUT,
      ),
    ),
  ),
  output: withoutOpaque(
    first(span, 'gen_ai.tool.call.result', 'ai.toolCall.result', 'gcp.vertex.agent.tool_response', ...OUTPUT),
  ),
  exitCode: asNumber(first(span, 'process.exit.code')),
});

/** The words in a value that is plain text, or JSON with one of these members. */
function wordsIn(value: unknown, members: readonly string[]): string {
  const parsed = parseEmbedded(value);
  if (typeof parsed !== 'object') return asText(value);
  return asText(members.map((name) => asObject(parsed)[name]).find((text) => typeof text === 'string'));
}

export const questionOf = (span: Span): string =>
  wordsIn(first(span, 'gen_ai.retrieval.query.text', 'reranker.query', ...INPUT), [
    'input',
    'question',
    'query',
  ]);

export const answerOf = (span: Span): string =>
  wordsIn(first(span, ...OUTPUT), ['output', 'answer', 'result']);

/** As `chunksIn` reads them. */
export function chunksOf(span: Span): JsonObject[] {
  const documents = [
    ...indexed(span, 'retrieval.documents'),
    ...indexed(span, 'reranker.output_documents'),
    ...asObjects(parseEmbedded(first(span, 'gen_ai.retrieval.documents'))),
  ];
  return documents.map(({ id, metadata, ...document }) => {
    const given = parseEmbedded(metadata);
    const { source, ...others } = isObject(given) ? given : { source: undefined, metadata };
    return withoutBlanks({ ...others, source, chunk_id: id, ...document });
  });
}
