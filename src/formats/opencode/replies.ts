import type { Usage } from '../../model/step.ts';
import { anyTime } from '../../model/time.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { callIdFor, type End } from '../transcripts/calls.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import { commandsIn } from '../usual-action.ts';
import { infoOf, partsOf } from './records.ts';
import type { TEXTS } from './texts.ts';

/** A message, with where it stands and the conversation that it adds to. */
export interface Line {
  record: JsonObject;
  quote: Quoter<typeof TEXTS>;
  moment: Moment;
  conversation: Conversation;
}

const BOOKKEEPING = /^(?:step-start|step-finish|patch|snapshot|retry|file|agent)$/;
const REFUSAL =
  /^(?:Error: )?(?:The user (?:rejected permission|declined|dismissed|has specified a rule)|Permission denied: )/;

/** Its input leaves out what was cached, and its output the reasoning. */
export function usageOf({ tokens, cost }: JsonObject, model: string): Usage {
  const { input, output, reasoning, cache } = asObject(tokens);
  return {
    model,
    input: asNumber(input) ?? 0,
    output: (asNumber(output) ?? 0) + (asNumber(reasoning) ?? 0),
    cacheRead: asNumber(asObject(cache).read),
    cacheWrite: asNumber(asObject(cache).write),
    cost: asNumber(cost),
  };
}

function isAbort(error: unknown): boolean {
  const { name, type } = asObject(error);
  return name === 'MessageAbortedError' || type === 'aborted';
}

function endOf(tool: string, { status, error }: JsonObject, output: string): End {
  // A call that could not be parsed is handed to a tool that only says so.
  if (status === 'completed') return tool === 'invalid' ? 'failed' : 'succeeded';
  if (isAbort(error) || /Tool execution (?:aborted|interrupted)$/.test(output.slice(-40)))
    return 'interrupted';
  return REFUSAL.test(output) || asText(asObject(error).type).startsWith('permission') ? 'refused' : 'failed';
}

function addCall({ quote, moment, conversation }: Line, call: JsonObject, part: number): void {
  const state = asObject(call.state);
  const { start, created, end, completed } = asObject(state.time ?? call.time);
  const [key, name] = [`${moment.key} ${asText(call.callID ?? call.id)}`, asText(call.tool ?? call.name)];
  const input = quote('input', part);
  conversation.call(
    { ...moment, time: anyTime(start ?? created) ?? moment.time },
    { id: callIdFor(key), key, message: moment.key, name, input, commands: commandsIn(input.value) },
  );
  if (state.status !== 'completed' && state.status !== 'error') return;
  const [{ exit, sessionId, sessionID }, output] = [asObject(state.metadata), quote('result', part)];
  conversation.calls.finish(key, {
    time: anyTime(end ?? completed),
    output,
    end: endOf(name, state, output.value),
    exitCode: asNumber(exit),
    spawned: asText(sessionId ?? sessionID),
  });
}

export function addReply(line: Line): Fate {
  const { record, quote, moment, conversation } = line;
  const { error, finish, time } = infoOf(record);
  const ending = { ...moment, time: anyTime(asObject(time).completed) ?? moment.time };
  conversation.reply(moment, moment.key);
  let fate: Fate = 'read';
  for (const [at, part] of partsOf(record).entries()) {
    if (part.type === 'text')
      conversation.say(ending, moment.key, quote('part', at), { isRemark: finish === 'tool-calls' });
    else if (part.type === 'reasoning') conversation.note('thinking', quote('part', at));
    else if (part.type === 'tool') addCall(line, part, at);
    else if (!BOOKKEEPING.test(asText(part.type))) fate = 'unknown';
  }
  if (isAbort(error)) conversation.interrupt();
  else if (error) {
    conversation.fail(ending, quote('error'));
    conversation.calls.abandon();
  }
  return fate;
}
