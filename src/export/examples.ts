import { rawRows, type RowPack } from '../index/row-packs.ts';
import type { LongJob } from '../io/job-pool.ts';
import { keyOf } from '../model/hash.ts';
import { verdictIn } from '../model/labels.ts';
import { is, isAnswered, type Label, type Step } from '../model/step.ts';
import { redact } from '../secrets/redact.ts';
import type { Cause } from './dataset/causes.ts';
import { contextOf, hasSummary, wholeOf } from './dataset/context.ts';
import { jsonOf, MessageWriter, toolsJson, type Style, type Weighed } from './dataset/message-writer.ts';
import {
  endsInRequest,
  hasText,
  openerOf,
  tell,
  tellHeld,
  type Message,
  type Telling,
} from './dataset/telling.ts';
import { isContext, Turns } from './dataset/turns.ts';
import { allWithoutHomes } from './home-folders.ts';
import type { Joined } from '../index/rows.ts';

/** Messages already written as JSON, so that the main thread only has to join them. */
export interface Part {
  messages: string[];
  /** Equal for equal text. */
  key: number;
}

/** A judged step as the parts of a training example. */
export interface Example {
  /** Why it has no reply. */
  flaw: Cause | undefined;
  /** With all that came before it. Its key stands for the tools too. */
  prompt: Part | undefined;
  /** JSON; empty where the log records none. */
  tools: string;
  reply: Part | undefined;
  /** The key of the reply without its answer. */
  workKey: number;
  /** The reply that the source itself holds to be worse, with its own `workKey`. */
  rejected: (Part & { workKey: number }) | undefined;
  /** Each stands for the whole reply. `isIdle`: it only repeats the answer. */
  corrections: (Part & { isIdle: boolean })[];
  /** Equal for the examples that must be on one side of a split. */
  topic: number;
  isShortened: boolean;
  /** JSON; empty unless it was asked for. */
  provenance: string;
}

export interface Recipe extends Style {
  context: number;
  /** Whether the answers that are not to be learnt must say so. */
  masks: boolean;
  ownHome: string;
}

export interface ExampleInput {
  /** What bears each verdict, with its standing labels as companions. */
  pack: RowPack;
  /** For each row, the places of the turns to be learnt. Undefined if the rows stand alone. */
  conversation: { turns: RowPack[]; learnt: number[][] } | undefined;
  recipe: Recipe;
  /** With `keys`, the parts have no JSON. */
  detail: 'keys' | 'text' | 'provenance';
}

export interface Examples {
  examples: Example[];
  secrets: string[];
}

/** Every member is always there, since a loader takes its columns from the first lines. */
function provenanceOf({ id, issues, model = '' }: Step, labels: readonly Step<Label>[]): unknown {
  return {
    id,
    issue_id: issues?.[0] ?? '',
    model,
    labels: labels.map(({ id: labelId, actor = '', body }) => ({
      id: labelId,
      reviewer: actor,
      label: body.value,
      reason: body.reason,
    })),
  };
}

function flawOf({ step, asked, reply }: Telling): Cause | undefined {
  if (asked.length === 0) return is(step, 'tool-call') ? 'notAnswer' : 'noPrompt';
  if ((hasText(step.response) && isAnswered(step)) || endsInRequest(reply)) return undefined;
  return reply.length > 0 && is(step, 'turn') ? 'unfinished' : 'noAnswer';
}

const workKeyOf = (reply: readonly string[]): number => keyOf(reply.slice(0, -1).join());

class ExampleMaker {
  readonly secrets: string[] = [];
  readonly #input: ExampleInput;
  readonly #turns: Turns;
  /** A turn is in the context of many, and is cleaned and counted once. */
  readonly #cleaned = new Map<unknown, unknown>();

  constructor(input: ExampleInput) {
    this.#input = input;
    this.#turns = new Turns(input.conversation?.turns ?? []);
  }

