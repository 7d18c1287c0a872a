import type { Entry } from '../../model/entry.ts';
import { asObject, asText, isObject } from '../../text/json.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';

export const AGENTS = { claude: 'claude-code', codex: 'codex' } as const;

export const isFromTranscript = (entry: Entry): boolean =>
  /^(?:turn|call)-[0-9a-f]{24}$/.test(entry.id) && entry.extra?.run_id !== undefined;

export const isUnfinishedTurn = (entry: Entry): boolean =>
  isFromTranscript(entry) &&
  entry.kind === 'llm_call' &&
  (!entry.response || Boolean(entry.extra?.ends_with_call));

const SCRIPT_COMMAND = /\bcmd"?\s*:\s*(?:("(?:[^"\\]|\\.){0,20000}")|'([^']*)'|`([^`]*)`)/g;

/** The shell commands that a call's input holds. Codex's `exec` tool takes a script that may run several. */
export function commandsIn(input: unknown): string[] {
  if (typeof input === 'string')
    return Array.from(
      input.matchAll(SCRIPT_COMMAND),
      ([, json, single, template]) => single ?? template ?? asText(parseEmbedded(json)),
    );
  const { command, cmd } = asObject(input);
  const given = command ?? cmd;
  if (!Array.isArray(given)) return given ? [asText(given)] : [];
  return [/^-\w*c$/.test(asText(given[1])) ? asText(given[2]) : given.map(asText).join(' ')];
}

const OPAQUE =
  /data:[\w.+/-]+;base64,[\w+/=]*|(?<="encrypted_content": ?")[^"]+|(?<="data": ?")(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[^"]+/g;
const MAY_BE_OPAQUE = /;base64,|encrypted_content|"data":/;

/** Takes inline images and ciphertext out of a value, before it can be shown, searched or exported. */
export function withoutOpaque<Value>(value: Value): Value {
  if (typeof value === 'string')
    return (MAY_BE_OPAQUE.test(value) ? value.replace(OPAQUE, '[omitted]') : value) as Value;
  if (Array.isArray(value)) return value.map(withoutOpaque) as Value;
  if (!isObject(value)) return value;
  if (value.type === 'base64' || (value.type === 'image' && 'data' in value)) return '[image]' as Value;
  const kept = Object.entries(value).filter(([key]) => key !== 'encrypted_content');
  return Object.fromEntries(kept.map(([key, member]) => [key, withoutOpaque(member)])) as Value;
}

/** The text of a string or of a list of content blocks. */
export function textIn(content: unknown, separator = '\n'): string {
  if (!Array.isArray(content)) return asText(content);
  const texts = content.map((block) =>
    /image/i.test(asText(asObject(block).type)) ? '[image]' : asText(asObject(block).text ?? block),
  );
  return texts.filter(Boolean).join(separator);
}
