import { asNumber, asProse, asText, isBlank, isObject, type JsonObject } from '../text/json.ts';
import type { Exchange, HeldCall, Step, ToolCall } from './step.ts';

/** Text that was retrieved for a prompt. */
export interface Chunk {
  source: string;
  id: string;
  score: number | undefined;
  content: unknown;
  details: JsonObject;
}

const listOf = (value: unknown): JsonObject[] =>
  (Array.isArray(value) ? value : isBlank(value) ? [] : [value]).map((item) =>
    isObject(item) ? item : { content: item },
  );

export function chunksIn({ chunks }: Pick<Exchange, 'chunks'>): Chunk[] {
  return listOf(chunks).map(({ source, chunk_id, score, content, ...details }) => ({
    source: asText(source),
    id: asText(chunk_id),
    score: asNumber(score),
    content,
    details,
  }));
}

/** The calls that an exchange holds, as steps. One has no status where the application recorded none. */
export function callsIn({ id, format, body }: Step<Exchange>): Step<ToolCall>[] {
  return listOf(body.calls).map(({ tool_name, arguments: input, result, success, error, ...details }) => {
    const isRecorded = success !== undefined && success !== null;
    const hasFailed = isRecorded ? /^(?:false|0)$/i.test(asText(success)) : !isBlank(error);
    return {
      id,
      format,
      status: hasFailed ? 'failed' : isBlank(success) ? undefined : 'succeeded',
      error: isBlank(error) ? undefined : asProse(error),
      body: { type: 'tool-call', tool: asText(tool_name), input, output: result },
      details,
    };
  });
}

/** Calls that a step holds, as steps. */
export const heldCallsIn = ({ id, format }: Step, calls: readonly HeldCall[] = []): Step<ToolCall>[] =>
  calls.map(({ status, error, ...call }) => ({
    id,
    format,
    status,
    error,
    body: { type: 'tool-call', ...call },
  }));
