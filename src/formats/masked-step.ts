import { entryOf } from '../model/beads-shape.ts';
import type { Setup, Step } from '../model/step.ts';
import { redact, type OnSecret } from '../secrets/redact.ts';
import { stepOf } from './beads/step.ts';

/** A step with its secrets replaced. What follows from another member is not counted again. */
export function maskedStep(step: Step, onSecret?: OnSecret): Step {
  const entry = entryOf(step);
  const masked = redact(entry, onSecret);
  const { system, tools } = step.body as Setup;
  // An entry has no place for these.
  const setup = system || tools ? [system, tools] : undefined;
  if (masked === entry && (step.stored || redact(setup) === setup)) return step;
  return step.stored ? stepOf(masked) : redact(step);
}
