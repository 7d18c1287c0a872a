import { canonicalTime } from '../../model/time.ts';
import {
  asNumber,
  asObject,
  asObjects,
  asText,
  isBlank,
  isObject,
  type JsonObject,
} from '../../text/json.ts';
import { readMessage, readMessages } from '../messages/message.ts';
import { usageOf } from '../messages/usage.ts';
import { prompted, type Conversation } from './conversation.ts';

export const isRequest = (row: JsonObject): boolean => 'custom_id' in row && isObject(row.body ?? row.params);

export const isResult = (row: JsonObject): boolean =>
  'custom_id' in row && (isObject(row.response) || isObject(row.error) || isObject(row.result));

export function requestIn({ body, params, ...others }: JsonObject): Conversation {
  const { messages, input, prompt, system, instructions, tools, model, ...settings } = asObject(
    body ?? params,
  );
  return {
    messages: [
      ...readMessages(system ?? instructions, 'system'),
      ...readMessages(messages ?? input ?? prompt, 'user'),
    ],
    tools,
    model: asText(model),
    details: { ...others, ...settings },
  };
}

function errorIn(row: JsonObject, body: JsonObject): string | undefined {
  const { status_code: status = 200 } = asObject(row.response);
  const outer = asObject([row.error, body.error, asObject(row.result).error].find((one) => !isBlank(one)));
  const { code, type, message } = isObject(outer.error) ? outer.error : outer;
  const said = [asText(code ?? type), asText(message)].filter(Boolean).join(': ');
  return said || (asNumber(status) === 200 ? undefined : `HTTP ${asText(status)}`);
}

function tokensIn({ model, usage }: JsonObject): NonNullable<Conversation['outcome']>['usage'] {
  const counts = asObject(usage);
  const cached = asObject(counts.prompt_tokens_details ?? counts.input_tokens_details).cached_tokens;
  return usageOf(asText(model), {
    input: counts.prompt_tokens ?? counts.input_tokens,
    output: counts.completion_tokens ?? counts.output_tokens,
    cacheRead: cached ?? counts.cache_read_input_tokens,
    cacheWrite: counts.cache_creation_input_tokens,
    includesCache: cached !== undefined,
  });
}

/** A result has no prompt of its own, so it takes that of its request if that is at hand. */
export function resultIn(row: JsonObject, request: JsonObject | undefined): Conversation {
  const { response, result, error: _, ...others } = row;
  const body = asObject(asObject(response).body ?? asObject(result).message);
  const [choice = {}, ...otherChoices] = asObjects(body.choices);
  const reply = body.choices
    ? readMessages(choice.message ?? choice.text, 'assistant')
    : asObjects(body.output ?? (body.content ? [body] : [])).map(readMessage);
  const asked = request && requestIn(request);
  const finish = asText(choice.finish_reason ?? body.stop_reason ?? asObject(body.incomplete_details).reason);
  const status = /^(?:length|max_\w+)$/.test(finish) ? 'incomplete' : (body.status ?? asObject(result).type);
  return {
    messages: prompted(asked?.messages ?? [], reply),
    tools: asked?.tools,
    model: asText(body.model) || asked?.model,
    name: `request ${asText(row.custom_id)}`,
    outcome: {
      at: canonicalTime(body.created ?? body.created_at),
      status: asText(status) || undefined,
      error: errorIn(row, body),
      usage: tokensIn(body),
    },
    details: { ...asked?.details, ...others, finish_reason: finish, other_choices: otherChoices },
  };
}
