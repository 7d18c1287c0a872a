import { asNumber, asObject, asText, isObject, type JsonObject } from '../../text/json.ts';

/** An event in the shape of BearAgent's CLI. */
export interface RunEvent extends JsonObject {
  sequence: number;
  event_type: string;
  schema_version: number;
  occurred_at: string;
  payload: JsonObject;
}

/** The events known of one run, in sequence order. */
export interface History {
  runId: string;
  events: RunEvent[];
  /** The last sequence that is known to exist. Infinity if more exist, but not how many. */
  lastSequence: number;
}

/** Why a history is not the whole run. */
export interface Flaw {
  type: 'gap' | 'invalid';
  message: string;
}

const NEWEST_VERSION = 5;
const KNOWN_TYPE =
  /^(?:Run(?:Created|Started|Succeeded|Failed)|(?:Model|Tool)Call(?:Requested|Started|Completed|Failed)|Attempt(?:Requested|Started|Succeeded|Failed)|RecoveryDecisionRecorded)$/;

const unreadable = new WeakSet<RunEvent>();

export function toEvent(object: JsonObject): RunEvent {
  const event = {
    ...object,
    sequence: asNumber(object.sequence) ?? 0,
    event_type: asText(object.event_type),
    schema_version: asNumber(object.schema_version) ?? 0,
    occurred_at: asText(object.occurred_at).replace(/\+00:00$/, 'Z'),
    payload: asObject(object.payload),
  };
  if (!isObject(object.payload) && !/^Run(?:Started|Succeeded)$/.test(event.event_type))
    unreadable.add(event);
  return event;
}

/** What keeps an event from being understood, if anything. */
export function defectOf(event: RunEvent): string | undefined {
  const { sequence, schema_version: version, event_type: type } = event;
  if (version < 1 || version > NEWEST_VERSION) return `event ${sequence} has the unknown version ${version}`;
  if (!KNOWN_TYPE.test(type)) return `event ${sequence} has the unknown type ${type}`;
  return unreadable.has(event) ? `event ${sequence} has an unreadable payload` : undefined;
}

const missing = (from: number, to: number): Flaw => ({
  type: 'gap',
  message:
    to === Infinity
      ? from === 1
        ? 'none of its events is here'
        : `events after ${from - 1} are missing`
      : to === from
        ? `event ${from} is missing`
        : `events ${from} to ${to} are missing`,
});

/** Checks that some events are exactly those after `after`, up to `lastSequence`. */
export function flawIn({ events, lastSequence }: Omit<History, 'runId'>, after = 0): Flaw | undefined {
  let expected = after + 1;
  for (const event of events) {
    if (event.sequence !== expected) return missing(expected, event.sequence - 1);
    const defect = defectOf(event);
    if (defect) return { type: 'invalid', message: defect };
    expected++;
  }
  if (expected <= lastSequence) return missing(expected, lastSequence);
  const isOverrun = events.length > 0 && expected > lastSequence + 1;
  return isOverrun
    ? { type: 'invalid', message: `the store's summary ends at event ${lastSequence}, before its events do` }
    : undefined;
}
