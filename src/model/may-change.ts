import type { ToolCall } from './step.ts';

const WRITES =
  /<<|\b(?:g?sed|perl) (?:-\S+ )*-(?:\w*i|-in-place)|\brm |\b(?:write|append)(?:_text|File)|\.write\(/;
const PRINTS = /\b(?:echo|printf) /;
const INTO_FILE = /[^2=>-]>>? *(?!\/dev\/)[^&\s>]|\btee /;
const COMMITS = /\bgit (?:\S+ ){0,6}(?:commit|cherry-pick|revert)\b/;

/** False where a script's own text cannot say what it wrote, so that it need not be parsed. */
export const scriptMayWrite = (script: string): boolean =>
  WRITES.test(script) || (PRINTS.test(script) && INTO_FILE.test(script));

export const scriptMayChange = (script: string): boolean => scriptMayWrite(script) || COMMITS.test(script);

export const mayChange = ({ action }: ToolCall): boolean =>
  action !== undefined && (action.edits.length > 0 || action.commands.some(scriptMayChange));
