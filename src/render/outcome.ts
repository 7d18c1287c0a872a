import { verdictIn } from '../model/labels.ts';
import { isFailed, type Step } from '../model/step.ts';
import { duration } from '../text/format.ts';
import { joined, span, type Line, type Span } from '../text/line.ts';

/** Success is the usual case, so only another outcome takes room in a row. */
function outcomeOf(step: Step): Span | undefined {
  const { exitCode, status = '' } = step;
  if (isFailed(step)) return span(exitCode ? `exit ${exitCode}` : 'failed', 'bad');
  return /^(?:|ok|success|succeeded|completed)$/.test(status) ? undefined : span(status, 'warn');
}

/** A tool's or a model's name, and how its call ended. */
export const withOutcome = (name: Span, step: Step): Line => joined([name, outcomeOf(step)], span(' '));

export const modelWithOutcome = (step: Step): Line => withOutcome(span(step.model || 'llm', 'model'), step);

export const durationText = ({ durationMs }: Step): string =>
  durationMs === undefined ? '' : duration(durationMs);

export const labelSpan = (value: string): Span => span(value, verdictIn(value) ?? 'warn');
