import type { Entry } from '../model/entry.ts';
import { latencyOf } from '../model/facts.ts';
import { millisOf } from '../model/time.ts';
import { bdActionsIn } from '../formats/transcripts/bd-commands.ts';
import { commandsIn, isFromTranscript } from '../formats/transcripts/calls.ts';
import type { LogIndex } from '../index/log-index.ts';
import { rowsWith } from '../index/threads.ts';
import { duration } from '../text/format.ts';
import { asObject, asText } from '../text/json.ts';

/** A call that may have made a change. It is an inference, so it says what it rests on. */
export interface Cause {
  record: number;
  call: Entry;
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
export function causesOf(index: LogIndex, change: Entry): Cause[] {
  const { field, new_value } = asObject(change.extra);
  const changedAt = millisOf(change.created_at);
  const { kind, run } = index.records.facets;
  if (
    change.kind !== 'field_change' ||
    !change.issue_id ||
    changedAt === undefined ||
    run.values.length === 1
  )
    return [];
  const causes = rowsWith(index, 'issue', change.issue_id).flatMap((record): Cause[] => {
    const call = kind.of(record) === 'tool_call' ? index.entry(record) : undefined;
    if (!call || !isFromTranscript(call)) return [];
    const action = commandsIn(call.extra?.input)
      .flatMap(bdActionsIn)
      .find(
        ({ issue, changes }) =>
          issue === change.issue_id && [asText(new_value), '*'].includes(changes[asText(field)]!),
      );
    const start = index.records.ms[record]!;
    const [distanceMs, when] = timing(changedAt, start, start + (latencyOf(call) ?? 0));
    if (!action || distanceMs > CAUSE_WINDOW_MS) return [];
    const caveat = call.error ? ', though the call failed' : '';
    const grounds = `${action.verb} ${action.issue} sets ${asText(field)} to ${asText(new_value) || 'nothing'}, and the change came ${when}${caveat}`;
    return [{ record, call, grounds, distanceMs }];
  });
  return causes.toSorted((left, right) => left.distanceMs - right.distanceMs);
}

export const hasTranscripts = ({ records }: LogIndex): boolean => records.facets.turn.values.length > 1;
