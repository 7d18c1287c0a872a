import type { Usage } from '../../model/step.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { callIdFor, type Request } from '../transcripts/calls.ts';
import type { Fate } from '../transcripts/format.ts';
import { commandsIn } from '../usual-action.ts';
import type { Line } from './line.ts';
import { blocksOf } from './words.ts';

const WAITS = /^(?:Bash|Task)Output$/;

const usageOf = (model: string, usage: JsonObject): Usage => ({
  model,
  input: asNumber(usage.input_tokens) ?? 0,
  output: asNumber(usage.output_tokens) ?? 0,
  cacheRead: asNumber(usage.cache_read_input_tokens),
  cacheWrite: asNumber(usage.cache_creation_input_tokens),
});

/** A relay may give every message one id, and number the calls of each afresh. */
const isRelayed = (messageId: string, callId: string): boolean =>
  /^\D*\d{0,3}$/.test(callId) &&
  (!/\d/.test(messageId) || (messageId.length < 9 && /^(?:call|functions)/.test(callId)));

function namesOf(
  { record, moment, conversation }: Line,
  key: string,
): Pick<Request, 'id' | 'formerIds' | 'likeness'> {
  const messageId = asText(asObject(record.message).id);
  const plain = callIdFor(`${messageId} ${key}`);
  const isTaken = conversation.calls.has(plain) && conversation.calls.stepOf(key)?.body.output !== undefined;
  const isWeak = isRelayed(messageId, key);
  if (!isWeak && !(isTaken && key.length < 16)) return { id: plain };
  const original = asText(asObject(record.forkedFrom).messageUuid);
  return {
    id: callIdFor(`${moment.key} ${key}`),
    formerIds: isWeak && !conversation.calls.stepOf(key) ? [plain] : undefined,
    likeness: original ? callIdFor(`${original} ${key}`) : undefined,
  };
}

/** `message` is the same on each line of one reply, and on no other. */
export function addAssistant(line: Line, message: string): Fate {
  const { record, quote, moment, conversation } = line;
  const { model, stop_reason, usage } = asObject(record.message);
  if (record.isApiErrorMessage || model === '<synthetic>') {
    const text = quote('whole');
    if (!record.isApiErrorMessage && !text.value.startsWith('API Error')) return 'left_out';
    conversation.fail(moment, text);
    return 'read';
  }
  conversation.model = asText(model);
  conversation.reply(moment, message);
  conversation.spend(`${message} ${asText(record.requestId)}`, usageOf(conversation.model, asObject(usage)));
  let fate: Fate = 'read';
  for (const [part, given] of blocksOf(record).entries()) {
    const block = asObject(given);
    const type = typeof given === 'string' ? 'text' : asText(block.type);
    if (type === 'text')
      conversation.say(moment, message, quote('said', part), { isRemark: stop_reason === 'tool_use' });
    else if (type === 'thinking') conversation.note('thinking', quote('thinking', part));
    else if (type.endsWith('tool_use')) {
      const key = asText(block.id);
      const [name, { bash_id, task_id }] = [asText(block.name), asObject(block.input)];
      const continues = WAITS.test(name)
        ? conversation.processes.commandOf(asText(bash_id ?? task_id))
        : undefined;
      const input = quote('input', part);
      const { id, formerIds, likeness } = namesOf(line, key);
      if (name === 'Bash') conversation.processes.start(key, () => quote('command', part));
      conversation.call(moment, {
        id,
        formerIds,
        likeness,
        key,
        message,
        name,
        continues,
        input,
        commands: commandsIn(block.input),
      });
    } else if (type.endsWith('tool_result')) {
      const end = block.is_error === true ? 'failed' : 'succeeded';
      conversation.calls.answer(asText(block.tool_use_id), {
        time: moment.time,
        end,
        output: quote('output', part),
      });
    } else if (type !== 'redacted_thinking') fate = 'unknown';
  }
  return fate;
}
