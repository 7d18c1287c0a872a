import { asExported } from '../formats/exported-step.ts';
import { entryOf } from '../model/beads-shape.ts';
import { keyOf } from '../model/hash.ts';
import { verdictIn } from '../model/labels.ts';
import { contentDigest } from '../model/seal.ts';
import { is, isAnswered, type Step } from '../model/step.ts';
import { asObject, asText, canonicalJson } from '../text/json.ts';
import type { RecordTest } from './field-types.ts';
import type { Link, LabelLinks } from './label-links.ts';
import type { Origin } from './origin.ts';
import { hasGoneOn, isCopyOf } from './read-anew.ts';
import type { Sessions } from './sessions.ts';

/** What it takes of the index to tell whether a step is still what was judged. */
interface Reader {
  labels: LabelLinks;
  sessions: Sessions;
  step: (record: number) => Step | undefined;
  callsOf: (turn: Step) => number[];
  keyOf: (record: number) => number;
  originOf: (record: number) => Origin;
  stateTest: (name: 'running' | 'subagent') => RecordTest;
  valueOf: (field: 'run' | 'turn', record: number) => string;
}

type CallState = readonly [key: number, isRunning: boolean];

/** What a verdict is about. Labels store its digest, so it never changes; figures that come late are no part of it. */
function judgedContent(step: Step, calls: () => readonly CallState[]): string[] {
  const { prompt = '', response = '', error = '', body } = step;
  if (body.type === 'turn') {
    const states = calls().map(([key, isRunning]) => `${key} ${isRunning}`);
    return [prompt || (body.task ?? ''), response, states.toSorted().join()];
  }
  if (body.type === 'tool-call' && body.action) return [canonicalJson(body.input ?? {}), asText(body.output)];
  const { tool_name, extra } = entryOf(step);
  const { latency_ms: _, ...others } = asObject(extra);
  return [prompt, response, error, asText(tool_name), asText(step.exitCode), canonicalJson(others)];
}

/** Where a session has got to. Its subagents' files and a fork's history may be open or not, so neither counts. */
function sessionEnd(index: Reader, { session = '' }: Step): string[] {
  const all = index.sessions.rowsOf(index.sessions.named(session));
  const own = all.filter((row) => !index.stateTest('subagent')(row));
  const turn = (own.length > 0 ? own : all).findLast((row) => index.valueOf('turn', row) === '');
  const step = turn === undefined ? undefined : index.step(turn);
  return step ? [step.id, ...contentNow(index, step)] : [];
}

function contentNow(index: Reader, step: Step): string[] {
  if (step.body.type === 'session') return sessionEnd(index, step);
  return judgedContent(step, () =>
    index.callsOf(step).map((call) => [index.keyOf(call), index.stateTest('running')(call)]),
  );
}

export const digestOf = (index: Reader, step: Step): number =>
  step.copy?.digest ?? contentDigest(contentNow(index, step));

/** Those of a record's standing labels that were given for other content than it has now. */
export function outdatedLabels(index: Reader, record: number): Link[] {
  const canTell = ({ seal }: Link): boolean => seal !== 0 || index.valueOf('run', record) !== '';
  const labels = index.labels.everPutOn(record).some(canTell) ? index.labels.standing(record) : [];
  const step = labels.length > 0 ? index.step(record) : undefined;
  if (!step) return [];
  const { home } = index.originOf(record);
  const content = contentNow(index, step);
  const digest = step.copy?.digest ?? contentDigest(content);
  // A copy that stands in for a deleted transcript has lost its secrets, so no seal fits it.
  const isStandIn = home.type === 'private' && step.stored !== undefined;
  if (isStandIn && is(step, 'session')) return [];
  const isAmong = (ids: readonly string[] | undefined, link: Link): boolean =>
    ids?.some((id) => keyOf(id) === index.keyOf(link.record)) ?? false;
  return labels.filter((link) => {
    if (isAmong(step.copy?.outdated, link)) return true;
    if (link.seal === digest || isAmong(step.copy?.current, link)) return false;
    const isOnCopy = home.type === 'private' && link.parentKey !== keyOf(step.id);
    // A colleague may have judged it in an export, without its secrets.
    if (link.seal !== 0 && !isStandIn && !isOnCopy) return link.seal !== digestOf(index, asExported(step));
    const label = index.step(link.record);
    const [copy, ...calls] = (home.type === 'private' && label && home.copiesFor(label)) || [];
    if (!label || !copy)
      return label !== undefined && is(label, 'label') && label.body.wasUnfinished && isAnswered(step);
    if (!isStandIn)
      return hasGoneOn(
        [copy, ...calls],
        [step, ...index.callsOf(step).flatMap((call) => index.step(call) ?? [])],
        label,
      );
    const states = calls.map(({ id, status }): CallState => [keyOf(id), status === 'running']);
    return !judgedContent(copy, () => states).every((part, at) => isCopyOf(part, content[at] ?? ''));
  });
}

/** Whether a record is no longer what was judged. Its tags count only while it has no verdict. */
export function isChanged(index: Reader, record: number): boolean {
  const outdated = outdatedLabels(index, record);
  const isVerdict = ({ value }: Link): boolean => verdictIn(value) !== undefined;
  return outdated.some(isVerdict) || (outdated.length > 0 && !index.labels.standing(record).some(isVerdict));
}
