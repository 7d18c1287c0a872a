import { callsIn } from '../model/exchange.ts';
import { is, type Step } from '../model/step.ts';
import { usualAction } from './usual-action.ts';

/** The shell scripts that a step asked for. */
export function commandsOf(step: Step): string[] {
  if (is(step, 'exchange')) return callsIn(step).flatMap(commandsOf);
  if (!is(step, 'tool-call')) return [];
  const { action, input } = step.body;
  // A Beads entry may have its command directly in `extra`.
  return (action ?? usualAction(typeof input === 'string' ? step.stored?.extra : input)).commands;
}
