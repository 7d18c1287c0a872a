import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { callIdFor, type End } from '../transcripts/calls.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Quoter } from '../transcripts/quote.ts';
import { commandsIn } from '../usual-action.ts';
import { outcomeOf } from './output.ts';
import type { TEXTS } from './texts.ts';
import type { Thread } from './thread.ts';

type Quoting = Quoter<typeof TEXTS>;

function endOf({ status, success, result, error }: JsonObject): End {
  if (status === 'declined') return 'refused';
  const { Ok, Err, isError } = asObject(result);
  const hasFailed =
    success === false || status === 'failed' || error || Err || isError || asObject(Ok).isError;
  return hasFailed ? 'failed' : 'succeeded';
}

/** A rollout's calls, their outputs, and the events that say how they ended. */
export class ToolCalls {
  readonly #thread: Thread;
  /** The call whose script is running. */
  #script = { key: '', failedCommands: 0 };
  /** Calls are made at once if no output comes between them. */
  #outputCount = 0;
  #callCount = 0;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  addCall(item: JsonObject, quote: Quoting): Fate {
    const thread = this.#thread;
    const { conversation, time } = thread;
    const type = asText(item.type);
    const moment = thread.moment(item.call_id ?? item.id ?? `${type} ${time}`);
    const { key } = moment;
    const [name, input] = [asText(item.name) || type.replace(/_call$/, ''), quote('input')];
    const { session_id, cell_id } = asObject(input.value);
    const continues = conversation.processes.commandOf(
      cell_id ? `cell ID ${asText(cell_id)}` : `session ID ${asText(session_id)}`,
    );
    const earlier = conversation.calls.stepOf(key);
    // A relay may number calls afresh in each reply.
    const isReused = earlier?.body.output !== undefined && asText(item.call_id).length < 16;
    const isNew = conversation.call(moment, {
      id: callIdFor(isReused ? `${earlier.id} ${key}` : ` ${key}`),
      likeness: thread.likenessOfCall(
        `${asText(item.call_id)}${isReused ? ` ${this.#callCount}` : ''}`,
        this.#callCount++,
      ),
      key,
      name,
      input,
      commands: commandsIn(input.value),
      message: item.call_id ? String(this.#outputCount) : undefined,
      continues,
    });
    if (!isNew) return 'merged';
    if (name === 'exec' || (name === 'wait' && continues)) this.#script = { key, failedCommands: 0 };
    if (item.call_id) conversation.processes.start(key, () => continues ?? quote('command'));
    else conversation.calls.finish(key, { time, end: endOf(item) });
    return 'read';
  }

  addOutput(item: JsonObject, quote: Quoting): Fate {
    const { conversation, time } = this.#thread;
    const key = this.#thread.keyOf(item.call_id ?? item.id);
    const { process, end, exitCode, failedCommands, spawned } = outcomeOf(
      item.output,
      asText(conversation.calls.stepOf(key)?.body.tool),
    );
    conversation.calls.finish(key, { time, end, output: quote('output'), exitCode, spawned, failedCommands });
    conversation.processes.answer(key, process);
    this.#outputCount++;
    return 'read';
  }

  /** The end of a call, or of something that a script ran, which has an id of its own. */
  addEnd(event: JsonObject): Fate {
    const { conversation, time } = this.#thread;
    const id = asText(event.call_id ?? event.id);
    const [key, end, exitCode] = [this.#thread.keyOf(id), endOf(event), asNumber(event.exit_code)];
    if (conversation.calls.stepOf(key)) conversation.calls.finish(key, { time, end, exitCode });
    else if (!id.startsWith('exec-') || !this.#script.key) return 'left_out';
    else if (end === 'failed' || (exitCode && end !== 'refused'))
      conversation.calls.finish(this.#script.key, {
        time,
        exitCode,
        failedCommands: ++this.#script.failedCommands,
      });
    return 'merged';
  }
}
