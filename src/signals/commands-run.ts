import { commandsIn } from '../formats/usual-action.ts';
import type { Step, ToolCall } from '../model/step.ts';
import { isObject } from '../text/json.ts';
import { commandsRunBy, type Command } from '../text/shell.ts';

const NONE: readonly never[] = [];

/** A Beads entry may have its command directly in `extra`. */
export function scriptsOf({ body: { action, input }, stored }: Step<ToolCall>): readonly string[] {
  const holder = typeof input === 'string' ? stored?.extra : input;
  return action?.commands ?? (isObject(holder) ? commandsIn(holder) : NONE);
}

/** What a call ran. Parsing is slow, so only a script that holds the clue is parsed. */
export function commandsRun(step: Step<ToolCall>, clue: RegExp): readonly Command[] {
  const scripts = scriptsOf(step);
  if (step.status === 'refused' || !scripts.some((script) => clue.test(script))) return NONE;
  return scripts.flatMap((script) => commandsRunBy(script));
}
