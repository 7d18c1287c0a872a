// A label keeps a copy of the step as it was read then. A better reading, or the original in place of a fork's
// copy, differs from that although nothing has happened. Transcripts only grow, so what counts is whether it grew.

import type { Step } from '../model/step.ts';
import { millisOf } from '../model/time.ts';
import { canonicalJson } from '../text/json.ts';

/** A step, and after a turn its calls. */
type WithCalls = readonly [Step, ...Step[]];

/** Whether a text is what a copy with its secrets replaced was made from. */
export function isCopyOf(copy: string, text: string): boolean {
  const [first, ...others] = copy.split(/"?\[REDACTED:[\w-]+\]"?/);
  const whole = text.toWellFormed();
  if (others.length === 0) return copy === whole;
  const last = others.pop()!;
  let at = whole.startsWith(first!) ? first!.length : Infinity;
  for (const part of others) at = whole.includes(part, at) ? whole.indexOf(part, at) + part.length : Infinity;
  return whole.endsWith(last) && at <= whole.length - last.length;
}

const endOf = (steps: WithCalls): number =>
  steps.reduce((end, { at, durationMs = 0 }) => Math.max(end, (millisOf(at) ?? 0) + durationMs), 0);

const inputOf = ({ body }: Step): string =>
  canonicalJson(body.type === 'tool-call' ? (body.input ?? {}) : {});

/** A result that was written before its call takes no time, and was there all along. */
const hasEnded = (copy: Step, step: Step | undefined): boolean =>
  copy.status === 'running' &&
  Boolean(step?.body.type === 'tool-call' && step.body.output && step.durationMs !== 0);

/** Whether a step has gone on since a label was given, or was rewritten. */
export function hasGoneOn(then: WithCalls, now: WithCalls, label: Step): boolean {
  const [[copy, ...copiedCalls], [step, ...calls]] = [then, now];
  if (step.body.type === 'tool-call') return !isCopyOf(inputOf(copy), inputOf(step)) || hasEnded(copy, step);
  const growth = endOf(now) - endOf(then);
  if (growth > 0 && endOf(now) > (millisOf(label.at) ?? 0)) return true;
  // What was read as several turns is now one, or the other way round.
  if (step.formerIds || (growth < 0 && copy.id === step.id)) return false;
  return (
    !isCopyOf(copy.response ?? '', step.response ?? '') ||
    (growth > 0 && calls.length > copiedCalls.length) ||
    copiedCalls.some((call) =>
      hasEnded(
        call,
        calls.find(({ id }) => id === call.id),
      ),
    )
  );
}
