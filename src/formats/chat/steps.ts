import { toEntry } from '../../model/entry.ts';
import { digest } from '../../model/hash.ts';
import { sessionIdFor } from '../../model/session.ts';
import { isFailed, type Step, type ToolCall, type Turn } from '../../model/step.ts';
import { asText, canonicalJson, isBlank, withoutBlanks, type JsonObject } from '../../text/json.ts';
import { heldTurnOf, roundsOf, type Round } from '../messages/rounds.ts';
import { setupOf } from '../messages/setup.ts';
import { withoutOpaque } from '../transcripts/content.ts';
import { usualAction } from '../usual-action.ts';
import type { Conversation } from './conversation.ts';

export const CHAT = 'chat';

const NAME_DIGITS = 16;
const NO_ROUND: Round = { calls: [], asides: [], closing: [], replyCount: 0, isContext: false };

/** A row is known by its content, so that it keeps its labels wherever it moves. Its own id may be another row's too. */
export function namesOf(row: JsonObject): { name: string; formerId: string } {
  const formerId = toEntry({ ...row }).id;
  const content = formerId === asText(row.id) ? digest(canonicalJson(row)) : formerId;
  return { name: `chat-${content.slice(-NAME_DIGITS)}`, formerId };
}

const unlessBlank = <Value>(value: Value): Value | undefined => (isBlank(value) ? undefined : value);

function callSteps({ calls }: Round, { id: parent, format, at, session }: Step): Step<ToolCall>[] {
  return calls.map(({ status, error, batch, ...call }, place) => ({
    id: `call-${digest(`${parent} ${place}`)}`,
    format,
    at,
    session,
    parent,
    status,
    error,
    body: {
      type: 'tool-call',
      ...call,
      action: usualAction(call.input),
      ordinal: place + 1,
      batch: [calls[place - 1], calls[place + 1]].some((other) => other?.batch === batch) ? batch : undefined,
    },
  }));
}

const turnOf = ({ calls, asides, closing, replyCount, isContext }: Round): Turn => ({
  type: 'turn',
  callCount: calls.length,
  failedCallCount: calls.filter(isFailed).length,
  replyCount,
  asides: unlessBlank(asides),
  closing: unlessBlank(closing),
  isContext: isContext || undefined,
});

function rejectedIn({ rejected }: Conversation): Turn['rejected'] {
  const last = rejected && roundsOf(rejected).at(-1);
  return last && { ...heldTurnOf(last), prompt: undefined };
}

/** A session, and then each turn with its calls. */
export function stepsOf(conversation: Conversation, name: string, formerId: string | undefined): Step[] {
  const { messages, tools, outcome } = conversation;
  const rounds = roundsOf(messages);
  if (rounds.length === 0) rounds.push(NO_ROUND);
  const common = { format: CHAT, session: name, at: outcome?.at, model: conversation.model || undefined };
  const details = unlessBlank(withoutOpaque(withoutBlanks(conversation.details)));
  const prompt = rounds.find((round) => round.prompt)?.prompt;
  const title = prompt ? undefined : conversation.name;
  const turns = rounds.flatMap((round, place) => {
    // Counted from the end, a result's turn is the same with its request and without.
    const toGo = rounds.length - 1 - place;
    const turn: Step<Turn> = {
      ...common,
      id: `turn-${digest(`${name} ${toGo}`)}`,
      prompt: round.prompt,
      response: round.response,
      ...(toGo === 0 && { ...outcome, details }),
      body: {
        ...turnOf(round),
        // A greeting before the first prompt answers nothing.
        ...(round.prompt === undefined && toGo > 0 && { isContext: true }),
        ...(place === 0 && { ...setupOf(messages, tools), trigger: title }),
        rejected: toGo === 0 ? rejectedIn(conversation) : undefined,
      },
    };
    return [turn, ...callSteps(round, turn)];
  });
  const formerIds = formerId === undefined ? undefined : [formerId];
  return [
    { ...common, id: sessionIdFor(name), formerIds, prompt, body: { type: 'session', title } },
    ...turns,
  ];
}
