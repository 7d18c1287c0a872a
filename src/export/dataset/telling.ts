import { callsIn, chunksIn } from '../../model/exchange.ts';
import { is, type Aside, type Exchange, type Step, type ToolCall } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import { asText } from '../../text/json.ts';

export interface Call {
  name: string;
  input: unknown;
  result: unknown;
  error?: string;
}

/** What one side said, before it is written in any trainer's layout. */
export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
  /** Those that were made at once. */
  calls?: Call[];
  /** What it is, unless it is a prompt or an answer. */
  aside?: Aside['kind'];
}

/** A step as messages. */
export interface Telling {
  step: Step;
  /** Text that an application retrieved for the prompt. */
  retrieved: string;
  /** All that came before the agent's first word or call. */
  asked: Message[];
  /** Up to the answer, and with it. */
  reply: Message[];
  closing: Message[];
}

export const hasText = (text: string | undefined): text is string => text !== undefined && /\S/.test(text);

export const textOf = (value: unknown): string =>
  typeof value === 'object' && value !== null ? toJson(value) : asText(value);

const said = (role: Message['role'], content: string | undefined, aside?: Aside['kind']): Message[] =>
  hasText(content) ? [{ role, content, aside }] : [];

/** Thinking was not judged, and a link is no part of the conversation. All but a remark was put before the model. */
function asideMessages(asides: readonly Aside[] = []): Message[] {
  return asides.flatMap(({ kind, text }) =>
    kind === 'thinking' || kind === 'link' ? [] : said(kind === 'remark' ? 'assistant' : 'user', text, kind),
  );
}

/** Such as `/clear`: the person ran it before the prompt, and it put nothing before the model. */
const isIdleCommand = ({ kind, text }: Aside, next: Aside | undefined): boolean =>
  kind === 'command' && text.startsWith('/') && (next === undefined || next.kind === 'command');

function callMessages(calls: readonly Step<ToolCall>[]): Message[] {
  const messages: Message[] = [];
  let open: { batch: number | undefined; message: Message } | undefined;
  for (const { error, body } of calls) {
    const { tool: name, input, output: result, remark = '', ordinal, batch = ordinal, asides } = body;
    const call = { name, input, result, error };
    messages.push(...asideMessages(asides).filter(({ role }) => role === 'user' || batch !== open?.batch));
    if (open && batch !== undefined && batch === open.batch) {
      open.message.calls!.push(call);
      open.message.content = [open.message.content, remark].filter(hasText).join('\n\n');
    } else {
      open = { batch, message: { role: 'assistant', content: remark, calls: [call], aside: 'remark' } };
      messages.push(open.message);
    }
  }
  return messages;
}

/** In a run, the tool calls after a model call are those that it asked for. */
function callsOfRun(steps: readonly Step[]): Step<ToolCall>[] {
  let [batch, remark]: [number | undefined, string | undefined] = [undefined, undefined];
  return steps.flatMap((step, at) => {
    if (is(step, 'model-call')) [batch, remark] = [at, step.response];
    if (!is(step, 'tool-call')) return [];
    const body = { ...step.body, batch, remark };
    remark = undefined;
    return { ...step, body };
  });
}

function callsOf(step: Step, inner: readonly Step[]): Step<ToolCall>[] {
  if (is(step, 'exchange')) return callsIn(step);
  if (is(step, 'run')) return callsOfRun(inner);
  return inner
    .filter((call): call is Step<ToolCall> => is(call, 'tool-call') && !call.isUndone)
    .toSorted((left, right) => (left.body.ordinal ?? 0) - (right.body.ordinal ?? 0));
}

const retrievedFor = (exchange: Exchange): string =>
  chunksIn(exchange)
    .map(({ source, content }) => (source ? `[${source}]\n` : '') + textOf(content))
    .filter(hasText)
    .join('\n\n');

/** `inner` are the steps that it holds: a turn's calls, or a run's. */
export function tell(step: Step, inner: readonly Step[]): Telling {
  const turn = step.body.type === 'turn' ? step.body : undefined;
  const before = turn?.opening?.filter((one, at, all) => !step.prompt || !isIdleCommand(one, all[at + 1]));
  const opening = asideMessages(before).filter(({ role }) => role === 'user');
  const calls = callMessages(callsOf(step, inner));
  // The last words of an unfinished turn may be those that came with its last call.
  const isRepeat = turn?.isUnfinished && calls.some(({ content }) => content.endsWith(step.response ?? ''));
  const rest = [
    ...calls,
    ...asideMessages(turn?.asides),
    ...said('assistant', turn?.remark, 'remark'),
    ...said('assistant', isRepeat ? undefined : step.response),
  ];
  const first = rest.findIndex(({ role }) => role === 'assistant');
  const reply = first < 0 ? [] : rest.splice(first);
  return {
    step,
    retrieved: step.body.type === 'exchange' ? retrievedFor(step.body) : '',
    asked: [...opening, ...said('user', step.prompt || turn?.task), ...rest],
    reply,
    closing: asideMessages(turn?.closing),
  };
}

/** What started it: a prompt, or else what a machine put in last. */
export const openerOf = ({ asked }: Telling): Message | undefined =>
  asked.find(({ aside }) => !aside) ?? asked.at(-1);
