import { callsIn, chunksIn, heldCallsIn } from '../../model/exchange.ts';
import { is, type Aside, type HeldTurn, type Step, type ToolCall } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import { asText } from '../../text/json.ts';

export interface Call {
  name: string;
  input: unknown;
  result: unknown;
  error?: string;
  sent?: ToolCall['sent'];
  /** Its result is no part of the record. */
  isRequested?: boolean;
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
  for (const { error, status, body } of calls) {
    const { tool: name, input, output: result, remark = '', ordinal, batch = ordinal, asides, sent } = body;
    const call = { name, input, result, error, sent, isRequested: status === 'requested' };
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
    if (step.subagent) return [];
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

/** What a run's model was sent may have the text in it already. */
function retrievedFor({ prompt = '', body }: Step, inner: readonly Step[]): string {
  const searches = inner.flatMap((step) => (is(step, 'retrieval') && !step.subagent ? step.body : []));
  const given = body.type === 'run' ? `${body.system ?? ''}\n${prompt}` : '';
  return (body.type === 'exchange' ? [body] : searches)
    .flatMap(chunksIn)
    .filter(({ content }) => given === '' || !given.includes(textOf(content)))
    .map(({ source, content }) => (source ? `[${source}]\n` : '') + textOf(content))
    .filter(hasText)
    .join('\n\n');
}

/** A turn that a step holds, as messages. */
export const tellHeld = (step: Step, { prompt, calls, response }: HeldTurn): Telling => ({
  step,
  retrieved: '',
  asked: said('user', prompt),
  reply: [...callMessages(heldCallsIn(step, calls)), ...said('assistant', response)],
  closing: [],
});

/** Whether a reply ends by asking for calls, as an example does that teaches a model to make them. */
export const endsInRequest = (reply: readonly Message[]): boolean =>
  reply.at(-1)?.calls?.every(({ isRequested }) => isRequested) ?? false;

/** `inner` are the steps that it holds: a turn's calls, or a run's. */
export function tell(step: Step, inner: readonly Step[]): Telling {
  const turn = step.body.type === 'turn' ? step.body : undefined;
  const before = turn?.opening?.filter((one, at, all) => !step.prompt || !isIdleCommand(one, all[at + 1]));
  const opening = asideMessages(before).filter(({ role }) => role === 'user');
  const resumed = is(step, 'run') ? callMessages(heldCallsIn(step, step.body.resumed)) : [];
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
    retrieved: retrievedFor(step, inner),
    asked: [...opening, ...said('user', step.prompt || turn?.task), ...resumed, ...rest],
    reply,
    closing: asideMessages(turn?.closing),
  };
}

/** What started it: a prompt, or else what a machine put in last. */
export const openerOf = ({ asked }: Telling): Message | undefined =>
  asked.find(({ aside }) => !aside) ?? asked.at(-1);
