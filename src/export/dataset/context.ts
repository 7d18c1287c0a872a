import { openerOf, textOf, type Message, type Telling } from './telling.ts';

export interface Context {
  system: string;
  /** Oldest first. */
  messages: Message[];
  /** Something that the model had before it did not fit. */
  isShortened: boolean;
}

export interface Past {
  system: string;
  /** Newest first. They are read only as far as they are needed. */
  turns: Iterable<Telling>;
  /** Lengths are those of the text as it is exported. */
  clean: (message: Message) => Message;
}

const CUT = '[…] ';

const lengthOf = ({ content, calls = [] }: Message): number =>
  calls.reduce(
    (sum, { name, input, result, error = '' }) =>
      sum + name.length + textOf(input).length + textOf(result).length + error.length,
    content.length,
  );

export const wholeOf = ({ asked, reply, closing }: Telling): Message[] => [...asked, ...reply, ...closing];

const isSummary = ({ aside }: Message): boolean => aside === 'summary';

/** Whether it holds what replaced all before it at a compaction. */
export const hasSummary = (messages: readonly Message[]): boolean => messages.some(isSummary);

/** What was asked and answered, without the work between. */
function briefOf(turn: Telling): Message[] {
  const whole = wholeOf(turn);
  const kept = new Set([openerOf(turn), turn.reply.findLast(({ role }) => role === 'assistant')]);
  return whole.flatMap((message) => {
    if (message.calls) return kept.has(message) && message.content ? { ...message, calls: undefined } : [];
    return kept.has(message) || isSummary(message) || message.aside === 'prompt' ? message : [];
  });
}

/** The ends of the messages, where a question to the person would be. The shorter leave their room to the longer. */
function endsOf(messages: readonly Message[], room: number): Message[] {
  const ends = new Map<Message, string>();
  for (const message of messages.toSorted((left, right) => left.content.length - right.content.length)) {
    const { content } = message;
    const share = Math.floor(room / (messages.length - ends.size));
    if (content.length > share && share <= CUT.length) return [];
    ends.set(message, content.length <= share ? content : CUT + content.slice(CUT.length - share));
    room -= ends.get(message)!.length;
  }
  return messages.map((message) => ({ ...message, content: ends.get(message)! }));
}

/**
 * As much of the past as fits in `limit` characters. First comes the turn before, which a "yes" cannot do without,
 * then the system prompt, then older prompts and answers, and last the calls, newest first.
 */
export function contextOf({ system, turns, clean }: Past, limit: number): Context {
  let room = limit;
  let isShortened = false;
  const fits = (length: number): boolean => {
    const isWithin = length <= room;
    if (isWithin) room -= length;
    else isShortened = true;
    return isWithin;
  };
  const measured = (messages: readonly Message[]): number =>
    messages.reduce((sum, message) => (sum > limit ? sum : sum + lengthOf(clean(message))), 0);

  const kept: { whole: Message[]; shown: Message[] }[] = [];
  let hasSystem: boolean | undefined;
  for (const turn of turns) {
    const [whole, brief] = [wholeOf(turn), briefOf(turn)];
    if (!fits(measured(brief))) {
      if (kept.length > 0) break;
      return { system: '', messages: endsOf(brief.map(clean), room), isShortened };
    }
    kept.push({ whole, shown: brief });
    hasSystem ??= fits(system.length);
    if (hasSummary(whole)) break;
  }
  hasSystem ??= fits(system.length);
  for (const turn of kept) {
    if (!fits(measured(turn.whole) - measured(turn.shown))) break;
    turn.shown = turn.whole;
  }
  const messages = kept.toReversed().flatMap(({ shown }) => shown.map(clean));
  return { system: hasSystem ? system : '', messages, isShortened };
}
