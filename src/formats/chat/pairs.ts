import { isDeepStrictEqual } from 'node:util';
import { readMessage, readMessages, type Message } from '../messages/message.ts';
import { prompted, type Conversation } from './conversation.ts';

const MARKER = /(?:^|\n\n)(Human|Assistant): ?/;

/** A side may be a whole conversation in one text, with a marker before each message. */
function sideOf(value: unknown, role: Message['role']): Message[] {
  if (typeof value !== 'string' || !/^\s*Human:/.test(value)) return readMessages(value, role);
  const pieces = value.trimStart().split(MARKER);
  return pieces.flatMap((piece, at) =>
    at % 2 === 1 && pieces[at + 1] ? readMessage({ role: piece, content: pieces[at + 1] }) : [],
  );
}

/** Two replies to one prompt. Each side may repeat the prompt, or be the only place that has it. */
export function pairOf(
  prompt: unknown,
  chosen: unknown,
  rejected: unknown,
): Pick<Conversation, 'messages' | 'rejected'> {
  const [given, better, worse] = [
    sideOf(prompt, 'user'),
    sideOf(chosen, 'assistant'),
    sideOf(rejected, 'assistant'),
  ];
  let shared = 0;
  for (let at = 0; at < better.length && isDeepStrictEqual(better[at], worse[at]); at++)
    if (better[at]!.role === 'user') shared = at + 1;
  const start = better.slice(0, shared);
  const repeated = given.findIndex((message) => isDeepStrictEqual(message, start[0]));
  const isWhole = start.some(({ text }) => text === given.at(-1)?.text);
  const before = isWhole ? given.slice(0, Math.max(0, repeated)) : given;
  const withPrompt = (side: Message[]): Message[] => prompted([...before, ...start], side.slice(shared));
  return { messages: withPrompt(better), rejected: withPrompt(worse) };
}
