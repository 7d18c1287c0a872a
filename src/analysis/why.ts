import { is, type Step } from '../model/step.ts';
import { millisOf } from '../model/time.ts';
import { bdActionsOfCall } from '../formats/transcripts/bd-commands.ts';
import type { LogIndex } from '../index/log-index.ts';
import { rowsWith } from '../index/threads.ts';
import { duration } from '../text/format.ts';

/** A call that may have made a change. It is an inference, so it says what it rests on. */
export interface Cause {
  record: number;
  call: Step;
  grounds: string;
  distanceMs: number;
}

/** How far a change may lie outside its call: clocks differ, and a command may run in the background. */
export const CAUSE_WINDOW_MS = 120_000;

function timing(changedAt: number, start: number, end: number): [distance: number, words: string] {
  if (changedAt < start) return [start - changedAt, `${duration(start - changedAt)} before the call`];
  if (changedAt > end) return [changedAt - end, `${duration(changedAt - end)} after the call`];
  return [0, 'while the call ran'];
}

/** The transcript calls that fit a `field_change` by issue, action and time, the nearest first. */
export function causesOf(index: LogIndex, change: Step): Cause[] {
  const [issue] = change.issues ?? [];
  const changedAt = millisOf(change.at);
  if (!is(change, 'change') || !issue || changedAt === undefined || !hasTranscripts(index)) return [];
  const { field, to } = change.body;
  const causes = rowsWith(index, 'issue', issue).flatMap((record): Cause[] => {
    const call = index.valueOf('turn', record) === '' ? undefined : index.step(record);
    if (!call || !is(call, 'tool-call')) return [];
    const action = bdActionsOfCall(call.body).find(
      (one) => one.issue === issue && [to, '*'].includes(one.changes[field]!),
    );
    const start = index.timeOf(record);
    const [distanceMs, when] = timing(changedAt, start, start + (call.durationMs ?? 0));
    if (!action || distanceMs > CAUSE_WINDOW_MS) return [];
    const caveat = call.error ? ', though the call failed' : '';
    const grounds = `${action.verb} ${issue} sets ${field} to ${to || 'nothing'}, and the change came ${when}${caveat}`;
    return [{ record, call, grounds, distanceMs }];
  });
  return causes.toSorted((left, right) => left.distanceMs - right.distanceMs);
}

export const hasTranscripts = (index: LogIndex): boolean => index.hasValues('turn');
