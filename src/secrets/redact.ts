import { isObject, type JsonObject } from '../text/json.ts';
import { isProgram } from './commands.ts';
import type { Certainty } from './finder.ts';
import { judgeMember, type Naming, namingAfter, namingOf } from './members.ts';
import { findSecrets, hasHint } from './text.ts';

/** Told the kind of each secret that is replaced. */
export type OnSecret = (name: string) => void;

interface Redaction {
  least: Certainty;
  onSecret: OnSecret | undefined;
}

/** A mark shortens a text, which can bring another secret within reach of its name. */
const MOST_PASSES = 4;

function mark(kind: string, { onSecret }: Redaction): string {
  onSecret?.(kind);
  return `[REDACTED:${kind}]`;
}

function redactText(text: string, redaction: Redaction, passes = MOST_PASSES): string {
  const findings = findSecrets(text, redaction.least);
  if (findings.length === 0) return text;
  let result = '';
  let from = 0;
  for (const { start, end, kind } of findings) {
    result += text.slice(from, start) + mark(kind, redaction);
    from = end;
  }
  result += text.slice(from);
  return passes > 1 ? redactText(result, redaction, passes - 1) : result;
}

function redactObject(object: JsonObject, naming: Naming | undefined, redaction: Redaction): JsonObject {
  const members = new Map<string, unknown>();
  let isChanged = false;
  for (const [key, member] of Object.entries(object)) {
    const marked = redactText(key, redaction);
    const clean = redactValue(member, namingOf(object, marked, naming), redaction);
    let cleanKey = marked;
    for (let number = members.size; members.has(cleanKey); number++) cleanKey = `${marked}_${number}`;
    isChanged ||= cleanKey !== key || clean !== member;
    members.set(cleanKey, clean);
  }
  return isChanged ? Object.fromEntries(members) : object;
}

/** A list of arguments is read as the command that it makes. */
function redactCommand(items: unknown[], redaction: Redaction): unknown[] {
  if (
    items.length < 2 ||
    !items.every((item) => typeof item === 'string') ||
    !items.slice(0, 4).some(isProgram)
  )
    return items;
  const findings = findSecrets(items.join(' '), redaction.least);
  let offset = 0;
  let next = 0;
  return items.map((item) => {
    const start = offset;
    offset += item.length + 1;
    while (findings[next] && findings[next]!.start < start) next++;
    const finding = findings[next];
    if (!finding || finding.end >= offset) return item;
    return (
      item.slice(0, finding.start - start) + mark(finding.kind, redaction) + item.slice(finding.end - start)
    );
  });
}

function redactValue(value: unknown, naming: Naming | undefined, redaction: Redaction): unknown {
  if (Array.isArray(value)) {
    const items = redactCommand(value, redaction).map((item, at) =>
      redactValue(item, naming ?? namingAfter(value[at - 1]), redaction),
    );
    return items.some((item, at) => item !== value[at]) ? items : value;
  }
  if (isObject(value)) return redactObject(value, naming, redaction);
  const clean = typeof value === 'string' ? redactText(value, redaction) : value;
  const certainty = naming && judgeMember(naming, clean);
  return certainty === 'sure' || certainty === redaction.least ? mark('secret', redaction) : clean;
}

/** Replaces every likely secret in a text or a JSON value by a visible mark. Without one, the value itself comes back. */
export function redact<Value>(value: Value, onSecret?: OnSecret): Value {
  return redactValue(value, undefined, { least: 'likely', onSecret }) as Value;
}

/** The same for what is stored, where a false alarm cannot be undone: only what is surely a secret goes. */
export function redactSurely<Value>(value: Value, onSecret?: OnSecret): Value {
  return redactValue(value, undefined, { least: 'sure', onSecret }) as Value;
}

/** An escape that could hide a hint. Those that Go writes for `<`, `>` and `&` cannot. */
const HIDING_ESCAPE = /\\(?:\/|u00(?!3[ce]|26)[2-7])/i;

/** False only if `redact` would leave this JSON's value as it is. Much faster than parsing it to find out. */
export function mayHoldSecret(json: string): boolean {
  return hasHint(json) || HIDING_ESCAPE.test(json);
}

export function describeSecrets(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const list = [...counts].map(([name, count]) => (count > 1 ? `${name} (${count})` : name)).join(', ');
  return `redacted ${names.length === 1 ? 'a secret' : `${names.length} secrets`}: ${list}`;
}
