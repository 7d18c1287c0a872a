import type { Usage } from '../../model/step.ts';
import { canonicalTime } from '../../model/time.ts';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { callIdFor, type End } from '../transcripts/calls.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import { commandsIn } from '../usual-action.ts';
import { callsOf, type TEXTS } from './texts.ts';

type Quoting = Quoter<typeof TEXTS>;

/** A command may print the same words, so only the lines at the end count. */
const EXIT_CODE = /(?:^|\n)Exit Code: (-?\d+)(?:\n(?:Signal|Background PIDs): .*)*$/;
const REFUSAL = /^.{0,80}(?:User (?:denied|did not allow)|denied by policy|Tool execution blocked)/;

/** Its input includes what was cached, and its output leaves out the thoughts. */
function usageOf(model: string, tokens: JsonObject): Usage {
  const count = (name: string): number => asNumber(tokens[name]) ?? 0;
  return {
    model,
    input: Math.max(0, count('input') - count('cached')) + count('tool'),
    output: count('output') + count('thoughts'),
    cacheRead: asNumber(tokens.cached),
  };
}

function endOf(status: unknown, output: string): End {
  if (status === 'success') return 'succeeded';
  return REFUSAL.test(output) ? 'refused' : status === 'cancelled' ? 'interrupted' : 'failed';
}

/** A reply is written again each time that more is known of it. Each part is told once. */
export class Replies {
  readonly #conversation: Conversation;
  readonly #told = new Set<string>();

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  add(record: JsonObject, moment: Moment, quote: Quoting): Fate {
    const [conversation, { key }, before] = [this.#conversation, moment, this.#told.size];
    conversation.model = asText(record.model) || conversation.model;
    if (this.#isNew(key)) conversation.reply(moment, key);
    conversation.spend(key, usageOf(conversation.model, asObject(record.tokens)));
    for (const part of asObjects(record.thoughts).keys())
      if (this.#isNew(`${key} thought ${part}`)) conversation.note('thinking', quote('thinking', part));
    if (record.content && this.#isNew(`${key} words`)) conversation.say(moment, key, quote('said'));
    for (const [part, call] of callsOf(record).entries()) this.#addCall(call, part, moment, quote);
    return this.#told.size > before ? 'read' : 'merged';
  }

  #isNew(part: string): boolean {
    return !this.#told.has(part) && Boolean(this.#told.add(part));
  }

  #addCall(
    { id, name, args, status, timestamp, agentId }: JsonObject,
    part: number,
    moment: Moment,
    quote: Quoting,
  ): void {
    const key = `${moment.key} ${asText(id) || part}`;
    if (this.#isNew(key))
      this.#conversation.call(moment, {
        id: callIdFor(key),
        key,
        message: moment.key,
        name: asText(name),
        input: quote('input', part),
        commands: commandsIn(args),
      });
    if (!/^(?:success|error|cancelled)$/.test(asText(status)) || !this.#isNew(`${key} end`)) return;
    const output = quote('result', part);
    this.#conversation.calls.finish(key, {
      time: canonicalTime(timestamp),
      output,
      end: endOf(status, output.value),
      exitCode:
        name === 'run_shell_command' ? asNumber(EXIT_CODE.exec(output.value.slice(-300))?.[1]) : undefined,
      spawned: asText(agentId),
    });
  }
}
