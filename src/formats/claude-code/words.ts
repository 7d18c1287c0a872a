// Much that stands in a person's place was put there by a machine. This tells the two apart.

import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { textIn } from '../transcripts/content.ts';

/** Who wrote a block, by how it starts. The first that fits counts. */
const OPENINGS = {
  interruption: /^\[Request interrupted/,
  caveat: /^(?:<local-command-caveat>|Caveat: The messages below)/,
  slash: /^<command-(?:name|message|args)>/,
  shell: /^<(?:bash-input|user-memory-input)>/,
  printed: /^<local-command-/,
  'shell-output': /^<bash-std(?:out|err)>/,
  notification: /^<(?:task-notification|teammate-message)/,
  hook: /^(?:Stop hook feedback:|<user-prompt-submit-hook>)/,
  summary: /^This session is being continued from a previous/,
  wake: /^<(?:tick|goal|heartbeat|[\w-]+-hook|scheduled-[\w-]+|channel|cross-session-message)[ >][^]*>$/,
} as const;

/** `wrapped` came with the prompt, `injected` in its place, and `meta` after it. */
export type Voice = keyof typeof OPENINGS | 'typed' | 'wrapped' | 'injected' | 'meta';

export interface Words {
  voice: Voice;
  text: string;
}

const VOICES = Object.entries(OPENINGS) as [Voice, RegExp][];
/** What a machine puts before or after the words that were typed. */
const WRAPPED = /<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>([^]{0,200000}?)<\/\1>/g;
const FILING = /<(task-id|tool-use-id|output-file|note|usage)>[^]*?<\/\1>/g;
const TAGS =
  /<\/?(?:task-notification|status|summary|result|event|bash-\w+|local-command-\w+|user-memory-input)>/;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

/** A message's content as a list, which it is unless it is one text. */
export function blocksOf({ message }: JsonObject): unknown[] {
  const { content } = asObject(message);
  return Array.isArray(content) ? content : [content];
}

const speakerOf = (record: JsonObject): JsonObject =>
  record.type === 'attachment' ? asObject(record.attachment) : record;

function voiceOf(text: string, speaker: JsonObject): Voice {
  if (speaker.isCompactSummary) return 'summary';
  const voice = VOICES.find(([, opening]) => opening.test(text))?.[0];
  const isHuman =
    (asText(asObject(speaker.origin).kind) || 'human') === 'human' &&
    speaker.promptSource !== 'system' &&
    !speaker.scheduledTaskId &&
    (speaker.commandMode ?? 'prompt') === 'prompt';
  if (voice && voice !== 'wake') return voice;
  if (!isHuman) return 'injected';
  return speaker.isMeta ? 'meta' : (voice ?? 'typed');
}

/** The blocks of a message, of a prompt that was queued, or of a command's record. */
export function wordsOf(record: JsonObject): Words[] {
  const speaker = speakerOf(record);
  const blocks = record.type === 'user' ? blocksOf(record) : [speaker.prompt ?? speaker.content].flat();
  return blocks.flatMap((block) => {
    const wrapped: Words[] = [];
    const unwrap = (_all: string, _tag: string, text: string): string => {
      wrapped.push({ voice: 'wrapped', text: text.trim() });
      return '';
    };
    const text = textIn([block]).replace(WRAPPED, unwrap).trim();
    return text === '' ? wrapped : [{ voice: voiceOf(text, speaker), text }, ...wrapped];
  });
}

export const tagged = (text: string, tag: string): string =>
  new RegExp(`<${tag}>([^]*)</${tag}>`).exec(text)?.[1]?.trim() ?? '';

/** A block as a person would read it, without the tags that file it. */
export function readable({ voice, text }: Words): string {
  if (voice === 'slash')
    return `${tagged(text, 'command-name')} ${tagged(text, 'command-args')}`.trim() || text;
  if (!['shell', 'shell-output', 'printed', 'notification'].includes(voice)) return text;
  const pieces = (voice === 'notification' ? text.replace(FILING, '') : text).split(TAGS);
  const joined = pieces
    .map((piece) => piece.trim())
    .filter((piece) => piece !== '' && !(voice === 'notification' && piece === 'completed'))
    .join('\n\n');
  return voice === 'notification' ? joined.replace(/&(?:lt|gt|amp);/g, (name) => ENTITIES[name]!) : joined;
}
