import type { Aside, HeldCall, HeldTurn } from '../../model/step.ts';
import { asProse, isBlank } from '../../text/json.ts';
import type { Message, Result } from './message.ts';
import { countOfSetup } from './setup.ts';

/** A prompt, and the messages up to the next one. */
export interface Round extends HeldTurn {
  calls: (HeldCall & { asides?: Aside[] })[];
  /** What came after the last call, and before the answer. */
  asides: Aside[];
  closing: Aside[];
  replyCount: number;
  isContext: boolean;
}

const newRound = (prompt?: string): Round => ({
  prompt,
  calls: [],
  asides: [],
  closing: [],
  replyCount: 0,
  isContext: false,
});

/** A result names its call by id, or else by tool, or else they come in the same order. */
function addResult(round: Round, waiting: Round['calls'], { id, tool, output, isError }: Result): void {
  const call =
    waiting.find(({ sent }) => id !== '' && sent?.id === id) ??
    waiting.find((one) => one.tool === tool && !(id && one.sent?.id)) ??
    waiting.find(({ sent }) => !(id && sent?.id));
  if (!call) return void round.asides.push({ kind: 'output', text: asProse(output) });
  waiting.splice(waiting.indexOf(call), 1);
  call.output = output;
  call.status = isError ? 'failed' : undefined;
  if (isError) call.error = asProse(output) || undefined;
}

function addReply(round: Round, { text, thinking, requests, isContext }: Message): Round['calls'] {
  const last = round.calls.at(-1);
  // Calls that are listed one by one, with no result between them, were made at once.
  const goesOn = last?.status === 'requested' && round.asides.length === 0 && text === '';
  const batch = goesOn ? last.batch : round.calls.length + 1;
  round.replyCount++;
  round.isContext = isContext;
  if (thinking) round.asides.push({ kind: 'thinking', text: thinking });
  if (text && requests.length === 0) round.asides.push({ kind: 'remark', text });
  const calls = requests.map(({ id, tool, input, written }, at) => {
    const asides = round.asides.splice(0);
    return {
      tool,
      input,
      batch,
      status: 'requested',
      remark: (at === 0 && text) || undefined,
      asides: isBlank(asides) ? undefined : asides,
      sent: id || written ? { id: id || undefined, input: written } : undefined,
    };
  });
  round.calls.push(...calls);
  return calls;
}

function conclude(round: Round): Round {
  const last = round.asides.findLastIndex(({ kind }) => kind === 'remark');
  if (last < 0) return round;
  const [answer, ...closing] = round.asides.splice(last);
  return { ...round, response: answer!.text, closing };
}

/** Parts a conversation at each prompt, and gives each call its result. The system messages at its start are left out. */
export function roundsOf(messages: readonly Message[]): Round[] {
  const rounds: Round[] = [];
  let waiting: Round['calls'] = [];
  const current = (): Round => (rounds[Math.max(0, rounds.length - 1)] ??= newRound());
  for (const message of messages.slice(countOfSetup(messages))) {
    const { role, text, results } = message;
    if (role === 'assistant') {
      const calls = addReply(current(), message);
      waiting = [...waiting.filter(({ sent, batch }) => sent?.id || batch === calls[0]?.batch), ...calls];
    }
    for (const result of results) addResult(current(), waiting, result);
    if (role === 'system' && text) current().asides.push({ kind: 'context', text });
    if (role === 'user' && (text || results.length === 0)) rounds.push(newRound(text));
  }
  return rounds.map(conclude);
}

/** A round as another step holds it. */
export const heldTurnOf = ({ prompt, calls, response }: Round): HeldTurn => ({
  prompt,
  calls: calls.length > 0 ? calls.map(({ asides: _, ...call }) => call) : undefined,
  response,
});
