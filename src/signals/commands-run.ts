import { commandsOf } from '../formats/commands.ts';
import type { Step } from '../model/step.ts';
import { commandsRunBy, type Command } from '../text/shell.ts';

/** What a call ran. Parsing is slow, so only a script that holds the clue is parsed. */
export function commandsRun(step: Step, clue: RegExp): Command[] {
  if (step.status === 'refused') return [];
  return commandsOf(step).flatMap((script) => (clue.test(script) ? commandsRunBy(script) : []));
}
