import { commandsIn } from '../formats/usual-action.ts';
import type { Step, ToolCall } from '../model/step.ts';
import { isObject } from '../text/json.ts';
import { commandsRunBy, type Command } from '../text/shell.ts';

const NONE: readonly never[] = [];

/** A plain text in a Beads entry's `extra` is not read while indexing, so no rule may rest on one. */
export const scriptsOf = ({ action, input }: ToolCall): readonly string[] =>
  action?.commands ?? (isObject(input) ? commandsIn(input) : NONE);

/** What a call ran. Parsing is slow, so only a script that holds the clue is parsed. */
export function commandsRun({ status, body }: Step<ToolCall>, clue: RegExp): readonly Command[] {
  const scripts = scriptsOf(body);
  if (status === 'refused' || !scripts.some((script) => clue.test(script))) return NONE;
  return scripts.flatMap((script) => commandsRunBy(script));
}