  make({ step: judged, companions }: Joined, learnt: readonly number[] | undefined): Example {
    const { recipe, detail } = this.#input;
    const first = learnt ? this.#turns.told(learnt[0]!) : tell(judged, []);
    const labels = companions.filter((companion) => is(companion, 'label'));
    const isUnvouched = is(judged, 'session') && learnt?.length === 1 && isContext(first.step);
    const flaw = isUnvouched ? 'context' : flawOf(first);
    const hasPrompt = flaw === undefined || flaw === 'unfinished' || flaw === 'noAnswer';
    const writer = new MessageWriter(recipe);
    const { messages, tools, isShortened } = this.#promptOf(first, hasPrompt ? learnt : undefined);
    const prompt = hasPrompt ? this.#partOf(writer.write(messages), tools) : undefined;
    const reply = flaw
      ? []
      : writer.write(learnt ? this.#replyOf(learnt) : first.reply.map(this.#cleanMessage));
    const corrections = labels
      .flatMap(({ body }) =>
        verdictIn(body.value) === 'bad' && hasText(body.correction) ? body.correction : [],
      )
      .map((text) => ({
        ...this.#partOf([jsonOf({ role: 'assistant', content: this.#clean(text) })]),
        isIdle: !flaw && text === first.step.response,
      }));
    const named = learnt && learnt.length > 1 ? { ...judged, model: first.step.model } : first.step;
    return {
      flaw,
      prompt,
      tools: detail === 'keys' ? '' : tools,
      reply: flaw ? undefined : this.#partOf(reply),
      workKey: workKeyOf(reply),
      rejected: flaw ? undefined : this.#rejectedOf(first.step, messages),
      corrections,
      topic: this.#topicOf(learnt ? this.#turns.told(0) : first, prompt),
      isShortened,
      provenance: detail === 'provenance' ? jsonOf(this.#clean(provenanceOf(named, labels))) : '',
    };
  }

  #rejectedOf(step: Step, prompt: readonly Weighed[]): Example['rejected'] {
    if (!is(step, 'turn') || !step.body.rejected) return undefined;
    const writer = new MessageWriter(this.#input.recipe);
    // Calls are numbered on from those of the prompt.
    writer.write(prompt);
    const reply = writer.write(tellHeld(step, step.body.rejected).reply.map(this.#cleanMessage));
    return reply.length > 0 ? { ...this.#partOf(reply), workKey: workKeyOf(reply) } : undefined;
  }

  #promptOf(
    { retrieved, asked }: Telling,
    learnt: readonly number[] | undefined,
  ): { messages: Weighed[]; tools: string; isShortened: boolean } {
    const { context: limit, masks } = this.#input.recipe;
    const { system = '', tools = [] } = learnt ? this.#turns.setupAt(learnt[0]!) : {};
    const turns = learnt && !hasSummary(asked) ? this.#turns.before(learnt[0]!) : [];
    const context = contextOf({ system: this.#once(system), turns, clean: this.#cleanMessage }, limit);
    const given = [context.system, this.#once(retrieved)].filter(hasText);
    return {
      messages: [
        ...given.map((content): Message => ({ role: 'system', content })),
        ...[...context.messages, ...asked.map(this.#cleanMessage)].map((message) => ({
          ...message,
          isMasked: masks,
        })),
      ],
      tools: tools.length > 0 ? toolsJson(this.#once(tools)) : '',
      isShortened: context.isShortened,
    };
  }

  /** From the first reply that is to be learnt to the last, with all that lies between. */
  #replyOf(learnt: readonly number[]): Weighed[] {
    const [first, last] = [learnt[0]!, learnt.at(-1)!];
    const messages: Weighed[] = [];
    for (let place = first; place <= last; place++) {
      if (!this.#turns.stands(place)) continue;
      const told = this.#turns.told(place);
      const isMasked = !learnt.includes(place);
      const ends = { asked: place === first ? [] : told.asked, closing: place === last ? [] : told.closing };
      for (const message of wholeOf({ ...told, ...ends }))
        messages.push({ ...this.#cleanMessage(message), isMasked });
    }
    return messages;
  }

  /** A turn is in the context of those after it, so a conversation goes by its first prompt. */
  #topicOf(telling: Telling, prompt: Part | undefined): number {
    const [{ step }, opening] = [telling, openerOf(telling)];
    if (!opening) return keyOf(step.session ?? '');
    const isPlain = !this.#input.conversation && step.body.type !== 'exchange';
    return isPlain
      ? (prompt?.key ?? 0)
      : keyOf(jsonOf({ role: 'user', content: this.#cleanMessage(opening).content }));
  }

  #partOf(messages: string[], more = ''): Part {
    return { messages: this.#input.detail === 'keys' ? [] : messages, key: keyOf(messages.join() + more) };
  }

  #clean<Value>(value: Value): Value {
    const masked = redact(value, (name) => this.secrets.push(name));
    return allWithoutHomes(masked, this.#input.recipe.ownHome);
  }

  #once<Value>(value: Value, clean = (): Value => this.#clean(value)): Value {
    if (!this.#cleaned.has(value)) this.#cleaned.set(value, clean());
    return this.#cleaned.get(value) as Value;
  }

  readonly #cleanMessage = (message: Message): Message =>
    this.#once(message, () => ({
      role: message.role,
      content: this.#clean(message.content),
      calls: message.calls && this.#clean(message.calls),
    }));
}

export const makeExamples: LongJob<ExampleInput, Examples> = {
  name: 'examples',
  *run(input) {
    const { pack, conversation } = input;
    const maker = new ExampleMaker(input);
    const examples: Example[] = [];
    for (const row of Array.from(rawRows(pack), (raw) => raw.unpack())) {
      examples.push(maker.make(row, conversation?.learnt[examples.length]));
      if (conversation) yield;
    }
    return { examples, secrets: maker.secrets };
  },
};
