import { fileURLToPath } from 'node:url';
import { exchangeOf } from '../formats/agent-audit-log/exchange.ts';
import { entryOf } from '../model/beads-shape.ts';
import type { Entry, EntryFields } from '../model/entry.ts';
import { AuditError, messageOf } from '../model/errors.ts';
import { asText, isObject, withoutBlanks, type JsonObject } from '../text/json.ts';
import { Recorder } from '../write/recorder.ts';
import { announceSecrets, contextOf, type Surroundings } from './surroundings.ts';

export interface WriteOptions extends Surroundings {
  /** The log to write. Without it, the one that `bd` would find, if its gate is open. */
  file?: string;
}

/** A path, or the same with more options. */
export type Destination = string | URL | WriteOptions;

/** Fields that Beads does not define move into `extra`. */
export interface NewEntry extends EntryFields {
  kind: string;
  id?: string;
  [unknownField: string]: unknown;
}

/** What `JSON.stringify` makes of a value, keeping what it would drop or refuse: errors, maps, sets, big integers and cycles. */
function plainJson(value: unknown): JsonObject {
  const ancestors: unknown[] = [];
  const text = JSON.stringify(value, function (this: unknown, _key, member: unknown) {
    if (typeof member === 'bigint') return String(member);
    if (member instanceof Map) return Object.fromEntries(member);
    if (member instanceof Set) return [...member];
    if (member instanceof Error) return `${member.name}: ${member.message}`;
    if (typeof member !== 'object' || member === null) return member;
    ancestors.length = ancestors.indexOf(this) + 1;
    return ancestors.includes(member) ? '[circular]' : ancestors[ancestors.push(member) - 1];
  });
  const plain: unknown = JSON.parse(text ?? 'null');
  if (!isObject(plain)) throw new AuditError('an entry must be an object');
  return plain;
}

/** Appends entries with one write, and gives them as they were written. If one is invalid, none is written. */
export function appendEntries(entries: readonly NewEntry[], destination: Destination = {}): Promise<Entry[]> {
  const options =
    destination instanceof URL
      ? { file: fileURLToPath(destination) }
      : typeof destination === 'string'
        ? { file: destination }
        : destination;
  return announceSecrets(async (onSecret) => {
    const inputs = entries.map(plainJson);
    const recorder = await Recorder.open({ ...options, ...contextOf(options), onSecret });
    return recorder.append(inputs.map((input) => recorder.compose(input)));
  });
}

/** Appends one entry, and gives it as it was written. */
export async function appendEntry(entry: NewEntry, destination?: Destination): Promise<Entry> {
  return (await appendEntries([entry], destination))[0]!;
}

export type FieldValue = string | number | null | undefined;

/** Records a change as bd does. Best effort: it never throws, and gives undefined when nothing was written. */
export async function logFieldChange(
  issueId: string,
  field: string,
  oldValue: FieldValue,
  newValue: FieldValue,
  options: WriteOptions & { reason?: string } = {},
): Promise<Entry | undefined> {
  try {
    const [old_value, new_value] = [asText(oldValue), asText(newValue)];
    if (old_value === new_value) return undefined;
    return await appendEntry(
      {
        kind: 'field_change',
        issue_id: issueId,
        extra: { field, old_value, new_value, reason: options.reason || undefined },
      },
      options,
    );
  } catch {
    return undefined;
  }
}

export interface AgentResult {
  retrieved_chunks?:
    { source?: string; chunk_id?: string | number; content?: string; score?: number }[] | null;
  tool_calls?:
    | {
        tool_name?: string;
        arguments?: unknown;
        result?: unknown;
        success?: boolean;
        error?: string | null;
      }[]
    | null;
  structured_output?: unknown;
  final_answer?: string | null;
  raw_output?: string | null;
  model_name?: string | null;
  latency_ms?: number | null;
  status?: 'success' | 'failed';
  error_message?: string | null;
}

/** Records one exchange with an agent, or the error that it threw. Rejects if that cannot be written. */
export async function createAuditLog(
  scenarioId: string,
  scenarioName: string,
  userInput: string,
  agentResult: AgentResult | Error,
  destination?: Destination,
): Promise<Entry> {
  // Anything can be thrown, and an error from another realm is no `instanceof Error`.
  const isResult = isObject(agentResult) && !('stack' in agentResult && 'message' in agentResult);
  const thrown = isObject(agentResult)
    ? asText(agentResult.message) || asText(agentResult.name)
    : messageOf(agentResult ?? 'the agent gave no result');
  const result = isResult ? plainJson(agentResult) : { status: 'failed', error_message: thrown };
  const scenario = withoutBlanks({
    scenario_id: scenarioId,
    scenario_name: scenarioName,
    user_input: userInput,
  });
  return appendEntry(entryOf(exchangeOf({ ...result, ...scenario })), destination);
}
