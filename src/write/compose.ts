import { isField, type Entry, type Field } from '../model/entry.ts';
import { AuditError } from '../model/errors.ts';
import { canonicalTime, formatInstant, instantOf, now } from '../model/time.ts';
import { MAX_DEPTH, MAX_LINE_BYTES, TOO_DEEP, TOO_LONG } from '../io/json/limits.ts';
import { redactSurely, type OnSecret } from '../secrets/redact.ts';
import { isObject, type JsonObject } from '../text/json.ts';
import { encodeEntry } from './encode.ts';
import { crypto } from '../model/hash.ts';

/** An entry as it will stand in the file. */
export interface Composed {
  entry: Entry;
  line: string;
}

/** A field that bd would refuse too. */
export class InvalidEntry extends AuditError {}

const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const GO_ZERO_TIME = '0001-01-01T00:00:00Z';

const newId = (): string =>
  `int-${Buffer.from(crypto().getRandomValues(new Uint8Array(16))).toString('hex')}`;

function timeFrom(value: string): string | undefined {
  const day = RFC_3339.exec(value)?.[1];
  const isRealDay = day !== undefined && new Date(day).toJSON()?.startsWith(day);
  const canonical = isRealDay ? canonicalTime(value) : undefined;
  if (!canonical) throw new InvalidEntry(`created_at "${value}" is not a time such as 2026-08-24T09:15:02Z`);
  const time = formatInstant(instantOf(canonical));
  return time === GO_ZERO_TIME ? undefined : time;
}

function checked(field: Field, value: unknown): unknown {
  const [isRight, wanted] =
    field === 'extra'
      ? [isObject(value), 'an object']
      : field === 'exit_code'
        ? [Number.isSafeInteger(value), 'an integer']
        : [typeof value === 'string', 'a string'];
  if (!isRight) throw new InvalidEntry(`${field} must be ${wanted}`);
  return field === 'created_at' ? timeFrom(value as string) : value;
}

function checkNested(value: unknown, depth: number): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new InvalidEntry('a number is out of range');
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_DEPTH) throw new InvalidEntry(`the entry is ${TOO_DEEP}`);
  for (const member of Object.values(value)) checkNested(member, depth + 1);
}

/** Reads fields as bd does, whatever the case of their names, except that unknown ones move into `extra`. */
function fieldsOf(input: JsonObject): Partial<Entry> {
  const fields: JsonObject = {};
  const unknown: [string, unknown][] = [];
  for (const [key, value] of Object.entries(input)) {
    const name = key.toLowerCase();
    if (!isField(name)) unknown.push([key, value]);
    else if (value === null || value === undefined) continue;
    else if (name === 'extra')
      fields.extra = { ...(fields.extra as JsonObject), ...(checked(name, value) as JsonObject) };
    else fields[name] = checked(name, value);
  }
  const extra = new Map(Object.entries(fields.extra ?? {}));
  for (const [key, value] of unknown) {
    let name = key;
    while (extra.has(name)) name = `_${name}`;
    extra.set(name, value);
  }
  return { ...fields, extra: extra.size > 0 ? Object.fromEntries(extra) : undefined };
}

/** Checks an entry, gives it an id, a time and an actor where it has none, and takes its secrets out. */
export function composeEntry(input: JsonObject, defaultActor: () => string, onSecret?: OnSecret): Composed {
  const fields = fieldsOf(input);
  if (!fields.kind) throw new AuditError('kind is required');
  checkNested(fields, 1);
  const entry = redactSurely<Entry>(
    {
      ...fields,
      id: fields.id || newId(),
      kind: fields.kind,
      created_at: fields.created_at ?? formatInstant(now()),
      actor: fields.actor || defaultActor(),
    },
    onSecret,
  );
  const line = encodeEntry(entry);
  if (Buffer.byteLength(line) >= MAX_LINE_BYTES) throw new AuditError(`the entry is ${TOO_LONG}`);
  return { entry, line };
}
