import type { LogIndex } from '../../index/log-index.ts';
import { rowsWith } from '../../index/threads.ts';
import { is, type Step } from '../../model/step.ts';

/** What was said before a call. */
export interface Circumstances {
  call: Step;
  /** The person's last prompt. Before one as short as "yes" come those that give it its meaning. */
  requests: string[];
  /** The instructions of the subagent that made the call. */
  task?: string;
  /** The agent's last words in that turn, or else its last thoughts. */
  said?: string;
}

const TELLING_PROMPT = 40;
const MOST_REQUESTS = 3;

function wordsBefore(index: LogIndex, call: Step, record: number): string | undefined {
  const calls = index.callsOf({ id: call.parent ?? '' });
  let thought: string | undefined;
  for (const earlier of calls.slice(0, calls.indexOf(record) + 1).toReversed()) {
    const { body } = index.require(earlier);
    if (body.type !== 'tool-call') continue;
    if (body.remark) return body.remark;
    thought ??= body.asides?.findLast(({ kind }) => kind === 'thinking')?.text;
  }
  return thought;
}

export function circumstancesOf(index: LogIndex, record: number): Circumstances {
  const call = index.require(record);
  const rows = rowsWith(index, 'run', call.session ?? '');
  const requests: string[] = [];
  let task: string | undefined;
  for (const row of rows.slice(0, rows.indexOf(record)).toReversed()) {
    const turn = index.valueOf('kind', row) === 'llm_call' ? index.require(row) : undefined;
    if (!turn || !is(turn, 'turn') || turn.isUndone) continue;
    if (call.subagent && turn.subagent === call.subagent) task ??= turn.body.task;
    if (turn.subagent || !turn.prompt) continue;
    if (requests.unshift(turn.prompt) === MOST_REQUESTS || turn.prompt.length >= TELLING_PROMPT) break;
  }
  return { call, requests, task, said: wordsBefore(index, call, record) };
}
