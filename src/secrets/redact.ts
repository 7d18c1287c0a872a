import { isObject, type JsonObject } from '../text/json.ts';
import {
  DOUBTFUL_NAMES,
  isPlaceholder,
  isSecretUnderDoubtfulName,
  looksRandom,
  SECRET_RULES,
  SURE_NAMES,
} from './rules.ts';

const ANY_HINT = new RegExp(SECRET_RULES.map((rule) => rule.hint).join('|'), 'i');
const HINTS = SECRET_RULES.map((rule) => new RegExp(rule.hint, 'i'));
const SURE_KEY = new RegExp(`(?:${SURE_NAMES}|authorization|cookies?)$`, 'i');
const DOUBTFUL_KEY = new RegExp(`(?:${DOUBTFUL_NAMES}|^pass|^pwd|secrets|keys|passwords)$`, 'i');
/** `has_password` and `is_secret` say something about a secret, and hold none. */
const QUESTION_KEY = /^(?:has|is|use|uses|needs|requires?)[-_A-Z]/;

/** What a log says of a check, as in `authorization: denied`. */
const OUTCOME =
  /^(?:|true|false|yes|no|none|null|ok|allow(?:ed)?|den(?:y|ied)|granted|failed|succe(?:ss|eded)|required|missing|(?:in)?valid|expired)$/i;

/** Told the kind of each secret that is replaced. */
export type OnSecret = (name: string) => void;

function mark(name: string, onSecret?: OnSecret): string {
  onSecret?.(name);
  return `[REDACTED:${name}]`;
}

function redactText(text: string, onSecret?: OnSecret): string {
  if (text.length < 8 || !ANY_HINT.test(text)) return text;
  let result = text;
  for (const [at, { name, pattern, isSecret }] of SECRET_RULES.entries()) {
    if (!HINTS[at]!.test(text)) continue;
    result = result.replace(pattern, (match, ...rest: unknown[]) => {
      const kept = (rest.at(-1) as { kept?: string }).kept ?? '';
      return isSecret?.(match.slice(kept.length), kept) === false ? match : kept + mark(name, onSecret);
    });
  }
  return result;
}

/** What the name above a value says of it: it is a secret, it is one if it looks random, or nothing. */
type Suspicion = { key: string; isSure: boolean } | undefined;

function suspicionOf(key: string, above: Suspicion): Suspicion {
  if (SURE_KEY.test(key) && !QUESTION_KEY.test(key)) return { key, isSure: true };
  if (above) return key === 'value' ? above : { ...above, isSure: false };
  return DOUBTFUL_KEY.test(key) ? { key, isSure: false } : undefined;
}

function isSecretUnder({ key, isSure }: NonNullable<Suspicion>, value: string): boolean {
  if (!isSure) return !/\s/.test(value.slice(0, 4096)) && isSecretUnderDoubtfulName(key, value);
  return !OUTCOME.test(value) && (!isPlaceholder(value) || looksRandom(value.slice(1, 4096)));
}

function redactObject(object: JsonObject, suspicion: Suspicion, onSecret?: OnSecret): JsonObject {
  // Headers and variables are often kept as `{ name, value }`.
  const name = object.name ?? object.key;
  const members = new Map<string, unknown>();
  let isChanged = false;
  for (const [key, member] of Object.entries(object)) {
    const clean = redactValue(
      member,
      suspicionOf(key === 'value' && typeof name === 'string' ? name : key, suspicion),
      onSecret,
    );
    let cleanKey = redactText(key, onSecret);
    while (members.has(cleanKey)) cleanKey += '_';
    isChanged ||= cleanKey !== key || clean !== member;
    members.set(cleanKey, clean);
  }
  return isChanged ? Object.fromEntries(members) : object;
}

function redactValue(value: unknown, suspicion: Suspicion, onSecret?: OnSecret): unknown {
  if (typeof value === 'string') {
    const clean = redactText(value, onSecret);
    return suspicion && !/^(?:\w+ )?\[REDACTED:[\w-]+\]$/.test(clean) && isSecretUnder(suspicion, value)
      ? mark('secret', onSecret)
      : clean;
  }
  if (typeof value === 'number')
    return suspicion?.isSure && /passw(?:or)?d$/i.test(suspicion.key) ? mark('secret', onSecret) : value;
  if (!Array.isArray(value)) return isObject(value) ? redactObject(value, suspicion, onSecret) : value;
  // So are they as pairs, and a flag's value follows it in a list of arguments. Lists of words look the same.
  const after = (before: unknown): Suspicion => {
    const named =
      typeof before === 'string' && before.length < 64 ? suspicionOf(before, undefined) : undefined;
    return named && { ...named, isSure: named.isSure && /^--|^authorization$/i.test(named.key) };
  };
  const items = value.map((item, at) => redactValue(item, suspicion ?? after(value[at - 1]), onSecret));
  return items.some((item, at) => item !== value[at]) ? items : value;
}

/** Replaces every secret in a text or a JSON value by a visible mark. Without one, the value itself comes back. */
export function redact<Value>(value: Value, onSecret?: OnSecret): Value {
  return redactValue(value, undefined, onSecret) as Value;
}

/** The same for what is stored, where a false alarm cannot be undone. */
export const redactSurely = redact;

export function describeSecrets(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const list = [...counts].map(([name, count]) => (count > 1 ? `${name} (${count})` : name)).join(', ');
  return `redacted ${names.length === 1 ? 'a secret' : `${names.length} secrets`}: ${list}`;
}
