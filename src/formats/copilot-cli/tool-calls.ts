import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { callIdFor, type End } from '../transcripts/calls.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import type { Moment } from '../transcripts/draft.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import { commandsIn } from '../usual-action.ts';
import { dataOf } from './events.ts';
import { requestsIn, type TEXTS } from './texts.ts';

/** An event, with where it stands and the conversation that it adds to. */
export interface Line {
  record: JsonObject;
  quote: Quoter<typeof TEXTS>;
  moment: Moment;
  conversation: Conversation;
}

const SHELL = /^(?:(?:read|write)_)?(?:bash|powershell|shell)$/;
const EXITED = /<[^<\n]*exit code (-?\d+)>\s*$/;
const GOES_ON = /<[^<\n]*(?:shell|session)Id: ([\w-]+)[^<\n]*>\s*$/;

function endOf({ success, error }: JsonObject): End {
  if (success !== false) return 'succeeded';
  const code = asText(asObject(error).code);
  return /^(?:denied|rejected)/.test(code)
    ? 'refused'
    : /^(?:abort|cancel)/.test(code)
      ? 'interrupted'
      : 'failed';
}

/** A call is asked for in a reply, and then started and completed by events of its own. */
export class ToolCalls {
  /** Whose call each is, since the events about a subagent carry its name and not its parent's. */
  readonly #callers = new Map<string, Conversation>();
  readonly #personal = new Set<string>();

  /** False if all were known. */
  addRequests({ record, quote, moment, conversation }: Line): boolean {
    const added = requestsIn(record).map(({ toolCallId, name, toolName }, part) => {
      const [key, tool] = [asText(toolCallId), asText(name ?? toolName)];
      if (record.type !== 'assistant.message' && (this.#callers.has(key) || this.#personal.has(key)))
        return false;
      const input = quote('input', part);
      const { shellId, sessionId } = asObject(input.value);
      const commands = commandsIn(input.value);
      const continues =
        commands.length > 0 ? undefined : conversation.processes.commandOf(asText(shellId ?? sessionId));
      this.#callers.set(key, conversation);
      conversation.processes.start(key, () => continues ?? quote('command', part));
      const id = callIdFor(`${moment.key} ${part}`);
      return conversation.call(moment, {
        id,
        key,
        message: moment.key,
        name: tool,
        input,
        commands,
        continues,
      });
    });
    return added.includes(true);
  }

  addPersonal({ record, quote, conversation }: Line): void {
    this.#personal.add(asText(dataOf(record).toolCallId));
    conversation.note('command', quote('command'));
  }

  addSubagent({ agentId, data }: JsonObject): void {
    const key = asText(asObject(data).toolCallId);
    this.#callers.get(key)?.calls.finish(key, { time: undefined, spawned: asText(agentId) || key });
  }

  addResult(line: Line): Fate {
    const data = dataOf(line.record);
    const [key, output] = [asText(data.toolCallId), line.quote('output')];
    if (this.#personal.has(key)) return line.conversation.note('output', output) ? 'read' : 'left_out';
    const { calls, processes } = this.#callers.get(key) ?? line.conversation;
    const tail = SHELL.test(asText(calls.stepOf(key)?.body.tool)) ? output.value.slice(-500) : '';
    const exitCode = asNumber(asObject(data.shellExecution).exitCode ?? EXITED.exec(tail)?.[1]);
    const process = exitCode === undefined ? GOES_ON.exec(tail)?.[1] : undefined;
    processes.answer(key, process);
    calls.answer(key, { time: line.moment.time, output, exitCode, end: process ? 'continued' : endOf(data) });
    return 'read';
  }
}
