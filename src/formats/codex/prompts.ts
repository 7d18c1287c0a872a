import type { Aside } from '../../model/step.ts';
import { asObjects, asText, type JsonObject } from '../../text/json.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Quote, Quoter } from '../transcripts/quote.ts';
import { itemOf } from './records.ts';
import { kindsOf, sent, type TEXTS } from './texts.ts';
import type { Thread } from './thread.ts';

type Quoting = Quoter<typeof TEXTS>;

/** A message that a timer or an automation sent as if a person had. */
const AUTOMATED = /^<(heartbeat|automation|goal(?:_context)?|scheduled_task)\b[^]*>$/;
/** Of what Codex puts in a person's place, these are more than its standing instructions. */
const ASIDES: Record<string, Aside['kind']> = {
  user_shell_command: 'command',
  subagent_notification: 'report',
  hook_prompt: 'hook',
  user_action: 'context',
  skill: 'context',
  goal_context: 'context',
  codex_internal_context: 'context',
};

/** A prompt is stored twice, as an item and as an event, in either order. Some have only the item. */
export class Prompts {
  readonly #thread: Thread;
  /** The last, until the agent acts or its second copy comes. */
  #last: { channel: 'item' | 'event'; text: string } | undefined;
  #lastKey = '';
  /** An item in the middle of a task, which is told only if no event follows. */
  #unheard: Quote | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  /** The agent acts, so no second copy is to come. */
  close(): void {
    if (this.#unheard) this.#thread.conversation.note('prompt', this.#unheard);
    this.#last = this.#unheard = undefined;
  }

  addEvent(record: JsonObject, quote: Quoting): Fate {
    this.#unheard = undefined;
    return this.#add('event', sent(record), quote);
  }

  addItem(record: JsonObject, quote: Quoting): Fate {
    const [item, text] = [itemOf(record), sent(record)];
    const fate = kindsOf(item) ? this.#add('item', text, quote) : this.#addUnmarked(text, quote);
    const noted = asObjects(item.content).map((block, part) => {
      const kind = ASIDES[/^\s*<(\w+)/.exec(asText(block.text))?.[1] ?? ''];
      const from =
        kind === 'report' ? /"agent_(?:id|path)": ?"([^"]+)"/.exec(asText(block.text))?.[1] : undefined;
      return typeof kind === 'string' && this.#thread.conversation.note(kind, quote('block', part), from);
    });
    return noted.includes(true) ? 'read' : fate;
  }

  /** The event is what says that a person sent it, so an item that does not say so itself waits for that. */
  #addUnmarked(text: string, quote: Quoting): Fate {
    const { conversation, isMidTask, time } = this.#thread;
    if (text === '') return 'left_out';
    if (this.#last?.channel === 'event' && text.includes(this.#last.text)) return 'merged';
    if (isMidTask) this.#unheard = quote('typed');
    else conversation.propose('prompt', quote('typed'), time);
    return 'merged';
  }

  #add(channel: 'item' | 'event', text: string, quote: Quoting): Fate {
    const thread = this.#thread;
    const { conversation } = thread;
    if (text === '') return 'left_out';
    const key = `${thread.time} ${text}`;
    const isSecondCopy =
      key === this.#lastKey || (this.#last !== undefined && this.#last.channel !== channel);
    this.#last = isSecondCopy ? undefined : { channel, text };
    if (isSecondCopy) return 'merged';
    this.#lastKey = key;
    conversation.withdraw();
    const [moment, automation] = [thread.moment(key, text), AUTOMATED.exec(text)?.[1]];
    if (automation) {
      conversation.wake(
        moment,
        automation === 'automation' ? 'an automation' : `a ${automation.replace('_', ' ')}`,
      );
      conversation.note('notification', quote('typed'));
    } else if (thread.isMidTask) conversation.steer(moment, quote('typed'));
    else conversation.prompt(moment, quote('typed'));
    conversation.note('context', quote('preamble'));
    return 'read';
  }
}
